# What makes the static build start fast. A launch runs most of its code once and pays for each
# page of it, so small and close together is fast.

include(CheckIPOSupported)
include(CheckLinkerFlag)

# GCC only: with clang 14, GNU ld garbles the unwind tables of a static program that is optimised
# across files, and the first exception crashes.
if(AMCA_STATIC AND CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  if(NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION LANGUAGES CXX)
  endif()
  # Folding identical functions would send a launch to the copy in some rarely used place.
  add_compile_options(-fno-pie -fno-inline-functions -fno-ipa-icf
                      -fno-align-functions -fno-align-jumps -fno-align-loops)
  add_link_options(-no-pie -ffunction-sections -fdata-sections)
endif()

function(amca_speed_up_start target)
  target_sources(${target} PRIVATE skipped_start_up.cpp)
  set(symbols _ZNSt8ios_base4InitC1Ev _ZNSt8ios_base4InitD1Ev uname)
  set(substitutes amca_skip_iostreams amca_skip_iostreams amca_skip_uname)
  foreach(symbol substitute IN ZIP_LISTS symbols substitutes)
    target_link_options(${target} PRIVATE
      LINKER:--wrap=${symbol} LINKER:--defsym=__wrap_${symbol}=${substitute})
  endforeach()

  # The script is for GNU ld. With another linker, launches are a little slower.
  set(script "${PROJECT_SOURCE_DIR}/cmake/launch.ld")
  set(layout "LINKER:-z,noseparate-code,-T,${script}")
  check_linker_flag(CXX "-static;${layout}" AMCA_HAVE_LAUNCH_LAYOUT)
  if(AMCA_HAVE_LAUNCH_LAYOUT)
    target_link_options(${target} PRIVATE "${layout}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
  endif()
endfunction()
