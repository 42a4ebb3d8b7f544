# What amca itself is made of. The other programs' folders have their own CMakeLists.txt.
set(folders os output installation command_line sources placement dialects plan records diff commands)
list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
add_library(amca_launcher STATIC ${sources})
target_link_libraries(amca_launcher
  PUBLIC amca_paramsets Boost::program_options nlohmann_json::nlohmann_json
  PRIVATE amca_warnings amca_spdlog)

# The shipped sets are found from the executable's folder, so that an installed tree can be moved.
get_filename_component(bin_parent "${CMAKE_INSTALL_FULL_BINDIR}" DIRECTORY)
file(RELATIVE_PATH data_from_bin_parent "${bin_parent}" "${CMAKE_INSTALL_FULL_DATADIR}/amca")
set(AMCA_BUILD_DATADIR "${PROJECT_BINARY_DIR}/${data_from_bin_parent}" PARENT_SCOPE)
set_property(SOURCE sources/search_path.cpp PROPERTY COMPILE_DEFINITIONS
  AMCA_DATADIR="${data_from_bin_parent}" AMCA_SYSCONFDIR="${CMAKE_INSTALL_FULL_SYSCONFDIR}")
target_compile_definitions(amca_launcher PUBLIC AMCA_VERSION="${PROJECT_VERSION}")

# A cache entry is only for builds that would write the same one.
file(GLOB cache_sources CONFIGURE_DEPENDS installation/* ../paramsets/catalog/* ../paramsets/model/* ../paramsets/text/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${cache_sources})
set(cache_format "")
foreach(source IN LISTS cache_sources)
  file(SHA1 "${source}" digest)
  string(SHA1 cache_format "${cache_format}${digest}")
endforeach()
set_property(SOURCE installation/cache.cpp PROPERTY COMPILE_DEFINITIONS AMCA_CACHE_FORMAT="${cache_format}")

function(amca_add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE amca_launcher amca_warnings)
  target_link_options(${name} PRIVATE $<$<BOOL:${AMCA_STATIC}>:-static>)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  install(TARGETS ${name})
endfunction()

amca_add_program(amca main.cpp)
file(RELATIVE_PATH AMCA_RANK_FOLDER "${bin_parent}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}/amca")
add_subdirectory(rank)
add_subdirectory(measure)
add_subdirectory(compare)
add_subdirectory(verify)
add_subdirectory(tune)
