#include "launcher/sources/applied.hpp"

#include <algorithm>
#include <array>

#include <charconv>

#include "paramsets/text/hash.hpp"
#include "paramsets/text/text.hpp"

namespace amca {

// A parameter is found by its prefix, so only a plain variable needs its name.
std::string applied_mark(const std::string& name, const std::optional<std::string>& value) {
  std::string label = project_of_variable(name) ? "" : name + "/";
  if (!value) {
    return label;
  }
  const auto checksum = static_cast<std::uint32_t>(stable_hash(concat({name, "=", *value})));
  std::array<char, 8> digits{};
  const auto written = std::to_chars(digits.begin(), digits.end(), checksum, 36);
  return label.append(digits.begin(), written.ptr);
}

Directives inherited_directives(const Environment& environment) {
  std::vector<std::string_view> marks = split(environment.find(applied_variable).value_or(""), ",");
  std::ranges::sort(marks);
  Directives inherited;
  const auto add = [&](std::string_view name, std::string_view value, bool by_name) {
    Setting setting{Kind::variable,
                    std::nullopt,
                    std::string(name),
                    std::string(value),
                    {Source::environment, ""}};
    if (!marks.empty() &&
        std::ranges::binary_search(marks, applied_mark(setting.name, setting.value))) {
      setting.origin.source = Source::outer_amca;
    } else if (!project_of_variable(name)) {
      setting = {Kind::forwarded,
                 std::nullopt,
                 setting.name,
                 "",
                 {by_name ? Source::outer_amca : Source::environment, ""}};
    }
    try {
      add_setting(inherited, std::move(setting));
    } catch (const BadDirective&) {
      return;  // no parameter has such a name, so it is none of amca's business
    }
  };
  for (const Project project : all_projects) {
    for (const auto& [name, value] : environment.starting_with(variable_prefix(project))) {
      add(name, value, false);
    }
  }
  for (const std::string_view mark : marks) {
    const std::string_view name = mark.substr(0, mark.find('/'));
    if (const auto value = environment.find(name); value && name != mark) {
      add(name, *value, mark.ends_with('/'));
    }
  }
  std::ranges::stable_sort(inherited.settings, {},
                           [](const Setting& s) { return s.origin.source; });
  return inherited;
}

}  // namespace amca
