# For the programs that run jobs. A launch links none of it.
add_library(amca_measure STATIC
  measuring_options.cpp
  progress.cpp
  ratio_format.cpp
  rounds.cpp
  runner.cpp
  statistics.cpp
)
target_link_libraries(amca_measure PUBLIC amca_launcher amca_spdlog PRIVATE amca_warnings)
