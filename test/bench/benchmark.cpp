// amca_benchmark [SECTION] {BIN PROBE}...
//
// Prints the tables of docs/performance.md for each Open MPI, given as its bin folder and its
// rank_probe. A SECTION is one of launch, lookups, cold, scale and job.
#include <fcntl.h>
#include <spdlog/fmt/fmt.h>
#include <unistd.h>

#include <algorithm>
#include <boost/filesystem/operations.hpp>
#include <fstream>

#include "launcher/os/subprocess.hpp"
#include "launcher/output/output.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"
#include "test/bench/stopwatch.hpp"

namespace amca::bench {
namespace {

namespace fs = boost::filesystem;

// A folder in which the real info tools stand beside an mpirun and an srun that do nothing.
class Bench {
 public:
  Bench(std::string bin, std::string probe) : bin_(std::move(bin)), probe_(std::move(probe)) {
    for (const char* folder : {"bin", "etc/amca-param-sets", "work"}) {
      fs::create_directories(root_ / folder);
    }
    for (const char* name : {"mpirun", "srun"}) {
      fs::copy_file(AMCA_BENCH_DIR "/idle_launcher", root_ / "bin" / name);
    }
    for (const char* tool : {"ompi_info", "prte_info", "pmix_info"}) {
      fs::create_symlink(fs::path(bin_) / tool, root_ / "bin" / tool);
    }

    const Command install{
        AMCA_CMAKE, {"cmake", "--install", AMCA_BUILD_DIR, "--prefix", path("amca")}, {}};
    run_all({install}, {});
    fs::copy_file(AMCA_BENCH_DIR "/exec_only", root_ / "exec_only");
    for (const char* program : {"amca/bin/amca", "exec_only", "bin/mpirun", "bin/srun"}) {
      evict(path(program));
    }
    fs::current_path(root_ / "work");
    write("../etc/amca-param-sets/site.conf",
          "# Site\npml = ob1\nbtl = self,sm,tcp\nbtl_tcp_if_include = eth0\n");
    write("../etc/amca-param-sets/tuned.conf",
          "# Tuned\nbtl_tcp_links = 2\nbtl_sm_eager_limit = 8k\nmpi_leave_pinned = 1\n");
    write("wrapper",
          "#!/bin/bash\nexport OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,sm,tcp "
          "OMPI_MCA_btl_tcp_if_include=eth0 "
          "OMPI_MCA_btl_tcp_links=2 OMPI_MCA_btl_sm_eager_limit=8k "
          "OMPI_MCA_mpi_leave_pinned=1\nexec mpirun \"$@\"\n");
    fs::permissions("wrapper", fs::owner_all);
  }
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;
  ~Bench() {
    boost::system::error_code ignored;
    fs::remove_all(root_, ignored);
  }

  void launch() const {
    const std::string idle = path("bin/mpirun");
    std::vector<Subject> subjects = {
        {"launcher alone", command(idle, "-n 2 app")},
        {"static execv-only program", command(path("exec_only"), idle + " -n 2 app")},
        {"bash wrapper", command("./wrapper", "-n 2 app")}};
    const Subject prefix = amca("-am site:tuned mpirun -n 2 app");
    const Subject env = amca("env -am site:tuned");
    print("One kind of launch in each round, so that amca finds the processor's caches cold\n");
    for (const Subject& subject : {prefix, env}) {
      subjects.push_back(subject);
      compare_wrappers(subjects);
      subjects.pop_back();
    }

    subjects.insert(subjects.end(),
                    {prefix,
                     amca("-am site:tuned -n 2 app"),
                     {"as a link named mpirun", command(path("amca/libexec/amca/bin/mpirun"),
                                                        "-n 2 app", {"AMCA_SETS=site:tuned"})},
                     amca("-am site:tuned srun -n 2 app"),
                     amca("exec -am site:tuned -- mpirun -n 2 app"),
                     env,
                     amca("--strict -am ci mpirun -n 2 app")});
    print("\nAll kinds in each round\n");
    compare_wrappers(subjects);
  }

  void lookups() const {
    std::vector<Subject> subjects = {{"ompi_info --all", command(bin_ + "/ompi_info", "--all")}};
    for (const char* words : {"params", "params eager", "params --level 9", "info",
                              "explain -am site:tuned", "check site tuned", "list"}) {
      subjects.push_back(amca(words));
      subjects.push_back(amca(std::string(words) + " --json"));
    }
    compare_with_first(subjects, 25);
  }

