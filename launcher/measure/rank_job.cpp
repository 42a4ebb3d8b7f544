#include "launcher/measure/rank_job.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <boost/filesystem.hpp>
#include <iterator>

#include "launcher/command_line/app_file.hpp"
#include "launcher/measure/report_lines.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/sources/export_list.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using WordList = std::vector<std::string>;

// These would take the ranks' reports away, overwrite the files of the user's real job, or look for
// the rank program in the current directory.
constexpr std::string_view mpirun_options_to_drop =
    "merge-stderr-to-stdout output output-directory output-filename preload-binary s report-pid "
    "report-uri xml "
    "xml-file xterm";

// A host without the development package has only the numbered name, such as libmpi.so.40.
std::string library_of(const Installation& installation) {
  for (const ProjectInfo& project : installation.catalog.projects()) {
    boost::system::error_code unreadable;
    for (const auto& file : fs::directory_iterator(project.path("libdir"), unreadable)) {
      if (file.path().stem() == "libmpi.so") {
        return file.path().string();
      }
    }
  }
  return "libmpi.so.40";
}

// Where a host lacks the program, Open MPI 5's mpirun often crashes or hangs without naming it. So
// a shell looks first, and gives its report time to arrive.
WordList checked_by_shell(const WordList& program) {
  const nlohmann::json report = {
      {"kind", "error"},
      {"host", "%s"},
      {"message", "amca-rank is missing; install amca under the same path on every host"}};
  WordList words = {"/bin/sh", "-c",
                    R"(test -x "$0" && exec "$0" "$@"; printf ')" +
                        report_lines::encode("0", report.dump()) +
                        R"sh(' "$(uname -n)" >&2; sleep 1; exit 127)sh"};
  words.insert(words.end(), program.begin(), program.end());
  return words;
}

// The app file with other programs, in memory that only this user can read, until amca ends.
std::string private_copy(const std::string& app_file, const WordList& program,
                         const Release& release) {
  const std::string original = read_text_file(app_file);
  std::string text;
  for (const std::string_view line : split_lines(original)) {
    const std::vector<std::string_view> views = split(trim(line), " ");
    if (views.empty() || views.front().starts_with('#') || views.front().starts_with("//")) {
      continue;
    }
    WordList words(views.begin(), views.end());
    MpirunLine parsed;
    parse_app_context(words, release, {}, parsed);
    words.resize(words.size() - parsed.contexts.front().program.size());
    text += join(words, " ") + " " + join(program, " ") + "\n";
  }
  const int copy = memfd_create("app file", MFD_CLOEXEC);
  if (copy < 0 || write(copy, text.data(), text.size()) < std::ssize(text)) {
    throw Failure("cannot copy the app file " + quote(app_file));
  }
  return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(copy);
}

WordList with_program_under_mpirun(const WordList& argv, const WordList& program,
                                   const Release& release) {
  MpirunLine line = parse_mpirun_line(std::span(argv).subspan(1), release, Source::launcher_option);
  read_app_file(line, release);
  if (line.find(Role::app_file) != nullptr) {
    throw Failure("an app file cannot stand beside other app contexts here; move them into it");
  }
  const auto drop_options = [](AppContext& context) {
    std::erase_if(context.options, [](const MpirunOption& option) {
      return !option.name.empty() && has_word(mpirun_options_to_drop, option.name);
    });
  };
  // The variables of a private app file must stay off the command line.
  if (line.keeps_app_file && line.as_typed) {
    drop_options(*line.as_typed);
    line.as_typed->program.clear();
    MpirunOption& app =
        *std::ranges::find(line.as_typed->options, Role::app_file, &MpirunOption::role);
    app.words = {"--app", private_copy(app.argument(), program, release)};
  } else {
    line.as_typed.reset();
    for (AppContext& context : line.contexts) {
      drop_options(context);
      context.program = checked_by_shell(program);
    }
  }
  WordList words = line.words();
  words.insert(words.begin(), argv.front());
  return words;
}

WordList with_program_under_srun(const WordList& argv, const WordList& program,
                                 const Environment& environment) {
  WordList words;
  for (auto start = argv.begin(); start != argv.end();) {
    // The ":" before a later component stands where the launcher's name does in the first.
    const auto end = std::find(start + 1, argv.end(), ":");
    const std::span component(start, end);
    const auto options = component.first(parse_srun_line({start, end}, environment)
                                             .components.front()
                                             .program.value_or(component.size()));
    std::ranges::copy_if(options, std::back_inserter(words), [](const std::string& word) {
      return word != "--multi-prog" && word != "--pty";
    });
    // The last of each counts, also over SLURM_STDERRMODE and its like.
    words.insert(words.end(), {"--output=all", "--error=all"});
    words.insert(words.end(), program.begin(), program.end());
    start = end;
  }
  return words;
}

}  // namespace

std::string rank_program() {
  return (own_folder().parent_path() / AMCA_RANK_FOLDER / "amca-rank").string();
}

Request rank_job_request(Options options) {
  if (options.rest.empty()) {
    options.rest = {options.launcher_or_mpirun(), "-n", "2"};
    if (base_name(options.rest.front()) != "srun") {
      options.rest.insert(options.rest.end(), {"-H", "localhost:2"});
    }
  }
  options.after_dashes = false;
  const std::string& first = options.rest.front();
  if (!first.starts_with('-') && !is_launcher_name(first)) {
    throw Failure(quote(first) + " is not a launcher; give the job's mpirun or srun line");
  }
  return launch_request(std::move(options));
}

Command rank_job_command(const Request& request, const LaunchPlan& plan,
                         const Installation& installation, const Environment& environment,
                         const std::string& mode, const nlohmann::json& task) {
  if (installation.kind == LauncherKind::other_mpi) {
    throw Failure(why_unknown(installation, Project::ompi));
  }
  const WordList program = {rank_program(), mode, library_of(installation),
                            task.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace)};
  if (!file_status(program.front())) {
    throw Failure("amca's installation lacks " + quote(program.front()));
  }
  Command command = plan.command;
  command.argv =
      request.dialect == Dialect::srun
          ? with_program_under_srun(command.argv, program, environment)
          : with_program_under_mpirun(command.argv, program, installation.catalog.release());
  if (const auto limit = exceeded_exec_limit(command)) {
    throw Failure(*limit);
  }
  return command;
}

}  // namespace amca
