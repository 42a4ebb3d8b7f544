#include "launcher/srun_line.hpp"

#include <algorithm>

#include "paramsets/text.hpp"

namespace amca {
namespace {

// The options of srun and sbatch whose argument may be the next word. All others are one word.
constexpr std::string_view letters_with_argument = "aAbBcCdDeFGiJLmMnNopqrStTwx";
constexpr std::string_view names_with_argument =
    "account acctg-freq array batch bb bbf bcast-exclude begin chdir cluster-constraint clusters "
    "comment constraint container container-id core-spec cores-per-socket cpu-bind cpu_bind "
    "cpu-freq cpus-per-gpu cpus-per-task deadline delay-boot dependency distribution epilog error "
    "exclude export export-file extra extra-node-info gid gpu-bind gpu-freq gpus gpus-per-node "
    "gpus-per-socket gpus-per-task gres gres-flags het-group hint input job-name jobid "
    "kill-on-invalid-dep licenses mail-type mail-user mcs-label mem mem-bind mem-per-cpu "
    "mem-per-gpu mincpus mpi msg-timeout network nodefile nodelist nodes ntasks ntasks-per-core "
    "ntasks-per-gpu ntasks-per-node ntasks-per-socket open-mode output pack-group partition power "
    "prefer priority profile prolog qos relative reservation segment signal slurmd-debug "
    "sockets-per-node switches task-epilog task-prolog tasks-per-node thread-spec threads "
    "threads-per-core time time-min tmp tres-bind tres-per-task uid wait wait-all-nodes wckey wrap";

// These take none, although a longer name that does starts with them.
constexpr std::string_view flags_that_look_abbreviated = "bcast";

bool long_option_takes_next(std::string_view name) {
  return name.find('=') == std::string_view::npos && !has_word(flags_that_look_abbreviated, name) &&
         starts_a_word(names_with_argument, name);
}

// The rest of the word after -I, -k or -K is that option's own argument.
bool short_options_take_next(std::string_view letters, bool srun) {
  const std::size_t at =
      letters.find_first_of(std::string(letters_with_argument) + (srun ? "W" : ""));
  return at == letters.size() - 1 && letters.find_first_of("IkK") > at;
}

}  // namespace

SlurmLine parse_slurm_line(std::span<const std::string> argv) {
  SlurmLine line{.program = argv.size()};
  const bool srun = argv.empty() || !argv.front().ends_with("sbatch");
  bool in_program = false;
  for (std::size_t i = 1; i < argv.size(); ++i) {
    const std::string_view word = argv[i];
    if (word == ":") {
      in_program = false;
      line.components.push_back(i + 1);
    } else if (in_program || word == "--" || word == "-" || !word.starts_with('-')) {
      in_program = true;
      line.program = std::min(line.program, i);
    } else if (word.starts_with("--")) {
      const std::string_view name = word.substr(2, word.find('=') - 2);
      const bool takes_next = long_option_takes_next(word.substr(2)) && (srun || name != "wait");
      i += takes_next ? 1 : 0;
      if (name.size() > 2 && std::string_view("export").starts_with(name) && i < argv.size()) {
        line.exports.push_back({i, takes_next ? 0 : name.size() + 3});
      }
    } else if (short_options_take_next(word.substr(1), srun)) {
      ++i;
    }
  }
  return line;
}

bool exports_all(std::string_view list) {
  return std::ranges::any_of(split(list, ","),
                             [](std::string_view item) { return lower(item) == "all"; });
}

}  // namespace amca
