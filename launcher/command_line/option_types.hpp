#pragma once

#include <boost/program_options.hpp>
#include <string>
#include <vector>

#include "launcher/output/log.hpp"
#include "launcher/output/shell.hpp"
#include "paramsets/text/file.hpp"

// The types that options have. Boost.Program_options finds each one's validate() by its namespace.
namespace amca {

namespace po = boost::program_options;

// Throws an error that names the option and its value, and says what it `must_be`.
[[noreturn]] void refuse_value(const std::string& text, const std::string& must_be);

// The body of a validate(), for a `parse` that gives a std::optional.
template <typename Parse>
void store_parsed(boost::any& stored, const std::vector<std::string>& words, Parse parse,
                  const std::string& must_be) {
  po::validators::check_first_occurrence(stored);
  const std::string& text = po::validators::get_single_string(words);
  const auto value = parse(text);
  if (!value) {
    refuse_value(text, must_be);
  }
  stored = *value;
}

// An MPI_T level.
struct Level {
  int number = 0;
};

void validate(boost::any& stored, const std::vector<std::string>& words, Level* /*type*/,
              int /*overload*/);
void validate(boost::any& stored, const std::vector<std::string>& words, LogLevel* /*type*/,
              int /*overload*/);
void validate(boost::any& stored, const std::vector<std::string>& words, Shell* /*type*/,
              int /*overload*/);

}  // namespace amca

namespace boost::filesystem {

// Without this, a path would be read from a stream, and end at its first blank.
void validate(boost::any& stored, const std::vector<std::string>& words, path* /*type*/,
              int /*overload*/);

}  // namespace boost::filesystem
