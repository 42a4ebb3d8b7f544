add_library(amca_paramsets STATIC
  catalog.cpp
  checks.cpp
  diagnostic.cpp
  directives.cpp
  env_lists.cpp
  file.cpp
  folding.cpp
  frameworks.cpp
  info_parsable.cpp
  info_parser.cpp
  info_wrapped.cpp
  inventory.cpp
  known_names.cpp
  levels.cpp
  merge.cpp
  policies.cpp
  record_store.cpp
  renames.cpp
  resolve.cpp
  search.cpp
  section.cpp
  selection.cpp
  set_loader.cpp
  set_parser.cpp
  set_writer.cpp
  setting.cpp
  suggest.cpp
  text.cpp
  translate.cpp
  values.cpp
  version.cpp
)
target_include_directories(amca_paramsets PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(amca_paramsets PUBLIC Boost::filesystem PRIVATE amca_warnings)
