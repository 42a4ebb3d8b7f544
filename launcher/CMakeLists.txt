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
  placement.cpp
  plan.cpp
  probe.cpp
  programs.cpp
  record.cpp
  remote_text.cpp
  request.cpp
  search_path.cpp
  setting_words.cpp
  shell.cpp
  srun_line.cpp
  stale.cpp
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
  target_sources(amca PRIVATE no_iostreams.cpp)
  foreach(symbol _ZNSt8ios_base4InitC1Ev _ZNSt8ios_base4InitD1Ev)
    target_link_options(amca PRIVATE
      LINKER:--wrap=${symbol} LINKER:--defsym=__wrap_${symbol}=amca_skip_iostreams)
  endforeach()
endif()
