// amca-verify, which `amca verify` becomes.
#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "launcher/commands/commands.hpp"
#include "launcher/measure/measuring_options.hpp"
#include "launcher/measure/rank_job.hpp"
#include "launcher/measure/report_reader.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/output.hpp"
#include "launcher/verify/verdict.hpp"
#include "paramsets/text/text.hpp"

namespace amca::verify {
namespace {

constexpr std::string_view help = R"(Usage: amca verify [OPTIONS] [mpirun|srun ARGS...]

Runs a small MPI program in place of the job's own, and shows what every rank really has and uses:
settings, transports, interfaces and CPUs. Without a launch line, it runs two ranks on this host.
Exits with 1 on any finding.

  amca verify -am site mpirun -H h1,h2
  amca verify -am site --timeout 20s srun -N 64 ./app
)";

using Clock = std::chrono::steady_clock;

// Without --timeout a job of any size may take its time, as long as its ranks keep reporting.
constexpr Seconds longest_silence{60};

// A rank has given up, and mpirun may never notice.
constexpr Seconds longest_silence_after_error{3};

JobEnding run_job(const Command& command, Seconds timeout, Observations& seen) {
  Clock::time_point last_report = Clock::now();
  ReportReader reader([&](const nlohmann::json& report) {
    seen.add(report);
    last_report = Clock::now();
  });
  const auto has_hung = [&] {
    const Seconds silence = Clock::now() - last_report;
    return (timeout == Seconds::zero() && silence > longest_silence) ||
           (!seen.errors.empty() && silence > longest_silence_after_error);
  };
  const auto read = [&](std::string_view piece) { reader.read(piece); };
  JobResult result =
      Runner().run(command, {.timeout = timeout, .on_output = read, .has_hung = has_hung});
  reader.read("\n");
  result.output = reader.other_output();
  return {std::move(result), rank_program(), reader.damaged_reports()};
}

// Open MPI and UCX quote the values that they dislike.
void show_what_the_job_said(std::string output, const Questions& questions) {
  for (const auto& [name, value] : questions.secrets) {
    constexpr std::size_t shortest_secret = 3;
    if (value.size() >= shortest_secret) {
      boost::replace_all(output, value, secret_reference(name));
    }
  }
  constexpr std::size_t most_lines = 20;
  Names lines;
  for (const std::string_view line : split_lines(output)) {
    if (line.find_first_not_of("- ") != std::string_view::npos && lines.size() < most_lines) {
      lines.push_back("\n  | " + printable(line));
    }
  }
  if (!lines.empty()) {
    log_message(Severity::error, "the job's own output began:" + join(lines, ""));
  }
}

// Inside an allocation, mpirun would refuse this host if it is not among the job's.
void leave_allocation(Command& command) {
  std::erase_if(command.environment.inherited, [](std::string_view entry) {
    return entry.starts_with("SLURM_JOBID=") || entry.starts_with("SLURM_JOB_ID=");
  });
}

int verify_command(Words words, const Environment& environment) {
  bool json = false;
  TimeLimit timeout;
  po::options_description own;
  own.add_options()("timeout", po::value(&timeout)->value_name("TIME"),
                    "for the job: 90, 90s, 5m (default: 60s without a report)");
  add_json_option(own, json);
  auto options = parse_options(words, {help, Operands::launch}, own, environment);
  if (!options) {
    return 0;
  }
  const bool has_line = !options->rest.empty();
  const Request request = rank_job_request(std::move(*options));
  const Installation installation = installation_for(request, environment);
  const LaunchPlan plan = plan_launch(request, installation, environment);
  Observations seen;
  if (json && is_refused(plan.diagnostics, request.options)) {
    print(report_json({.findings = plan.diagnostics}, seen));
    return exit_refused;
  }
  if (!json && !report_and_decide(plan.diagnostics, request.options)) {
    return exit_refused;
  }

  const Questions questions = questions_for(plan, environment);
  Command command =
      rank_job_command(request, plan, installation, environment, "verify", rank_request(questions));
  if (!has_line && request.dialect == Dialect::mpirun) {
    leave_allocation(command);
  }
  const JobEnding job = run_job(command, timeout.seconds, seen);
  Verdict verdict = judge(questions, installation.catalog, seen, job);
  if (!json) {
    print(report_text(verdict, seen));
  }
  std::ranges::copy(plan.diagnostics, std::back_inserter(verdict.findings));
  if (json) {
    print(report_json(verdict, seen));
  }
  if (Runner::interruption() != 0) {
    return 128 + Runner::interruption();
  }
  if (!went_well(job, seen)) {
    show_what_the_job_said(job.result.output, questions);
  }
  return any_at_least(verdict.findings, Severity::warning) ? 1 : 0;
}

}  // namespace
}  // namespace amca::verify

int main(int argc, char** argv) {
  return amca::run_program(amca::verify::verify_command, argc, argv);
}
