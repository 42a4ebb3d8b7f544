# Each target runs until it is stopped: build/test/fuzz/fuzz_set CORPUS test/fuzz/seeds/set
# As a test, each one only starts from its seeds for a moment.

foreach(name cache info mpirun_line rank_reports rules set srun_line)
  add_executable(fuzz_${name} ${name}.cpp ../support/made_up_info.cpp)
  target_link_libraries(fuzz_${name} PRIVATE amca_launcher)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/corpus-${name}")
  amca_add_test(fuzz.${name} fuzz_${name} -runs=5000 -seed=1 corpus-${name} "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}")
endforeach()
target_sources(fuzz_rank_reports PRIVATE ../support/made_up_job.cpp)
target_link_libraries(fuzz_rank_reports PRIVATE amca_verify)
