# Finds the libraries, and decides how to link them. Loading Boost, spdlog and libstdc++ dynamically
# would take several times as long as all the rest of a launch.

include(CheckCXXSourceCompiles)

set(boost_components filesystem program_options regex)

if(AMCA_STATIC)
  # Finding Boost's static libraries would fix the choice, so their presence is tried first.
  find_package(Boost 1.74 CONFIG REQUIRED)
  foreach(component IN LISTS boost_components)
    find_library(AMCA_STATIC_BOOST_${component} libboost_${component}.a HINTS "${Boost_DIR}/../..")
    mark_as_advanced(AMCA_STATIC_BOOST_${component})
    if(NOT AMCA_STATIC_BOOST_${component})
      set(AMCA_STATIC OFF)
    endif()
  endforeach()
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  check_cxx_source_compiles("#include <string>\nint main() { return std::stoi(\"0\"); }"
                            AMCA_HAVE_STATIC_RUNTIME)
  unset(CMAKE_REQUIRED_LINK_OPTIONS)
  if(NOT AMCA_HAVE_STATIC_RUNTIME)
    set(AMCA_STATIC OFF)
  endif()
endif()
message(STATUS "Linking amca statically: ${AMCA_STATIC}")

set(Boost_USE_STATIC_LIBS ${AMCA_STATIC})
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS ${boost_components})
find_package(spdlog CONFIG REQUIRED)
find_package(nlohmann_json 3.9 CONFIG REQUIRED)

add_library(amca_spdlog INTERFACE)
if(AMCA_STATIC)
  # Distributions ship spdlog and fmt as shared libraries only, but both also work as headers.
  get_target_property(spdlog_headers spdlog::spdlog INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(amca_spdlog SYSTEM INTERFACE ${spdlog_headers})
  target_compile_definitions(amca_spdlog INTERFACE FMT_HEADER_ONLY)
  if(TARGET fmt::fmt)
    get_target_property(fmt_headers fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
    target_include_directories(amca_spdlog SYSTEM INTERFACE ${fmt_headers})
    target_compile_definitions(amca_spdlog INTERFACE SPDLOG_FMT_EXTERNAL)
  endif()
  find_package(Threads REQUIRED)
  target_link_libraries(amca_spdlog INTERFACE Threads::Threads)
else()
  target_link_libraries(amca_spdlog INTERFACE spdlog::spdlog)
endif()