  void cold() const {
    Subject first = amca("-am site:tuned mpirun -n 2 app");
    first.before = [&] { fs::remove_all(root_ / ".cache"); };
    first.label = "a launch with a cold cache";
    first.command.environment.added.push_back("AMCA_LAUNCHER=" + bin_ + "/mpirun");
    first.command.argv = {"amca", "--dry-run", "-am", "site:tuned", "-n", "2", "app"};
    compare_with_first(
        {{"ompi_info --all --parsable", command(bin_ + "/ompi_info", "--all --parsable")}, first},
        15);
  }

  void scale() const {
    std::vector<Subject> subjects = {amca("-am site:tuned -n 2 app")};
    for (const int size : {100, 1000, 10000}) {
      const std::string n = std::to_string(size);
      write("good" + n, lines(size, "btl_tcp_latency_eth{} = 1\n"));
      write("typos" + n, lines(size, "btl_tcp_lnks{} = 1\n"));
      write("variables" + n, lines(size, "-x VARIABLE_{}=1\n"));
      fs::create_directory("sets" + n);
      for (int i = 0; i < size / 10; ++i) {
        write(fmt::format("sets{}/set{}.conf", n, i), "# A set\nbtl_tcp_links = 2\n");
      }
    }
    for (const char* kind : {"good", "typos", "variables"}) {
      for (const int size : {100, 1000, 10000}) {
        subjects.push_back(amca(fmt::format("-am {}{} -n 2 app", kind, size)));
      }
    }
    for (const int size : {100, 1000, 10000}) {
      subjects.push_back({fmt::format("amca list, {} sets", size / 10),
                          command(amca_, "list", {fmt::format("AMCA_PATH=sets{}", size)})});
    }
    for (const int size : {50, 500, 5000}) {
      subjects.push_back({fmt::format("a launch with {} more inherited variables", size),
                          command(amca_, "-am site:tuned -n 2 app",
                                  words_of(lines(size, "SOME_VARIABLE_{}=value ")))});
    }
    const std::vector<double> times = time_side_by_side(subjects, 25);
    std::vector<TableRow> rows = {{"WORK", "ms", "PEAK MB"}};
    for (std::size_t i = 0; i < subjects.size(); ++i) {
      rows.push_back({subjects[i].label, fmt::format("{:.2f}", times[i]),
                      fmt::format("{:.1f}", resources_of(subjects[i].command).peak_mb)});
    }
    print(table(rows));
  }

  void job() const {
    const std::string job = bin_ + "/mpirun -n 2 " + probe_;
    compare_with_first({{"mpirun -n 2 hello", command(bin_ + "/mpirun", "-n 2 " + probe_)},
                        {"with --mca pml ob1 --mca btl self,sm",
                         command(amca_, "--mca pml ob1 --mca btl self,sm " + job)},
                        {"with -am single-node", command(amca_, "-am single-node " + job)},
                        {"with -am ci", command(amca_, "-am ci " + job)},
                        {"under amca exec -am ci", command(amca_, "exec -am ci -- " + job)}},
                       11);
  }

 private:
  // How fast a program is mapped depends on how it came into memory, by up to a third. So each is
  // read from disk, as an installed one is.
  static void evict(const std::string& program) {
    const Descriptor file(open(program.c_str(), O_RDONLY | O_CLOEXEC));
    fsync(file.number());
    posix_fadvise(file.number(), 0, 0, POSIX_FADV_DONTNEED);
  }

  struct Resources {
    double peak_mb = 0;
    int page_faults = 0;
  };

  static Resources resources_of(const Command& command) {
    const auto numbers = words_of(output_under({AMCA_BENCH_DIR "/resources"}, command));
    return {std::stod(numbers.at(0)) / 1000, std::stoi(numbers.at(1))};
  }

  static void write(const std::string& file, const std::string& text) {
    std::ofstream(file) << text;
  }

  static std::string lines(int count, std::string_view pattern) {
    std::string text;
    for (int i = 0; i < count; ++i) {
      text += std::string(pattern).replace(pattern.find("{}"), 2, std::to_string(i));
    }
    return text;
  }

  static std::vector<std::string> words_of(const std::string& text) {
    const std::vector<std::string_view> words = split(text, " ");
    return {words.begin(), words.end()};
  }

