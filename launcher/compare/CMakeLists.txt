# A program of its own: Boost.Math and Boost.Regex do work at start-up that no launch should pay for.
add_library(amca_compare STATIC
  candidates.cpp
  progress.cpp
  report.cpp
  runner.cpp
  statistics.cpp
  tournament.cpp
)
target_link_libraries(amca_compare PUBLIC amca_launcher Boost::regex amca_spdlog PRIVATE amca_warnings)

amca_add_program(amca-compare main.cpp)
target_link_libraries(amca-compare PRIVATE amca_compare)
