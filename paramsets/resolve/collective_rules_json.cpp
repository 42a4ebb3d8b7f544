#include <nlohmann/json.hpp>

#include "paramsets/resolve/collective_rules.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using Json = nlohmann::json;

// A size may also be "inf".
std::int64_t size_at(const Json& object, const char* key) {
  return object.contains(key) && object[key].is_string() ? INT64_MAX
                                                         : object.value(key, std::int64_t{0});
}

const Json::array_t& as_array(const Json& json) { return json.get_ref<const Json::array_t&>(); }

void add_rules(const Collective& collective, const Json& communicators, CollectiveRules& read) {
  for (const Json& communicator : as_array(communicators)) {
    for (const Json& rule : as_array(communicator.at("rules"))) {
      const Json& algorithm = rule.at("alg");
      read.rules.push_back({&collective, size_at(communicator, "comm_size_min"),
                            size_at(rule, "msg_size_min"),
                            algorithm.is_string() ? algorithm.get<std::string>()
                                                  : std::to_string(algorithm.get<std::int64_t>())});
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
  }
  return read;
}

}  // namespace amca
