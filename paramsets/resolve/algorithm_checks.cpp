#include "paramsets/resolve/algorithm_checks.hpp"

#include <algorithm>
#include <set>

#include "paramsets/catalog/values.hpp"
#include "paramsets/model/version.hpp"
#include "paramsets/resolve/collective_rules.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Before these, a rule for the same call comes first.
constexpr Releases forced_algorithm_beats_rules = since_ompi({5});

// What can go wrong with `algorithm` on communicators of `ranks`, which is 0 for any size.
std::string risk_of(const Collective& collective, std::string_view algorithm, std::int64_t ranks) {
  const std::string what = concat({collective.name, " algorithm ", printable(algorithm)});
  if (has_word(collective.commutative_only, algorithm)) {
    return what + " gives wrong results for operations that are not commutative; all of MPI's " +
           "predefined ones are";
  }
  if (has_word(collective.not_in_place, algorithm)) {
    return what + " gives wrong results with MPI_IN_PLACE";
  }
  if (ranks != 2 && has_word(collective.two_ranks_only, algorithm)) {
    return what + " stops the job on a communicator that has not exactly two ranks";
  }
  return {};
}

// Says things about one rules file, each at its line.
class RulesReport {
 public:
  RulesReport(const Entry& entry, Diagnostics& diagnostics)
      : entry_(entry), diagnostics_(diagnostics) {}

  void add(Severity severity, int line, std::string message) {
    diagnostics_.push_back({severity, std::move(message),
                            Origin{entry_.source(), entry_.value, line}, entry_.written.name});
  }

  void add_rules(const std::vector<CollectiveRule>& rules, const Job& job) {
    std::set<std::pair<const Collective*, std::string_view>> algorithms;
    std::set<const Collective*> collectives;
    for (const CollectiveRule& rule : rules) {
      if (collectives.insert(rule.collective).second) {
        add_rivalry(rule, job);
      }
      if (algorithms.emplace(rule.collective, rule.algorithm).second) {
        add_algorithm(rule, job.catalog());
      }
    }
  }

 private:
  void add_algorithm(const CollectiveRule& rule, const Catalog& catalog) {
    const Parameter* choice = catalog.find(Project::ompi, forcing_parameter(rule.collective->name));
    if (const auto fault =
            choice != nullptr ? value_fault(*choice, rule.algorithm) : std::nullopt) {
      add(Severity::warning, rule.line,
          concat({"this release has no ", rule.collective->name, " algorithm ",
                  quote(rule.algorithm), ": ", fault->reason}));
    } else if (choice == nullptr && catalog.find(Project::ompi, "coll_tuned_priority") != nullptr) {
      add(Severity::warning, rule.line,
          concat({"this rule does nothing: tuned has no algorithms for ", rule.collective->name}));
    } else if (std::string risk = risk_of(*rule.collective, rule.algorithm, rule.ranks);
               !risk.empty()) {
      add(Severity::note, rule.line, std::move(risk));
    }
  }

  void add_rivalry(const CollectiveRule& rule, const Job& job) {
    const std::string name = forcing_parameter(rule.collective->name);
    const auto forced = job.gives(name) ? job.value(name) : std::nullopt;
    if (!forced || is_off(forced->text)) {
      return;
    }
    const std::string rival = quote(name) + " (" + describe(forced->entry->written.origin) + ")";
    add(Severity::note, rule.line,
        forced_algorithm_beats_rules.contains(job.catalog().release())
            ? concat({"the rules for ", rule.collective->name, " give way to ", rival})
            : concat({rival, " gives way to the rules for ", rule.collective->name}));
  }

  const Entry& entry_;
  Diagnostics& diagnostics_;
};

}  // namespace

void check_forced_algorithm(const Entry& entry, Diagnostics& diagnostics) {
  const auto name = match_pattern("coll_tuned_*_algorithm", entry.name);
  if (const Collective* collective = name ? find_collective(*name) : nullptr) {
    if (std::string risk = risk_of(*collective, lower(entry.value), 0); !risk.empty()) {
      diagnostics.push_back(diagnose(Severity::note, entry.written, std::move(risk)));
    }
  }
}

void check_rules_file(Entry& entry, const std::string& path, const Job& job,
                      Diagnostics& diagnostics) {
  // Reading a pipe would take its text from the ranks.
  if (const auto status = file_status(path); status && S_ISFIFO(status->st_mode)) {
    return;
  }
  std::string text;
  try {
    text = read_text_file(path);
  } catch (const FileError& error) {
    diagnostics.push_back(diagnose(Severity::warning, entry.written,
                                   "cannot read the rules file " + quote(entry.value) + ": " +
                                       error.what() + "; Open MPI would ignore it in silence"));
    entry.effect = Effect::idle;
    return;
  }
  if (job.shape().spread >= Spread::perhaps_several_hosts) {
    diagnostics.push_back(diagnose(Severity::note, entry.written,
                                   "every host must have " + quote(entry.value) +
                                       ", or the job may hang; amca verify finds out"));
  }
  if (entry.name.starts_with("coll_han_")) {
    return;  // its format is another
  }
  const CollectiveRules read = read_collective_rules(text, job.catalog().release().ompi);
  RulesReport report(entry, diagnostics);
  if (read.rejection) {
    report.add(Severity::warning, read.rejection->line,
               "Open MPI would ignore this rules file in silence: " + read.rejection->reason);
    entry.effect = Effect::idle;
  }
  if (read.misreading) {
    report.add(Severity::warning, read.misreading->line, read.misreading->reason);
  }
  report.add_rules(read.rules, job);
}

}  // namespace amca
