#include "launcher/sources/srun_step.hpp"

#include <algorithm>

#include "launcher/os/programs.hpp"
#include "launcher/sources/export_list.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view shells = "bash csh dash fish ksh sh tcsh zsh";
constexpr std::string_view daemons = "orted prted hydra_pmi_proxy hydra_bstrap_proxy pmi_proxy";

// Where Slurm looks without SLURM_CONF; the last is the copy of a cluster without a shared one.
constexpr std::string_view usual_configurations =
    "/etc/slurm/slurm.conf /etc/slurm-llnl/slurm.conf /run/slurm/conf/slurm.conf";

// A site may start the daemon through a script of any name, but its arguments stay the same.
bool starts_daemons(std::span<const std::string> program) {
  const auto names_its_start = [](const std::string& option, const std::string& name) {
    return has_word("-mca --mca --prtemca", option) && has_word("ess ess_base_vpid", name);
  };
  return has_word(daemons, base_name(program.front())) ||
         std::ranges::adjacent_find(program, names_its_start) != program.end();
}

bool is_operand(const std::string& word) { return !word.starts_with('-'); }

// Nothing where the file does not settle it.
std::optional<std::string> default_plugin_in(std::string_view configuration) {
  std::optional<std::string> plugin;
  bool includes_more = false;
  for (const std::string_view line : split_lines(configuration)) {
    const std::string start = lower(trim_left(line).substr(0, std::size("mpidefault") - 1));
    includes_more |= start.starts_with("include");
    if (const auto words = start == "mpidefault" ? split(line.substr(0, line.find('#')), " \t=\"")
                                                 : std::vector<std::string_view>();
        words.size() > 1) {
      plugin = lower(words[1]);
    }
  }
  return plugin || includes_more ? plugin : "none";
}

std::optional<std::string> default_plugin(const Environment& environment) {
  const auto named = environment.find("SLURM_CONF");
  for (const std::string_view path :
       named ? std::vector{*named} : split(usual_configurations, " ")) {
    if (const auto text = read_text_file_if_readable(std::string(path))) {
      return default_plugin_in(*text);
    }
  }
  return std::nullopt;
}

}  // namespace

SrunStep kind_of_step(const std::vector<std::string>& argv, const Environment& environment) {
  const SlurmLine::Component step = parse_srun_line(argv, environment).components.front();
  const auto program = std::span(argv).subspan(step.program.value_or(argv.size()));
  if (program.empty() || starts_daemons(program) || step.options.contains("external-launcher")) {
    return SrunStep::not_a_launch;
  }
  const auto option = step.options.find("mpi");
  const auto asked =
      option != step.options.end() ? option->second : environment.find("SLURM_MPI_TYPE");
  const bool asked_for_mpi = asked && asked != "none";
  // A shell that is given a plugin and something to run may well start the ranks.
  if (step.options.contains("pty") && has_word(shells, base_name(program.front())) &&
      !(asked_for_mpi && std::ranges::any_of(program.subspan(1), is_operand))) {
    return SrunStep::not_a_launch;
  }
  if (asked_for_mpi) {
    return SrunStep::mpi;
  }
  return asked || default_plugin(environment) == "none" ? SrunStep::without_mpi
                                                        : SrunStep::maybe_mpi;
}

// Going on from the link's own place ends every chain of wrappers that each call the next srun.
std::string srun_behind_link(const Environment& environment) {
  bool past_link = false;
  auto srun = find_program("srun", environment, [&](const Program& program) {
    past_link |= is_this_program(program);
    return past_link && !is_this_program(program);
  });
  srun = srun ? srun : find_program("srun", environment, std::not_fn(is_this_program));
  if (!srun) {
    fail_to_find("srun", environment);
  }
  return srun->path;
}

}  // namespace amca
