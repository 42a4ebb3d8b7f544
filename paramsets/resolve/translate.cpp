#include "paramsets/resolve/translate.hpp"

#include <algorithm>
#include <map>

#include "paramsets/releases/frameworks.hpp"
#include "paramsets/releases/known_names.hpp"
#include "paramsets/releases/policies.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/releases/value_renames.hpp"
#include "paramsets/resolve/selection.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Open MPI 5's own --mca gives names of these frameworks to a second project as well.
struct CopiedPrefix {
  std::string_view prefix;
  Project project;
  std::string_view new_prefix;
};

constexpr auto copied_prefixes = std::to_array<CopiedPrefix>({
    {"mca_base_", Project::pmix, "mca_base_"},
    {"pmix_base_", Project::pmix, "pmix_base_"},
    {"dl_", Project::pmix, "pdl_"},
    {"hwloc_base_verbose", Project::prte, "hwloc_base_verbose"},
    {"if_", Project::prte, "prteif_"},
    {"reachable_", Project::prte, "prtereachable_"},
});

bool is_real(const std::string& name, std::optional<Project> project, const Catalog& catalog) {
  const auto renamed = rename(name, "", catalog.release());
  return known_project(project, name, catalog) || find_fold(name) != nullptr ||
         (renamed && known_project(renamed->project, renamed->name, catalog));
}

// A long name has its project in front: opal_btl_tcp_links.
std::string without_project(const Setting& setting, const Catalog& catalog) {
  const std::string& name = setting.name;
  const std::size_t cut = name.find('_');
  if (cut == std::string::npos || !has_word("opal orte ompi prte pmix", name.substr(0, cut))) {
    return name;
  }
  const std::string rest = name.substr(cut + 1);
  return is_real(rest, setting.project, catalog) && !is_real(name, setting.project, catalog) ? rest
                                                                                             : name;
}

bool may_rename(const Setting& setting, const Release& release) {
  return setting.project != Project::pmix &&
         (setting.project != Project::ompi || traits_of(release).has_orte ||
          read_by(setting.name) != ReadBy::runtime);
}

void find_name(Entry& entry, const Catalog& catalog) {
  const Setting& written = entry.written;
  const Release& release = catalog.release();
  entry.name = without_project(written, catalog);
  // Open MPI 4 has no PRRTE, and its runtime's parameters are its own.
  const bool no_such_project = written.project == Project::prte && traits_of(release).has_orte;
  std::optional<Project> project = no_such_project ? Project::ompi : written.project;
  if (auto renamed =
          may_rename(written, release) ? rename(entry.name, entry.value, release) : std::nullopt) {
    project = renamed->project;
    entry.name = std::move(renamed->name);
    entry.value = std::move(renamed->value);
    entry.spelling = renamed->shorthand ? Spelling::shorthand : Spelling::main;
  }
  const Parameter* parameter = catalog.find(project, entry.name);
  if (parameter == nullptr) {
    project = project ? project : unlisted_project(project, entry.name, release);
    entry.project = project.value_or(project_of(entry.name, release));
    return;
  }
  entry.project = parameter->project;
  // Where the tables know the main name too, their choice of name stands.
  if (!parameter->synonym_of.empty() &&
      rename(parameter->synonym_of, "", release).value_or(Renamed{}).name != entry.name) {
    entry.name = parameter->synonym_of;
  }
}

// In the environment and in Open MPI's files, a name without another prefix is Open MPI's only.
std::optional<Project> project_as_written(const Setting& setting) {
  const Source source = setting.origin.source;
  return is_inherited(source) || is_ompi_file(source) ? setting.project.value_or(Project::ompi)
                                                      : setting.project;
}

// Early PRRTE takes Open MPI's parameters for its own, with a new start but the same rest.
bool is_copied_to_prrte(const Entry& entry, const Catalog& catalog) {
  const Source source = entry.source();
  if (!traits_of(catalog.release()).copies_ompi_parameters || entry.project != Project::prte ||
      entry.written.project || (source != Source::environment && source != Source::user_file)) {
    return false;
  }
  const std::string& name = entry.written.name;
  if (name.starts_with("orte_")) {
    return known_project(Project::prte, "prte" + name.substr(name.find('_')), catalog).has_value();
  }
  return name.starts_with("plm_rsh_") ||
         ((framework_of(name) != nullptr || has_word("hwloc prte", first_word(name))) &&
          known_project(Project::prte, name, catalog));
}

bool works_as_written(const Entry& entry, const Catalog& catalog) {
  const Setting& written = entry.written;
  const std::optional<Project> project = project_as_written(written);
  if (project.value_or(entry.project) != entry.project) {
    return is_copied_to_prrte(entry, catalog);
  }
  // Open MPI 5's own --mca renames these.
  if (entry.source() == Source::launcher_option && written.name.starts_with("plm_rsh_")) {
    return true;
  }
  const bool same_name = written.name == entry.name || written.name.ends_with("_" + entry.name);
  const bool pending_fold =
      traits_of(catalog.release()).has_prrte && find_fold(entry.name) != nullptr;
  return (same_name && !pending_fold) || known_project(entry.project, written.name, catalog);
}

