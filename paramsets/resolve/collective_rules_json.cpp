#include <nlohmann/json.hpp>
#include <stdexcept>

#include "paramsets/resolve/collective_rules.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using Json = nlohmann::json;

std::int64_t whole_number(const Json& number) {
  if (number.is_number_float()) {
    throw std::invalid_argument(number.dump() + " is no whole number of 64 bits");
  }
  return number.get<std::int64_t>();
}

// A size may also be "inf".
std::int64_t size_at(const Json& object, const char* key) {
  const Json size = object.value(key, Json(0));
  return size.is_string() ? INT64_MAX : whole_number(size);
}

const Json::array_t& as_array(const Json& json) { return json.get_ref<const Json::array_t&>(); }

void add_rules(const Collective& collective, const Json& communicators, CollectiveRules& read) {
  for (const Json& communicator : as_array(communicators)) {
    for (const Json& rule : as_array(communicator.at("rules"))) {
      const Json& algorithm = rule.at("alg");
      read.rules.push_back({&collective, size_at(communicator, "comm_size_min"),
                            size_at(rule, "msg_size_min"),
                            algorithm.is_string() ? algorithm.get<std::string>()
                                                  : std::to_string(whole_number(algorithm))});
    }
  }
}

}  // namespace

CollectiveRules read_json_rules(std::string_view text) {
  CollectiveRules read;
  try {
    const Json root = Json::parse(text);
    for (const auto& [name, rules] : root.at("collectives").get_ref<const Json::object_t&>()) {
      const Collective* collective = find_collective(name);
      if (collective == nullptr) {
        return {{}, RulesFault{0, "there is no collective " + quote(name)}};
      }
      add_rules(*collective, rules, read);
    }
  } catch (const Json::exception& error) {
    // The library's messages start with a code in brackets.
    const std::string_view message = error.what();
    return {{}, RulesFault{0, printable(message.substr(message.find(' ') + 1, 200))}};
  } catch (const std::invalid_argument& error) {
    return {{}, RulesFault{0, error.what()}};
  }
  return read;
}

}  // namespace amca
