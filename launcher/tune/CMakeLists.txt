add_library(amca_tune STATIC
  candidates.cpp
  jobs.cpp
  method.cpp
  report.cpp
  rule_table.cpp
  saved_set.cpp
  session.cpp
  todays_rules.cpp
  tune_options.cpp
  tuned_collectives.cpp
)
target_link_libraries(amca_tune PUBLIC amca_measure PRIVATE amca_warnings)

amca_add_program(amca-tune main.cpp)
target_link_libraries(amca-tune PRIVATE amca_tune)
add_dependencies(amca-tune amca-rank)