void note_rename(Entry& entry, const Catalog& catalog) {
  const Setting& written = entry.written;
  if (entry.effect != Effect::applied || find_fold(entry.name) != nullptr ||
      (entry.name == written.name && entry.value == written.value && !entry.renamed)) {
    return;
  }
  const Parameter* spelt = catalog.find(entry.project, written.name);
  const bool deprecated = spelt != nullptr && spelt->deprecated && entry.name != written.name;
  entry.remarks.push_back(diagnose(Severity::note, written,
                                   quote(written.name) + (deprecated ? " is deprecated, and" : "") +
                                       " is applied as " +
                                       printable(entry.variable() + "=" + entry.value)));
}

// The launcher takes any word in a list of exclusions. On Open MPI 4, `btl=^sm,tcp` leaves vader in
// use, and a job that is written for the bare launcher may depend on that.
bool keeps_its_words(const Entry& entry) {
  return entry.value.starts_with('^') && !entry.renamed &&
         (entry.source() == Source::environment || entry.source() == Source::launcher_option);
}

void translate_parameter(Entry& entry, const Catalog& catalog, bool has_extra_component_path) {
  find_name(entry, catalog);
  const Release& release = catalog.release();
  entry.renamed = !works_as_written(entry, catalog);
  if (entry.spelling == Spelling::main && !entry.renamed && entry.name != entry.written.name) {
    entry.spelling = Spelling::synonym;
  }
  if (!known_project(entry.project, entry.name, catalog) && find_fold(entry.name) == nullptr &&
      !is_word_list(entry.name) && is_of_another_release(entry.written.name, entry.name, release)) {
    entry.name = entry.written.name;
    entry.effect = Effect::none;
    return;
  }
  // amca never applies Open MPI's own files, so they mean what they mean to this release.
  if (is_ompi_file(entry.source())) {
    if (entry.renamed) {
      entry.ignore();
    }
    return;
  }
  if (!keeps_its_words(entry)) {
    const Parameter* parameter = catalog.find(entry.project, entry.name);
    entry.value = rename_value(entry.name, tidy_list(entry.name, entry.value), release,
                               parameter != nullptr ? parameter->default_value : "");
  }
  drop_absent_components(entry, catalog, has_extra_component_path);
  if (is_policy_of_another_release(entry, release)) {
    entry.effect = Effect::none;
  }
  note_rename(entry, catalog);
}

std::optional<Entry> copy_for_second_project(const Entry& entry, const Release& release) {
  if (!traits_of(release).has_prrte || entry.written.project || entry.project != Project::ompi ||
      !is_option(entry.source())) {
    return std::nullopt;
  }
  for (const CopiedPrefix& row : copied_prefixes) {
    if (entry.name.starts_with(row.prefix)) {
      Entry copy{entry.written, entry.rank, row.project,
                 std::string(row.new_prefix) + entry.name.substr(row.prefix.size()), entry.value};
      copy.spelling = Spelling::copy;
      return copy;
    }
  }
  return std::nullopt;
}

// Between two inherited spellings, the one that wins without amca still wins: inside Open MPI a
// synonym beats the main name, and either beats a name that this version ignores.
void order_inherited(std::vector<Entry>& entries) {
  const auto inherited = [](const Entry& entry) { return entry.source() == Source::environment; };
  const auto first = std::ranges::find_if(entries, inherited);
  std::ranges::stable_sort(first, std::find_if_not(first, entries.end(), inherited), {},
                           [](const Entry& entry) {
                             return entry.renamed ? 0 : 1 + int{entry.spelling != Spelling::main};
                           });
}

// rmaps_base_bynode=0 takes back rmaps_base_bynode=1, and says nothing about any other mapping.
void drop_idle_shorthands(std::vector<Entry>& entries) {
  std::map<std::string, std::string> last_spelling;
  std::erase_if(entries, [&](const Entry& entry) {
    if (!entry.name.ends_with("_policy")) {
      return false;
    }
    std::string& last = last_spelling[entry.name];
    const bool idle =
        entry.spelling == Spelling::shorthand && entry.value.empty() && last != entry.written.name;
    last = idle ? last : entry.written.name;
    return idle;
  });
}

}  // namespace

std::vector<Entry> translate(std::vector<Setting> settings, const Catalog& catalog,
                             bool has_extra_component_path) {
  std::vector<Entry> entries;
  entries.reserve(settings.size());
  for (Setting& setting : settings) {
    Entry entry{{}, 0, Project::ompi, setting.name, setting.value};
    entry.written = std::move(setting);
    if (entry.is_parameter()) {
      translate_parameter(entry, catalog, has_extra_component_path);
      if (auto copy = copy_for_second_project(entry, catalog.release())) {
        entries.push_back(std::move(*copy));
      }
    }
    entries.push_back(std::move(entry));
  }
  order_inherited(entries);
  drop_idle_shorthands(entries);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    entries[i].rank = i;
  }
  return entries;
}

}  // namespace amca
