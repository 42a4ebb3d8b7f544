file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(amca_paramsets STATIC ${sources})
target_include_directories(amca_paramsets PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(amca_paramsets PUBLIC Boost::filesystem PRIVATE nlohmann_json::nlohmann_json amca_warnings)
