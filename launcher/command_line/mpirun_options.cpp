#include "launcher/command_line/mpirun_options.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "paramsets/releases/traits.hpp"
#include "paramsets/sets/directives.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using enum Role;

struct Row {
  Releases releases;
  std::size_t arity;
  Role role;
  std::string_view names;
};

// The options that give sets and parameters are in paramsets/sets/directives.cpp.
constexpr auto rows = std::to_array<Row>({
    {every_release, 1, context, "n np c path wd wdir"},
    {every_release, 1, variable, "x"},
    {every_release, 1, app_file, "app"},
    {every_release, 1, hosts, "H host"},
    {every_release, 1, hostfile, "default-hostfile hostfile machinefile"},
    {every_release, 1, mapping, "N map-by npernode npersocket ppr rankfile"},
    {every_release, 1, cpus_per_rank, "cpus-per-proc cpus-per-rank"},
    {every_release, 0, display,
     "display-allocation display-devel-allocation display-devel-map display-map report-bindings"},
    {every_release, 0, mapping, "bycore bynode byslot pernode"},
    {every_release, 0, mapping_qualifier, "nolocal use-hwthread-cpus"},
    {every_release, 0, oversubscription, "nooversubscribe oversubscribe"},
    {every_release, 1, ranking, "rank-by"},
    {every_release, 1, binding, "bind-to"},
    {every_release, 0, binding, "bind-to-core bind-to-socket"},
    {every_release, 1, cpus, "cpu-list cpu-set"},
    {every_release, 0, query, "V version"},
    {every_release, 1, other,
     "launch-agent max-restarts max-vm-size output-filename personality prefix preload-files "
     "report-pid report-uri stdin timeout xterm"},
    {every_release, 0, other,
     "allow-run-as-root continuous debug debug-daemons debug-daemons-file disable-recovery "
     "do-not-launch "
     "do-not-resolve enable-recovery get-stack-traces leave-session-attached "
     "merge-stderr-to-stdout noprefix output-proctable preload-binary "
     "report-child-jobs-separately report-state-on-timeout s set-cwd-to-session-dir show-progress "
     "tag-output timestamp-output v verbose xml"},

    {with_orte, 1, query, "h help"},
    {with_orte, 1, mapping, "rf"},
    {with_orte, 1, other,
     "cartofile cf debugger hnp ompi-server report-events sstore-load xml-file"},
    {with_orte, 0, other,
     "crdebug d debug-devel display-diffable-map display-topo dvm enable-instant-on-support "
     "fwd-mpirun-port index-argv-by-rank novm q quiet tv use-regexp"},

    {with_prrte, 0, query, "h help"},
    {with_prrte, 1, hosts, "add-host add-hostfile"},
    {with_prrte, 1, mapping, "mapby"},
    {with_prrte, 1, ranking, "rankby"},
    {with_prrte, 1, binding, "bindto"},
    {with_prrte, 1, display, "display display-topo"},
    {with_prrte, 1, output, "output"},
    {with_prrte, 2, other, "append-env prepend-env"},
    {with_prrte, 1, other,
     "app-pmix-prefix arch dvm file forward-signals gpu-support "
     "initial-errhandler keepalive memory-alloc-kinds output-directory pmix-prefix pset rtos "
     "runtime-options set-env singleton spawn-timeout stream-buffering tmpdir unset-env with-ft"},
    {with_prrte, 0, other,
     "display-comm display-comm-finalize fwd-environment hetero-nodes no-aggregate-help "
     "no-app-prefix no-ready-msg p parsable parseable set-sid soft stop-in-app stop-in-init "
     "stop-on-exec system-server"},
    {since_prrte({4, 1}), 0, other, "uniform-nodes"},
    {since_prrte({4, 1}), 1, other, "test-suicide"},
});

// Open MPI 5 adds the second dash to all long options but these.
constexpr std::string_view two_dashes_for_prrte = "bind-to map-by rank-by runtime-options";

std::optional<KnownOption> find_exact(std::string_view name, const Release& release,
                                      bool of_any_release = false) {
  for (const Row& row : rows) {
    if ((of_any_release || row.releases.contains(release)) && has_word(row.names, name)) {
      return KnownOption{row.names.substr(row.names.find(name), name.size()), row.arity, row.role,
                         traits_of(release).has_prrte && has_word(two_dashes_for_prrte, name)};
    }
  }
  if (const SettingOption* option = find_setting_option(name)) {
    return KnownOption{option->name, option->arity()};
  }
  return std::nullopt;
}

// Open MPI 5 takes any unambiguous start of a long option.
std::optional<KnownOption> find_abbreviated(std::string_view start, const Release& release) {
  std::vector<std::string_view> names;
  for (const Row& row : rows) {
    if (row.releases.contains(release)) {
      std::ranges::copy(split(row.names, " "), std::back_inserter(names));
    }
  }
  std::ranges::transform(setting_options(), std::back_inserter(names), &SettingOption::name);
  std::erase_if(names, [&](std::string_view name) { return !name.starts_with(start); });
  return names.size() == 1 ? find_exact(names.front(), release) : std::nullopt;
}

// Open MPI 4 takes several one-letter options in one word, as in "-qn 2".
std::optional<KnownOption> find_combined(std::string_view letters, const Release& release) {
  KnownOption combined;
  for (const char& letter : letters) {
    const auto option = find_exact({&letter, 1}, release, true);
    if (!option) {
      return std::nullopt;
    }
    combined.arity += option->arity;
  }
  return combined;
}

}  // namespace

std::optional<KnownOption> find_mpirun_option(std::string_view name, const Release& release) {
  auto option = find_exact(name, release);
  if (!option) {
    option = find_exact(name, release, true);
  }
  if (!option && !name.empty()) {
    option = traits_of(release).abbreviates_options ? find_abbreviated(name, release)
                                                    : find_combined(name, release);
  }
  return option;
}

}  // namespace amca
