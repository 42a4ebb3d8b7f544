#pragma once

#include <string_view>

#include "paramsets/model/version.hpp"

namespace amca {

// How the launcher behaves in one range of releases.
struct Traits {
  Releases releases;

  // The runtime. A release that is not known has neither.
  bool has_orte = false;
  bool has_prrte = false;
  bool copies_ompi_parameters = false;  // to PRRTE, from OMPI_MCA_* and the user's file

  // mpirun's -x
  bool first_x_wins = false;            // of two for one name; else the last does
  bool x_reaches_all_contexts = false;  // from the first app context
  bool x_takes_wildcards = false;
  bool x_excludes_env_list = false;  // mca_base_env_list beside any -x is fatal
  bool x_misses_spawned_jobs = false;
  bool environment_beats_x = false;    // for the OMPI_MCA_* in mpirun's environment
  std::string_view env_list_beside_x;  // the variable that holds a list which does work beside -x

  // Other hosts
  std::string_view carried_prefixes;           // of the variables that reach remote ranks unasked
  bool ssh_line_has_ompi_parameters = false;   // the daemons' command line repeats OMPI_MCA_*
  bool ssh_line_has_other_parameters = false;  // and PRTE_MCA_* and PMIX_MCA_*

  // Files
  bool applies_user_file = false;          // ~/.openmpi's, whatever mca_base_param_files says
  bool app_file_hides_options = false;     // the command line's program, -n, -x and hosts
  bool app_file_has_end_comments = false;  // after a program's arguments
  bool ranks_need_home = false;

  // Options and placement
  bool abbreviates_options = false;      // else it takes several letters in one word, as in -qn 2
  bool reads_display_parameter = false;  // else only the option --display
  bool binding_must_fit_mapping = false;
  bool fill_needs_mapping_by_object = false;  // the ranking that took the place of core
};

const Traits& traits_of(const Release& release);

// Whether the release came after all those that the tables were written from.
bool is_newer_than_tables(const Release& release);

}  // namespace amca
