add_library(amca_launcher STATIC
  app_file.cpp
  applied.cpp
  atomic_file.cpp
  cache.cpp
  command_line_settings.cpp
  commands/check.cpp
  commands/commands.cpp
  commands/explain.cpp
  commands/info.cpp
  commands/launch.cpp
  commands/list.cpp
  commands/params.cpp
  dialect_environment.cpp
  dialect_mpirun.cpp
  dialect_srun.cpp
  environment.cpp
  exec.cpp
  export_list.cpp
  exports.cpp
  forwarder.cpp
  gather.cpp
  installation.cpp
  json.cpp
  log.cpp
  mpirun_line.cpp
  mpirun_options.cpp
  ompi_files.cpp
  options.cpp
  output.cpp
  outranked.cpp
  parameter_formats.cpp
  placement.cpp
  plan.cpp
  plain_variables.cpp
  privacy.cpp
  probe.cpp
  programs.cpp
  record.cpp
  remote_text.cpp
  request.cpp
  sbatch.cpp
  search_path.cpp
  setting_words.cpp
  shell.cpp
  slots.cpp
  slurm_variables.cpp
  srun_line.cpp
  stamp.cpp
  subprocess.cpp
)
target_link_libraries(amca_launcher
  PUBLIC amca_paramsets nlohmann_json::nlohmann_json
  PRIVATE amca_warnings amca_spdlog Boost::program_options)

# The shipped sets are found from the executable's folder, so that an installed tree can be moved.
get_filename_component(bin_parent "${CMAKE_INSTALL_FULL_BINDIR}" DIRECTORY)
file(RELATIVE_PATH data_from_bin_parent "${bin_parent}" "${CMAKE_INSTALL_FULL_DATADIR}/amca")
set(AMCA_BUILD_DATADIR "${PROJECT_BINARY_DIR}/${data_from_bin_parent}" PARENT_SCOPE)
set_property(SOURCE search_path.cpp PROPERTY COMPILE_DEFINITIONS
  AMCA_DATADIR="${data_from_bin_parent}" AMCA_SYSCONFDIR="${CMAKE_INSTALL_FULL_SYSCONFDIR}")
target_compile_definitions(amca_launcher PUBLIC AMCA_VERSION="${PROJECT_VERSION}")

# A cache entry is only for builds that would write the same one.
set(cache_sources cache.cpp json.cpp parameter_formats.cpp probe.cpp probe.hpp stamp.cpp)
foreach(name catalog.cpp info_parsable.cpp info_parser.cpp info_wrapped.cpp inventory.cpp
             packing.hpp record_store.cpp setting.hpp)
  list(APPEND cache_sources ../paramsets/${name})
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${cache_sources})
set(cache_format "")
foreach(source IN LISTS cache_sources)
  file(SHA1 "${CMAKE_CURRENT_SOURCE_DIR}/${source}" digest)
  string(SHA1 cache_format "${cache_format}${digest}")
endforeach()
set_property(SOURCE cache.cpp PROPERTY COMPILE_DEFINITIONS AMCA_CACHE_FORMAT="${cache_format}")

function(amca_add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE amca_launcher amca_warnings)
  target_link_options(${name} PRIVATE $<$<BOOL:${AMCA_STATIC}>:-static>)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  install(TARGETS ${name})
endfunction()

amca_add_program(amca main.cpp)
add_subdirectory(compare)

if(AMCA_STATIC)
  amca_speed_up_start(amca)
endif()
