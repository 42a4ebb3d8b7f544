# Tests that need something which is not here are still listed by name, as skipped.

option(AMCA_REQUIRE_ALL_TESTS "Fail the tests that would be skipped" OFF)
set(AMCA_TEST_MPI_PREFIXES "" CACHE STRING "Open MPI installations to test, besides the one on PATH")
find_program(AMCA_LMOD_CMD lmod HINTS /usr/share/lmod/lmod/libexec DOC "Lmod's libexec/lmod")

find_package(Catch2 CONFIG REQUIRED)
if(Catch2_VERSION VERSION_LESS 3)
  add_library(amca_catch_main STATIC support/catch_main.cpp)
  target_link_libraries(amca_catch_main PUBLIC Catch2::Catch2)
else()
  add_library(amca_catch_main INTERFACE)
  target_link_libraries(amca_catch_main INTERFACE Catch2::Catch2WithMain)
endif()

# The tests wait for other programs, and optimising them would only slow the build.
function(amca_test_code target)
  target_compile_options(${target} PRIVATE -O0)
  target_precompile_headers(${target} REUSE_FROM amca_test_support)
endfunction()

add_library(amca_test_support STATIC
  support/fake_mpi.cpp support/made_up_info.cpp support/made_up_job.cpp support/planned.cpp
  support/real_mpi.cpp support/sandbox.cpp)
target_link_libraries(amca_test_support PUBLIC amca_compare amca_tune amca_verify amca_catch_main)
target_compile_options(amca_test_support PRIVATE -O0)
target_precompile_headers(amca_test_support PRIVATE support/catch.hpp <nlohmann/json.hpp>)
target_compile_definitions(amca_test_support PUBLIC
  AMCA_CATCH_VERSION=${Catch2_VERSION_MAJOR}
  AMCA_SANITIZED=$<BOOL:${AMCA_SANITIZE}>
  AMCA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  AMCA_BUILD_DIR="${PROJECT_BINARY_DIR}"
  AMCA_BIN_DIR="${PROJECT_BINARY_DIR}/bin")

function(amca_add_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE amca_test_support)
  add_dependencies(${name} amca amca-compare amca-tune amca-verify)
  amca_test_code(${name})
endfunction()

function(amca_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200)
  if(NOT AMCA_REQUIRE_ALL_TESTS)
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: ")
  endif()
endfunction()

function(amca_skip_test name reason)
  amca_add_test(${name} sh -c "echo 'SKIPPED: ${reason}'\; exit 77")
endfunction()

# The files FOLDER/NAME_test.cpp, and their names.
function(amca_find_test_files folder sources names)
  file(GLOB found CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  set(${sources} ${found} PARENT_SCOPE)
  list(TRANSFORM found REPLACE ".*/(.+)_test.cpp" "\\1")
  set(${names} ${found} PARENT_SCOPE)
endfunction()

# One ctest test for each file, which Catch2 tags with its name.
function(amca_add_tests_by_file kind)
  amca_find_test_files(${kind} sources files)
  amca_add_test_program(${kind}_tests ${sources})
  foreach(file IN LISTS files)
    amca_add_test(${kind}.${file} ${kind}_tests --filenames-as-tags "[#${file}_test]~[lmod]")
  endforeach()
endfunction()

amca_add_tests_by_file(unit)
amca_add_tests_by_file(cli)

if(AMCA_LMOD_CMD)
  amca_add_test(cli.lmod cli_tests "[lmod]")
  set_tests_properties(cli.lmod PROPERTIES ENVIRONMENT "LMOD_CMD=${AMCA_LMOD_CMD}")
else()
  amca_skip_test(cli.lmod "Lmod was not found")
endif()

include(real_mpi.cmake)
add_subdirectory(bench)
if(AMCA_FUZZ)
  add_subdirectory(fuzz)
endif()
