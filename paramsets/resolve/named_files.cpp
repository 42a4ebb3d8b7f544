#include "paramsets/resolve/named_files.hpp"

#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca {

bool names_rules_file(const Entry& entry) {
  return entry.is_parameter() && !entry.value.empty() &&
         has_word("coll_tuned_dynamic_rules_filename coll_han_dynamic_rules_filename", entry.name);
}

void locate_rules_files(std::vector<Resolved>& settings) {
  for (Resolved& setting : settings) {
    Entry& entry = setting.winner;
    // An inherited variable is no request, so it stays as it is. Open MPI expands "~/" itself.
    if (!names_rules_file(entry) || !setting.is_delivered() || is_inherited(entry.source()) ||
        entry.value.starts_with('/') || entry.value.starts_with("~/")) {
      continue;
    }
    const fs::path beside_set = fs::path(entry.written.origin.file).parent_path() / entry.value;
    if (file_status(entry.value)) {
      entry.value = full_path(entry.value).string();
    } else if (is_set(entry.source()) && file_status(beside_set)) {
      entry.value = full_path(beside_set).string();
    }
  }
}

}  // namespace amca
