# The program that runs as a job's ranks. It loads libmpi when it runs, so it cannot be static, and
# building it needs no MPI.
add_executable(amca-rank
  main.cpp
  mpi.cpp
  reporting.cpp
  verify/cpus.cpp
  verify/host.cpp
  verify/links.cpp
  verify/messenger.cpp
  verify/parameters.cpp
  verify/selection.cpp
  verify/state.cpp
  verify/traffic.cpp
  verify/verify.cpp
  tune/collective_call.cpp
  tune/communicators.cpp
  tune/mode.cpp
  tune/patterns.cpp
  tune/result_check.cpp
  # Compiled here again, since their libraries may have sanitizers.
  ../measure/rounds.cpp
  ../measure/statistics.cpp
  ../tune/method.cpp
  ../tune/tuned_collectives.cpp
)
target_include_directories(amca-rank PRIVATE "${PROJECT_SOURCE_DIR}")

# The sanitizers would report Open MPI's own leaks. With a C++ runtime of its own, the program needs
# none on the other hosts, and leaves libmpi's libraries free to load theirs.
set_target_properties(amca-rank PROPERTIES
  COMPILE_OPTIONS ""
  LINK_OPTIONS "LINKER:--gc-sections;$<$<BOOL:${AMCA_STATIC}>:-static-libstdc++>"
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${AMCA_RANK_FOLDER}")
find_package(Threads REQUIRED)
target_link_libraries(amca-rank PRIVATE
  amca_warnings Boost::boost nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
install(TARGETS amca-rank DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/amca")
