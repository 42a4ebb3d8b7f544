# With -DCMAKE_UNITY_BUILD=ON, each folder's sources are compiled as one. Nearly all of the time of a
# compiler or of clang-tidy goes into the libraries' headers, so CI's further builds are several times
# faster this way. In return, the files of one folder cannot give two things one name.

function(amca_group_sources_by_folder directory)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "EXECUTABLE|STATIC_LIBRARY")
      continue()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${directory}" NORMALIZE)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties("${source}" DIRECTORY "${directory}" PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endforeach()
  get_directory_property(subdirectories DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    amca_group_sources_by_folder("${subdirectory}")
  endforeach()
endfunction()

if(CMAKE_UNITY_BUILD)
  amca_group_sources_by_folder("${PROJECT_SOURCE_DIR}")
  # One file's names meet another's, and GCC takes each included source for a header.
  target_compile_options(amca_warnings INTERFACE
    -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