  static std::string output_under(const std::vector<std::string>& wrapper, Command inner) {
    inner.argv.front() = inner.executable;
    inner.argv.insert(inner.argv.begin(), wrapper.begin(), wrapper.end());
    inner.executable = wrapper.front();
    return run_all({inner}, {}).front().output;
  }

  // The calls that name a file, each of which may be a round trip on a shared file system.
  static std::string file_calls(const Command& inner) {
    output_under({"/usr/bin/strace", "-qq", "-o", "calls", "-e", "trace=%file"}, inner);
    std::ifstream calls("calls");
    int count = 0;
    for (std::string line; std::getline(calls, line);) {
      count += line.find(", \"\",") == std::string::npos ? 1 : 0;
    }
    return count == 0 ? "(needs strace)" : std::to_string(count);
  }

  // The subjects start with the launcher alone, the execv-only program and the bash wrapper.
  static void compare_wrappers(const std::vector<Subject>& subjects) {
    const std::vector<double> times = time_side_by_side(subjects, 2500);
    std::vector<TableRow> rows = {
        {"WRAPPER", "WHOLE ms", "ADDED ms", "x EXECV", "x BASH", "FILE CALLS", "FAULTS"}};
    for (std::size_t i = 0; i < subjects.size(); ++i) {
      // `amca env` starts no launcher, so all of its time counts.
      const double added = times[i] - (subjects[i].label.starts_with("amca env") ? 0 : times[0]);
      rows.push_back(
          {subjects[i].label, fmt::format("{:.3f}", times[i]), fmt::format("{:.3f}", added),
           fmt::format("{:.2f}", added / (times[1] - times[0])),
           fmt::format("{:.2f}", added / (times[2] - times[0])), file_calls(subjects[i].command),
           std::to_string(resources_of(subjects[i].command).page_faults)});
    }
    print(table(rows));
  }

  static void compare_with_first(const std::vector<Subject>& subjects, int rounds) {
    const std::vector<double> times = time_side_by_side(subjects, rounds);
    std::vector<TableRow> rows = {{"COMMAND", "ms", "x FASTER"}};
    for (std::size_t i = 0; i < subjects.size(); ++i) {
      rows.push_back({subjects[i].label, fmt::format("{:.2f}", times[i]),
                      fmt::format("{:.2f}", times[0] / times[i])});
    }
    print(table(rows));
  }

  [[nodiscard]] std::string path(const char* name) const { return (root_ / name).string(); }

  // In an environment the size of a login shell's.
  [[nodiscard]] Command command(const std::string& program, const std::string& arguments,
                                const std::vector<std::string>& more = {}) const {
    Command result{program,
                   words_of(program + " " + arguments),
                   {words_of(lines(40, "LOGIN_VARIABLE_{}=/some/value "))}};
    std::vector<std::string>& variables = result.environment.added;
    variables.insert(variables.end(),
                     {"PATH=" + path("bin") + ":/usr/bin:/bin", "HOME=" + root_.string(),
                      "SYSCONFDIR=" + path("etc"), "OMPI_ALLOW_RUN_AS_ROOT=1",
                      "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1"});
    variables.insert(variables.end(), more.begin(), more.end());
    return result;
  }

  [[nodiscard]] Subject amca(const std::string& arguments) const {
    return {"amca " + arguments, command(amca_, arguments)};
  }

  std::string bin_;
  std::string probe_;
  fs::path root_ = fs::temp_directory_path() / fs::unique_path("amca-bench-%%%%%%");
  std::string amca_ = path("amca/bin/amca");
};

void run(std::vector<std::string> words) {
  const std::string only = words.size() % 2 == 1 ? words.front() : "";
  for (std::size_t i = words.size() % 2; i < words.size(); i += 2) {
    const Bench bench(words[i], words[i + 1]);
    for (const auto& [name, section] : {std::pair{"launch", &Bench::launch},
                                        {"lookups", &Bench::lookups},
                                        {"cold", &Bench::cold},
                                        {"scale", &Bench::scale},
                                        {"job", &Bench::job}}) {
      if (only.empty() || only == name) {
        print(fmt::format("\n== {}: {}\n", words[i], name));
        (bench.*section)();
      }
    }
  }
}

}  // namespace
}  // namespace amca::bench

int main(int argc, char** argv) {
  try {
    amca::bench::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "amca_benchmark: %s\n", error.what()));
    return 1;
  }
}
