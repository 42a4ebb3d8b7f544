add_library(amca_verify STATIC
  host_ranges.cpp
  hosts.cpp
  job_failure.cpp
  links.cpp
  observations.cpp
  questions.cpp
  readings.cpp
  report_json.cpp
  report_text.cpp
  settings.cpp
  unlike_hosts.cpp
  unused.cpp
  verdict.cpp
)
target_link_libraries(amca_verify PUBLIC amca_measure PRIVATE Boost::regex amca_warnings)

amca_add_program(amca-verify main.cpp)
target_link_libraries(amca-verify PRIVATE amca_verify)
add_dependencies(amca-verify amca-rank)
