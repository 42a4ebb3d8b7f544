#include "launcher/measure/measuring_options.hpp"

#include <unistd.h>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <map>

#include "launcher/os/failure.hpp"
#include "launcher/records/record.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// An empty value, as from a script's unset variable, is the same as none.
std::optional<TimeLimit> parse_time(const std::string& text) {
  const std::map<std::string, double> units = {{"ms", 0.001}, {"", 1},     {"s", 1},
                                               {"m", 60},     {"min", 60}, {"h", 3600}};
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (!text.empty() && !(std::isfinite(number) && number > 0 && units.contains(end))) {
    return std::nullopt;
  }
  return TimeLimit{Seconds(number * units.at(end))};
}

std::optional<Seed> parse_seed(const std::string& text) {
  Seed seed;
  const char* last = text.data() + text.size();
  const auto read = std::from_chars(text.data(), last, seed.number);
  return text.empty() || (read.ec == std::errc() && read.ptr == last) ? std::optional(seed)
                                                                      : std::nullopt;
}

}  // namespace

void validate(boost::any& stored, const std::vector<std::string>& words, TimeLimit* /*type*/,
              int /*overload*/) {
  store_parsed(stored, words, parse_time, "a time such as 90, 90s, 5m or 2h");
}

void validate(boost::any& stored, const std::vector<std::string>& words, Seed* /*type*/,
              int /*overload*/) {
  store_parsed(stored, words, parse_seed, "a whole number");
}

void refuse_bad_output(const fs::path& path, std::span<const LaunchPlan> plans) {
  for (const LaunchPlan& plan : plans) {
    refuse_to_replace_sets(path.string(), plan);
  }
  const auto status = file_status(path);
  if ((status && S_ISDIR(status->st_mode)) ||
      access((status ? path : full_path(path).parent_path()).c_str(), W_OK) != 0) {
    throw Failure("cannot write " + quote(path.string()));
  }
}

}  // namespace amca
