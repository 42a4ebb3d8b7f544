# `cmake --build build --target benchmark` builds and runs these. They are not tests.

foreach(name exec_only idle_launcher resources)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.c)
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
  target_link_options(${name} PRIVATE -static)
endforeach()

add_executable(amca_benchmark EXCLUDE_FROM_ALL benchmark.cpp stopwatch.cpp)
target_link_libraries(amca_benchmark PRIVATE amca_compare)
target_compile_definitions(amca_benchmark PRIVATE
  AMCA_CMAKE="${CMAKE_COMMAND}" AMCA_BUILD_DIR="${PROJECT_BINARY_DIR}"
  AMCA_BENCH_DIR="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(amca_benchmark amca amca-compare exec_only idle_launcher resources)

add_executable(verify_benchmark EXCLUDE_FROM_ALL
  verify_benchmark.cpp stopwatch.cpp ../support/made_up_info.cpp ../support/made_up_job.cpp)
target_link_libraries(verify_benchmark PRIVATE amca_verify)
target_compile_definitions(verify_benchmark PRIVATE
  AMCA_BUILD_DIR="${PROJECT_BINARY_DIR}" AMCA_BENCH_DIR="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(verify_benchmark amca amca-verify)

add_custom_target(benchmark USES_TERMINAL
  COMMAND amca_benchmark ${AMCA_BENCHMARKED_MPIS}
  COMMAND verify_benchmark ${AMCA_BENCHMARKED_MPIS})
