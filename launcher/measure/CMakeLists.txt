# For the programs that run jobs. A launch links none of it.
add_library(amca_measure STATIC
  measuring_options.cpp
  progress.cpp
  rank_job.cpp
  ratio_format.cpp
  report_reader.cpp
  rounds.cpp
  runner.cpp
  statistics.cpp
)
target_link_libraries(amca_measure PUBLIC amca_launcher amca_spdlog PRIVATE amca_warnings)
set_property(SOURCE rank_job.cpp PROPERTY COMPILE_DEFINITIONS AMCA_RANK_FOLDER="${AMCA_RANK_FOLDER}")
