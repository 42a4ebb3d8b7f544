# What makes the static build start fast. A launch runs most of its code once and pays for each
# page of it, so small and close together is fast.

include(CheckIPOSupported)
include(CheckLinkerFlag)

if(AMCA_STATIC AND CMAKE_BUILD_TYPE STREQUAL "Release")
  if(NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION LANGUAGES CXX)
  endif()
  add_compile_options(-fno-pie)
  add_link_options(-no-pie -ffunction-sections -fdata-sections)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Folding identical functions would send a launch to the copy in some rarely used place.
    add_compile_options(-fno-inline-functions -fno-ipa-icf
                        -fno-align-functions -fno-align-jumps -fno-align-loops)
  endif()
endif()

function(amca_speed_up_start target)
  target_sources(${target} PRIVATE skipped_start_up.cpp)
  set(symbols _ZNSt8ios_base4InitC1Ev _ZNSt8ios_base4InitD1Ev uname)
  set(substitutes amca_skip_iostreams amca_skip_iostreams amca_skip_uname)
  foreach(symbol substitute IN ZIP_LISTS symbols substitutes)
    target_link_options(${target} PRIVATE
      LINKER:--wrap=${symbol} LINKER:--defsym=__wrap_${symbol}=${substitute})
  endforeach()

  # The gold linker takes no such script.
  set(script "${PROJECT_SOURCE_DIR}/cmake/launch.ld")
  set(layout "LINKER:-z,noseparate-code,-T,${script}")
  check_linker_flag(CXX "-static;${layout}" AMCA_HAVE_LAUNCH_LAYOUT)
  if(AMCA_HAVE_LAUNCH_LAYOUT)
    target_link_options(${target} PRIVATE "${layout}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
  endif()
endfunction()
