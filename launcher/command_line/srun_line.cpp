#include "launcher/command_line/srun_line.hpp"

#include <algorithm>
#include <array>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// The options of srun and sbatch in Slurm 20.11 to 26.05.
constexpr std::string_view letters_with_argument = "aAbBcCdDeFGiJLmMnNopqrStTwx";
constexpr std::string_view letters_with_optional_argument = "IkK";
constexpr std::string_view names_with_argument =
    "accel-bind account acctg-freq array autocomplete batch bb bbf bcast-exclude begin chdir "
    "cluster cluster-constraint clusters comment constraint container container-id container-type "
    "context core-spec cores-per-socket cpu-bind cpu_bind cpu-freq cpus-per-gpu cpus-per-task "
    "deadline delay-boot dependency distribution epilog error exclude export export-file extra "
    "extra-node-info gid gpu-bind gpu-freq gpus gpus-per-node gpus-per-socket gpus-per-task gres "
    "gres-flags het-group hint ignore-signals input job-name jobid kill-on-invalid-dep licenses "
    "mail-type mail-user mcs-label mem mem-bind mem-per-cpu mem-per-gpu mem-update mincpus mpi "
    "msg-timeout network nodefile nodelist nodes ntasks ntasks-per-core ntasks-per-gpu "
    "ntasks-per-node ntasks-per-socket ntasks-per-tres open-mode output pack-group partition power "
    "prefer priority profile prolog qos relative reservation resources runtime segment signal "
    "slurmd-debug sockets-per-node switches task-epilog task-prolog tasks-per-node thread-spec "
    "threads threads-per-core time time-min tmp treewidth tres-bind tres-per-task uid wait "
    "wait-all-nodes wckey wrap";
constexpr std::string_view names_without_argument =
    "async bcast compress consolidate-segments contiguous debugger-test disable-status exact "
    "exclusive external external-launcher get-user-env help hold ignore-pbs immediate interactive "
    "kill-on-bad-exit label multi-prog nice no-allocate no-kill no-requeue oom-kill-step "
    "overcommit overlap oversubscribe parsable preserve-env propagate pty quiet quit-on-interrupt "
    "reboot requeue resv-ports send-libs spread-job spread-segments stepmgr test-only unbuffered "
    "usage use-min-nodes verbose version wait-for-children whole x11";

constexpr auto letters_of_interest = std::to_array<std::pair<char, std::string_view>>(
    {{'c', "cpus-per-task"}, {'N', "nodes"}, {'n', "ntasks"}, {'w', "nodelist"}});

// -W and --wait are the one option that takes an argument for srun and none for sbatch.
bool short_options_take_next(std::string_view letters, bool of_sbatch) {
  const std::size_t at =
      letters.find_first_of(concat({letters_with_argument, of_sbatch ? "" : "W"}));
  return at == letters.size() - 1 && letters.find_first_of(letters_with_optional_argument) > at;
}

bool is_option(std::string_view word) { return word.size() > 1 && word.starts_with('-'); }

bool is_sbatch(std::span<const std::string> argv) { return argv.front().ends_with("sbatch"); }

// These two read the option at `i` into `component`, and give the index of its last word.

std::size_t read_short_options(std::span<const std::string> argv, std::size_t i,
                               SlurmLine::Component& component) {
  const std::string_view word = argv[i];
  const bool takes_next =
      i + 1 < argv.size() && short_options_take_next(word.substr(1), is_sbatch(argv));
  for (const auto& [letter, name] : letters_of_interest) {
    if (word[1] == letter) {
      component.options[name] = takes_next ? std::string_view(argv[i + 1]) : word.substr(2);
    }
  }
  return takes_next ? i + 1 : i;
}

std::size_t read_long_option(std::span<const std::string> argv, std::size_t i,
                             const IsProgram& is_program, SlurmLine::Component& component) {
  const std::string_view word = argv[i];
  const std::size_t equals = word.find('=');
  const SlurmOption option = find_slurm_option(word.substr(2, equals - 2), is_sbatch(argv));
  std::optional<ArgumentPlace> place;
  if (equals != std::string_view::npos) {
    place = {i, equals + 1};
  } else if (option.argument == SlurmArgument::next_word && i + 1 < argv.size()) {
    place = {i + 1, 0};
  } else if (option.argument == SlurmArgument::unknown && i + 2 < argv.size()) {
    const bool takes_next = !is_option(argv[i + 1]) && !is_program(argv[i + 1]);
    place = takes_next ? std::optional(ArgumentPlace{i + 1, 0}) : std::nullopt;
  }
  component.options[option.name] = place ? place->in(argv) : "";
  if (place && option.name == "export") {
    component.export_option = place;
  }
  return place ? place->word : i;
}

SlurmLine::Component parse_component(std::span<const std::string> argv, std::size_t start,
                                     const IsProgram& is_program) {
  SlurmLine::Component component;
  std::size_t i = start;
  for (; i < argv.size() && is_option(argv[i]) && argv[i] != "--"; ++i) {
    i = argv[i].starts_with("--") ? read_long_option(argv, i, is_program, component)
                                  : read_short_options(argv, i, component);
  }
  i += i < argv.size() && argv[i] == "--" ? 1 : 0;
  if (i < argv.size()) {
    component.program = i;
  }
  return component;
}

}  // namespace

SlurmOption find_slurm_option(std::string_view name, bool of_sbatch) {
  if (of_sbatch && name == "wait") {
    return {"wait", SlurmArgument::none};
  }
  SlurmOption found{name, SlurmArgument::unknown};
  for (const auto& [names, argument] : {std::pair(names_with_argument, SlurmArgument::next_word),
                                        std::pair(names_without_argument, SlurmArgument::none)}) {
    for (const std::string_view known : split(names, " ")) {
      if (known == name) {
        return {known, argument};
      }
      if (known.starts_with(name) && found.argument == SlurmArgument::unknown) {
        found = {known, argument};
      }
    }
  }
  return found;
}

SlurmLine parse_slurm_line(std::span<const std::string> argv, const IsProgram& is_program) {
  SlurmLine line;
  for (std::size_t start = 1, end = 1; end <= argv.size(); ++end) {
    if (end == argv.size() || argv[end] == ":") {
      line.components.push_back(parse_component(argv.first(end), start, is_program));
      start = end + 1;
    }
  }
  return line;
}

}  // namespace amca
