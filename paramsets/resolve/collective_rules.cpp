#include "paramsets/resolve/collective_rules.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <utility>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view version_line = "rule-file-version-";

constexpr std::array<Releases, 2> with_version_line = {{{{4, 1, 8}, {5}}, since_ompi({5, 0, 7})}};
constexpr Releases with_json = since_ompi({6});

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// To Open MPI the classic format is one run of numbers, in which counts say how much follows. It
// skips comments and whatever else is no number, and lines mean nothing.
class ClassicReader {
 public:
  ClassicReader(std::string_view text, bool has_max_requests)
      : text_(text), has_max_requests_(has_max_requests) {}

  CollectiveRules read() {
    const std::int64_t count = take("the number of collectives", std::ssize(collectives()));
    for (std::int64_t i = 0; i < count && !result_.rejection; ++i) {
      read_collective();
    }
    if (result_.rejection) {
      return {.rules = {}, .rejection = result_.rejection};
    }
    if (skip_to_number()) {
      misread("nothing is read from here on, since the counts above leave it out");
    }
    return std::move(result_);
  }

 private:
  void read_collective() {
    const std::int64_t id = take("a collective's number", std::ssize(collectives()) - 1);
    const Collective& collective = collectives()[static_cast<std::size_t>(id)];
    if (std::ranges::find(seen_, &collective) != seen_.end()) {
      misread(concat({"these rules for ", collective.name, " replace all those above"}));
      std::erase_if(result_.rules,
                    [&](const auto& rule) { return rule.collective == &collective; });
    }
    seen_.push_back(&collective);
    const std::int64_t sizes = take("the number of communicator sizes");
    for (std::int64_t i = 0; i < sizes && !result_.rejection; ++i) {
      const std::int64_t ranks = take("a communicator size");
      const std::int64_t rules = take("the number of message sizes");
      for (std::int64_t j = 0; j < rules && !result_.rejection; ++j) {
        read_rule(collective, ranks, j == 0);
      }
    }
  }

  void read_rule(const Collective& collective, std::int64_t ranks, bool is_first) {
    const std::int64_t bytes = take("a message size");
    if (is_first && bytes != 0) {
      reject("a communicator size's first rule must be for 0 bytes, not " + std::to_string(bytes));
    }
    if (!is_first && bytes < result_.rules.back().bytes) {
      misread("message sizes must rise, or rules are passed over");
    }
    const int line = line_;
    result_.rules.push_back(
        {&collective, ranks, bytes, std::to_string(take("an algorithm")), line});
    result_.rules.back().fanout = take("a fan-out");
    result_.rules.back().segment_bytes = take("a segment size");
    if (has_max_requests_ &&
        is_digit(text_[std::min(text_.find_first_not_of(" \t", at_), text_.size())])) {
      take("a number of requests");
    }
  }

  bool skip_to_number() {
    for (; at_ < text_.size(); ++at_) {
      if (text_[at_] == '#') {
        at_ = std::min(text_.find('\n', at_), text_.size()) - 1;
      } else if (is_digit(text_[at_]) || (text_[at_] == '-' && is_digit(text_[at_ + 1]))) {
        return true;
      } else if (text_[at_] == '\n' && at_ + 1 < text_.size()) {
        ++line_;
      }
    }
    return false;
  }

  // 0 once the file is rejected.
  std::int64_t take(std::string_view what, std::int64_t most = INT64_MAX) {
    if (result_.rejection || !skip_to_number()) {
      return reject(concat({"it ends where ", what, " should follow"}));
    }
    const std::size_t start = at_;
    char* end = nullptr;
    const std::int64_t number = std::strtoll(&text_[start], &end, 0);
    at_ = static_cast<std::size_t>(end - text_.data());
    if (number < 0 || number > most) {
      return reject(concat({std::to_string(number), " cannot be ", what}));
    }
    if (std::isalnum(static_cast<unsigned char>(*end)) != 0 && !result_.misreading) {
      const std::string word = text_.substr(start, text_.find_first_of(" \t\r\n#", at_) - start);
      misread(quote(word) + " is read as " + std::to_string(number) + "; write plain numbers");
    }
    return number;
  }

  std::int64_t reject(std::string reason) {
    if (!result_.rejection) {
      result_.rejection = {line_, std::move(reason)};
    }
    return 0;
  }

  void misread(std::string reason) {
    if (!result_.misreading) {
      result_.misreading = {line_, std::move(reason)};
    }
  }

  std::string text_;  // strtoll needs the '\0' at its end
  bool has_max_requests_;
  std::size_t at_ = 0;
  int line_ = 1;
  std::vector<const Collective*> seen_;
  CollectiveRules result_;
};

CollectiveRules rejected(std::string reason) { return {{}, RulesFault{1, std::move(reason)}}; }

}  // namespace

CollectiveRules read_collective_rules(std::string_view text, const Version& version) {
  if (const std::size_t first = text.find_first_not_of("\xEF\xBB\xBF \t\r\n");
      first != std::string_view::npos && text[first] == '{') {
    return with_json.contains(version) ? read_json_rules(text)
                                       : rejected("it is JSON, which needs Open MPI 6");
  }
  if (!text.starts_with(version_line)) {
    CollectiveRules read = ClassicReader(text, false).read();
    if (read.rejection && text.find(version_line) != std::string_view::npos) {
      read.rejection->reason += "; a rule-file-version line must be the very start of the file";
    } else if (read.rejection && text.find('\n') == std::string_view::npos &&
               text.find('\r') != std::string_view::npos) {
      read.rejection->reason += "; its lines end in CR alone, so a comment hides all that follows";
    }
    return read;
  }
  if (std::ranges::none_of(with_version_line,
                           [&](const Releases& range) { return range.contains(version); })) {
    return rejected("a rule-file-version line needs Open MPI 4.1.8 or 5.0.7");
  }
  text.remove_prefix(version_line.size());
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  return ClassicReader(text.substr(digits), to_int(text.substr(0, digits)) > 1).read();
}

}  // namespace amca
