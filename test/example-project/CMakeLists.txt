# A project whose MPI tests run through a parameter set. docs/ci.md walks through it.
cmake_minimum_required(VERSION 3.20)
project(example C)
enable_testing()

find_package(MPI REQUIRED)
find_package(amca REQUIRED)
amca_use_sets(ci)

add_executable(ranks ranks.c)
target_link_libraries(ranks PRIVATE MPI::MPI_C)

add_test(NAME many-ranks
         COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 6 ${MPIEXEC_PREFLAGS} $<TARGET_FILE:ranks>)
set_tests_properties(many-ranks PROPERTIES PASS_REGULAR_EXPRESSION "6 ranks, yielding: true")
