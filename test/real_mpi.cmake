# The same tests run on each real Open MPI: the one on PATH, and those in AMCA_TEST_MPI_PREFIXES.

amca_find_test_files(mpi mpi_sources mpi_groups)
amca_find_test_files(cluster cluster_sources cluster_groups)
amca_add_test_program(mpi_tests ${mpi_sources} ${cluster_sources})

# conda-forge's mpicc wants a compiler of its own, so the wrapper is only asked for its folders.
function(amca_add_mpi_program name source bin)
  foreach(kind incdirs libdirs libs)
    execute_process(COMMAND "${bin}/mpicc" --showme:${kind} OUTPUT_VARIABLE ${kind}
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    separate_arguments(${kind} UNIX_COMMAND "${${kind}}")
  endforeach()
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS LINKER:--allow-shlib-undefined)
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
  target_include_directories(${name} SYSTEM PRIVATE ${incdirs})
  target_link_directories(${name} PRIVATE ${libdirs})
  target_link_libraries(${name} PRIVATE ${libs} pthread)
endfunction()

add_library(algorithm_faults MODULE support/algorithm_faults.c)
set_target_properties(algorithm_faults PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "")
target_compile_definitions(algorithm_faults PRIVATE _GNU_SOURCE)
target_link_libraries(algorithm_faults PRIVATE ${CMAKE_DL_LIBS})

find_program(AMCA_OMPI_INFO ompi_info)
list(TRANSFORM AMCA_TEST_MPI_PREFIXES APPEND /bin OUTPUT_VARIABLE mpi_bins)
if(AMCA_OMPI_INFO)
  get_filename_component(bin "${AMCA_OMPI_INFO}" DIRECTORY)
  list(APPEND mpi_bins "${bin}")
endif()

set(tested_versions "")
set(AMCA_BENCHMARKED_MPIS "")
foreach(bin IN LISTS mpi_bins)
  execute_process(COMMAND "${bin}/ompi_info" --version OUTPUT_VARIABLE banner)
  string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${banner}")
  if(version IN_LIST tested_versions OR NOT EXISTS "${bin}/mpicc")
    continue()
  endif()
  list(APPEND tested_versions ${version})
  amca_add_mpi_program(rank_probe-${version} support/rank_probe.c "${bin}")
  amca_add_mpi_program(conformance-${version} support/conformance.c "${bin}")
  amca_add_mpi_program(collective_sweep-${version} support/collective_sweep.c "${bin}")
  list(APPEND AMCA_BENCHMARKED_MPIS "${bin}" $<TARGET_FILE:rank_probe-${version}>)

  set(run "${CMAKE_COMMAND}" -E env AMCA_TEST_MPI_VERSION=${version} "AMCA_TEST_MPI_BIN=${bin}"
          AMCA_TEST_CONFORMANCE=$<TARGET_FILE:conformance-${version}>
          AMCA_TEST_SWEEP=$<TARGET_FILE:collective_sweep-${version}>
          AMCA_TEST_PROBE=$<TARGET_FILE:rank_probe-${version}> $<TARGET_FILE:mpi_tests> --filenames-as-tags)
  foreach(group IN LISTS mpi_groups)
    amca_add_test(mpi-${version}.${group} ${run} "[#${group}_test]")
  endforeach()
  foreach(group IN LISTS cluster_groups)
    amca_add_test(cluster-${version}.${group} "${CMAKE_CURRENT_SOURCE_DIR}/cluster/with-cluster" ${run} "[#${group}_test]")
  endforeach()
endforeach()

foreach(version 4.1 5.0)
  if(NOT tested_versions MATCHES "(^|;)${version}")
    foreach(group IN LISTS mpi_groups)
      amca_skip_test(mpi-${version}.${group} "no Open MPI ${version} on PATH or in AMCA_TEST_MPI_PREFIXES")
    endforeach()
    foreach(group IN LISTS cluster_groups)
      amca_skip_test(cluster-${version}.${group} "no Open MPI ${version} on PATH or in AMCA_TEST_MPI_PREFIXES")
    endforeach()
  endif()
endforeach()
