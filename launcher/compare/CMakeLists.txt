# A program of its own: Boost.Math and Boost.Regex do work at start-up that no launch should pay for.
add_library(amca_compare STATIC
  candidates.cpp
  csv_log.cpp
  replayed_input.cpp
  report.cpp
  runs.cpp
  scoring.cpp
)
find_package(Threads REQUIRED)
target_link_libraries(amca_compare PUBLIC amca_measure Boost::regex PRIVATE Threads::Threads amca_warnings)

amca_add_program(amca-compare main.cpp)
target_link_libraries(amca-compare PRIVATE amca_compare)
