#include "launcher/dialects/exports.hpp"

#include "launcher/sources/applied.hpp"
#include "paramsets/releases/frameworks.hpp"

namespace amca {
namespace {

bool keeps_its_project(const Entry& entry) {
  return entry.written.project.value_or(Project::ompi) == entry.project;
}

// A spelling in one of Open MPI's files cannot be removed, so it is given the winning value too.
void repeat_under_file_spellings(const Resolved& setting, std::vector<Export>& exports) {
  for (const Entry& entry : setting.overridden) {
    if (!is_ompi_file(entry.source()) ||
        written_variable(entry.written) == setting.winner.variable()) {
      continue;
    }
    if (entry.spelling == Spelling::shorthand) {
      exports.push_back({written_variable(entry.written), "", &setting});
    } else if (entry.spelling == Spelling::synonym && entry.name == setting.winner.name) {
      exports.push_back({written_variable(entry.written), setting.winner.value, &setting});
    }
  }
}

}  // namespace

std::vector<Export> exports_of(const std::vector<Resolved>& settings) {
  std::vector<Export> exports;
  exports.reserve(settings.size());
  for (const Resolved& setting : settings) {
    const Entry& entry = setting.winner;
    // An env list in Open MPI's files may have to make way for amca's variables, so its variables
    // are exports too.
    if ((!setting.is_delivered() && entry.is_parameter()) ||
        entry.written.kind == Kind::launcher_variable) {
      continue;
    }
    if (entry.as_inherited) {
      exports.push_back({written_variable(entry.written), entry.written.value, &setting});
      continue;
    }
    const bool by_name = entry.written.kind == Kind::forwarded;
    exports.push_back(
        {entry.variable(), by_name ? std::nullopt : std::optional(entry.value), &setting});
    if (entry.is_parameter()) {
      repeat_under_file_spellings(setting, exports);
    }
  }
  return exports;
}

EnvironmentChanges removals(const std::vector<Resolved>& settings, const Gathered& gathered) {
  EnvironmentChanges changes = {{std::string(applied_variable), std::nullopt}};
  for (const SetList& list : gathered.inherited_sets) {
    changes.unset(list.tune ? "OMPI_MCA_mca_base_envar_file_prefix"
                            : "OMPI_MCA_mca_base_param_file_prefix");
  }
  // What an outer amca exported is exported anew if it still counts.
  for (const Setting& setting : gathered.inherited) {
    if (setting.origin.source == Source::outer_amca && setting.kind == Kind::parameter) {
      changes.unset(written_variable(setting));
    }
  }
  for (const Resolved& setting : settings) {
    for (const Entry& entry : setting.overridden) {
      if (entry.source() == Source::environment && entry.is_parameter() &&
          !setting.winner.as_inherited) {
        changes.unset(written_variable(entry.written));
      }
    }
    // A spelling of the other version does no harm, and keeps its rank for an inner amca.
    const Entry& winner = setting.winner;
    if (winner.source() == Source::environment && winner.is_parameter() && !winner.as_inherited &&
        winner.effect != Effect::none && keeps_its_project(winner)) {
      changes.unset(written_variable(winner.written));
    }
  }
  return changes;
}

bool is_users_own(const Export& item) {
  return item.entry().source() == Source::environment && keeps_its_project(item.entry());
}

void set_in_environment(const Export& item, EnvironmentChanges& changes) {
  if (item.value && !item.entry().as_inherited) {
    changes[item.name] = item.value;
  }
  if (!is_users_own(item) || !item.entry().is_parameter()) {
    std::optional<std::string>& marks = changes[std::string(applied_variable)];
    (marks ? marks->append(",") : marks.emplace()).append(applied_mark(item.name, item.value));
  }
}

bool is_runtime_parameter(const Entry& entry) {
  return entry.is_parameter() &&
         (entry.project == Project::prte ||
          (entry.project == Project::ompi && read_by(entry.name) == ReadBy::runtime));
}

}  // namespace amca
