# Each target runs until it is stopped: build/test/fuzz/fuzz_set CORPUS test/fuzz/seeds/set
# As a test, each one only starts from its seeds for a moment.

file(GLOB targets RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *.cpp)
list(TRANSFORM targets REPLACE "\\.cpp$" "")
add_custom_target(fuzz_targets)
add_library(amca_made_up STATIC ../support/made_up_info.cpp ../support/made_up_job.cpp)
target_link_libraries(amca_made_up PUBLIC amca_verify)

foreach(name IN LISTS targets)
  add_executable(fuzz_${name} ${name}.cpp)
  add_dependencies(fuzz_targets fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE amca_made_up)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/corpus-${name}")
  amca_add_test(fuzz.${name} fuzz_${name} -runs=5000 -seed=1 corpus-${name} "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}")
endforeach()
