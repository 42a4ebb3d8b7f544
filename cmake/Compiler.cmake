# Flags for the project's own code.

add_library(amca_warnings INTERFACE)
target_compile_options(amca_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wno-missing-field-initializers
  $<$<BOOL:${AMCA_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns about every "literal" + std::string (GCC bug 105651).
  target_compile_options(amca_warnings INTERFACE -Wno-restrict)
endif()

# A launch runs most of its code once, and pays for each page of it, so smaller is faster.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options(-ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections)

if(AMCA_SANITIZE OR AMCA_FUZZ)
  set(AMCA_STATIC OFF)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(AMCA_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
