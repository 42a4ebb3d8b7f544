#include "launcher/command_line/mpirun_options.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "paramsets/sets/directives.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr Generation both = Generation::unknown;
constexpr Generation v4 = Generation::v4;
constexpr Generation v5 = Generation::v5;

using enum Role;

struct Row {
  Generation generation;
  std::size_t arity;
  Role role;
  std::string_view names;
};

// The options that give sets and parameters are in paramsets/directives.cpp.
constexpr auto rows = std::to_array<Row>({
    {both, 1, context, "n np c path wd wdir"},
    {both, 1, variable, "x"},
    {both, 1, app_file, "app"},
    {both, 1, hosts, "H host"},
    {both, 1, hostfile, "default-hostfile hostfile machinefile"},
    {both, 1, mapping, "N map-by npernode npersocket ppr rankfile"},
    {both, 1, cpus_per_rank, "cpus-per-proc cpus-per-rank"},
    {both, 0, display,
     "display-allocation display-devel-allocation display-devel-map display-map report-bindings"},
    {both, 0, mapping, "bycore bynode byslot pernode"},
    {both, 0, mapping_qualifier, "nolocal use-hwthread-cpus"},
    {both, 0, oversubscription, "nooversubscribe oversubscribe"},
    {both, 1, ranking, "rank-by"},
    {both, 1, binding, "bind-to"},
    {both, 0, binding, "bind-to-core bind-to-socket"},
    {both, 1, cpus, "cpu-list cpu-set"},
    {both, 0, query, "V version"},
    {both, 1, other,
     "launch-agent max-restarts max-vm-size output-filename personality prefix preload-files "
     "report-pid report-uri stdin timeout xterm"},
    {both, 0, other,
     "allow-run-as-root continuous debug debug-daemons debug-daemons-file disable-recovery "
     "do-not-launch "
     "do-not-resolve enable-recovery get-stack-traces leave-session-attached "
     "merge-stderr-to-stdout noprefix output-proctable preload-binary "
     "report-child-jobs-separately report-state-on-timeout s set-cwd-to-session-dir show-progress "
     "tag-output timestamp-output v verbose xml"},

    {v4, 1, query, "h help"},
    {v4, 1, mapping, "rf"},
    {v4, 1, other, "cartofile cf debugger hnp ompi-server report-events sstore-load xml-file"},
    {v4, 0, other,
     "crdebug d debug-devel display-diffable-map display-topo dvm enable-instant-on-support "
     "fwd-mpirun-port index-argv-by-rank novm q quiet tv use-regexp"},

    {v5, 0, query, "h help"},
    {v5, 1, hosts, "add-host add-hostfile"},
    {v5, 1, mapping, "mapby"},
    {v5, 1, ranking, "rankby"},
    {v5, 1, binding, "bindto"},
    {v5, 1, display, "display display-topo"},
    {v5, 1, output, "output"},
    {v5, 2, other, "append-env prepend-env"},
    {v5, 1, other,
     "app-pmix-prefix arch dvm file forward-signals gpu-support "
     "initial-errhandler keepalive memory-alloc-kinds output-directory pmix-prefix pset rtos "
     "runtime-options set-env singleton spawn-timeout stream-buffering tmpdir unset-env with-ft"},
    {v5, 0, other,
     "display-comm display-comm-finalize fwd-environment hetero-nodes no-aggregate-help "
     "no-app-prefix no-ready-msg p parsable parseable set-sid soft stop-in-app stop-in-init "
     "stop-on-exec system-server"},
});

// Open MPI 5 adds the second dash to all long options but these.
constexpr std::string_view two_dashes_in_v5 = "bind-to map-by rank-by runtime-options";

bool applies(const Row& row, Generation generation) {
  return row.generation == both || row.generation == generation;
}

// With `both`, from either generation.
std::optional<KnownOption> find_exact(std::string_view name, Generation generation) {
  for (const Row& row : rows) {
    if ((generation == both || applies(row, generation)) && has_word(row.names, name)) {
      return KnownOption{row.names.substr(row.names.find(name), name.size()), row.arity, row.role,
                         generation == v5 && has_word(two_dashes_in_v5, name)};
    }
  }
  if (const SettingOption* option = find_setting_option(name)) {
    return KnownOption{option->name, option->arity()};
  }
  return std::nullopt;
}

// Open MPI 5 takes any unambiguous start of a long option.
std::optional<KnownOption> find_abbreviated(std::string_view start) {
  std::vector<std::string_view> names;
  for (const Row& row : rows) {
    if (applies(row, v5)) {
      std::ranges::copy(split(row.names, " "), std::back_inserter(names));
    }
  }
  std::ranges::transform(setting_options(), std::back_inserter(names), &SettingOption::name);
  std::erase_if(names, [&](std::string_view name) { return !name.starts_with(start); });
  return names.size() == 1 ? find_exact(names.front(), v5) : std::nullopt;
}

// Open MPI 4 takes several one-letter options in one word, as in "-qn 2".
std::optional<KnownOption> find_combined(std::string_view letters) {
  KnownOption combined;
  for (const char& letter : letters) {
    const auto option = find_exact({&letter, 1}, v4);
    if (!option) {
      return std::nullopt;
    }
    combined.arity += option->arity;
  }
  return combined;
}

}  // namespace

std::optional<KnownOption> find_mpirun_option(std::string_view name, Generation generation) {
  auto option = find_exact(name, generation);
  if (!option) {
    option = find_exact(name, both);
  }
  if (!option && !name.empty()) {
    option = generation == v5 ? find_abbreviated(name) : find_combined(name);
  }
  return option;
}

}  // namespace amca
