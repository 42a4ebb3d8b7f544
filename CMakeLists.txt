cmake_minimum_required(VERSION 3.20)
project(amca VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Applies MCA parameter sets to Open MPI jobs")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(BUILD_TESTING "Build the tests, which need Catch2 and Open MPI" ON)
option(AMCA_STATIC "Link statically where the static libraries exist; launches are faster" ON)
option(AMCA_WERROR "Treat compiler warnings as errors" OFF)
option(AMCA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(AMCA_FUZZ "Build the libFuzzer targets; needs clang, and implies AMCA_SANITIZE" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

# GCC only: with clang 14, GNU ld garbles the unwind tables of a static program that is optimised
# across files, and the first exception crashes.
if(AMCA_STATIC AND CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
   AND NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION LANGUAGES CXX)
endif()

add_subdirectory(paramsets)
add_subdirectory(launcher)
add_subdirectory(share)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(test)
endif()

include(cmake/UnityByFolder.cmake)
include(cmake/Packaging.cmake)
