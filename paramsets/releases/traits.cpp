#include "paramsets/releases/traits.hpp"

#include <algorithm>
#include <array>

namespace amca {
namespace {

constexpr Traits orte_traits = {
    .releases = with_orte,
    .has_orte = true,
    .x_excludes_env_list = true,
    .env_list_beside_x = "OMPI_MCA_mca_base_env_list_internal",
    .carried_prefixes = "OMPI_ PMIX_",
    .ssh_line_has_ompi_parameters = true,
    .app_file_hides_options = true,
    .app_file_has_end_comments = true,
};

// Open MPI 5.0.0 comes with PRRTE 3.0.2. Each later row says what changed.
constexpr Traits prrte_3_0_0 = {
    .releases = since_prrte({3}),
    .has_prrte = true,
    .copies_ompi_parameters = true,
    .x_takes_wildcards = true,
    .x_misses_spawned_jobs = true,
    .environment_beats_x = true,
    .env_list_beside_x = "OMPI_MCA_mca_base_env_list",
    .carried_prefixes = "OMPI_ OPAL_",
    .ssh_line_has_other_parameters = true,
    .applies_user_file = true,
    .ranks_need_home = true,
    .abbreviates_options = true,
    .binding_must_fit_mapping = true,
    .fill_needs_mapping_by_object = true,
};

template <typename Change>
constexpr Traits changed(Traits traits, Releases releases, Change change) {
  traits.releases = releases;
  change(traits);
  return traits;
}

constexpr Traits prrte_3_0_7 = changed(prrte_3_0_0, since_prrte({3, 0, 7}), [](Traits& traits) {
  traits.copies_ompi_parameters = false;
});

constexpr Traits prrte_3_0_10 = changed(prrte_3_0_7, since_prrte({3, 0, 10}), [](Traits& traits) {
  traits.first_x_wins = true;
  traits.x_reaches_all_contexts = true;
  traits.environment_beats_x = false;
});

constexpr Traits prrte_3_0_13 = changed(prrte_3_0_10, since_prrte({3, 0, 13}), [](Traits& traits) {
  traits.reads_display_parameter = true;
});

// It branched off before 3.0.13.
constexpr Traits prrte_4_0 = changed(prrte_3_0_10, {{4}, {4, 1}, Project::prte}, [](Traits&) {});

// For a launcher that does not tell its release: whatever is safe on all of them.
constexpr Traits unknown = changed(orte_traits, every_release, [](Traits& traits) {
  traits.has_orte = false;
  traits.ssh_line_has_other_parameters = true;
  traits.ranks_need_home = true;
});

// The first row that has the release counts.
constexpr std::array rows = {orte_traits, prrte_4_0,   prrte_3_0_13, prrte_3_0_10,
                             prrte_3_0_7, prrte_3_0_0, unknown};

// Open MPI 6 comes with a fork of PRRTE 4.1 that calls itself 5.0.
constexpr std::array newer_than_tables = {since_ompi({6, 1}), Releases{{4, 2}, {5}, Project::prte},
                                          since_prrte({5, 1})};

}  // namespace

const Traits& traits_of(const Release& release) {
  return *std::ranges::find_if(rows,
                               [&](const Traits& row) { return row.releases.contains(release); });
}

bool is_newer_than_tables(const Release& release) {
  return std::ranges::any_of(newer_than_tables,
                             [&](const Releases& range) { return range.contains(release); });
}

}  // namespace amca
