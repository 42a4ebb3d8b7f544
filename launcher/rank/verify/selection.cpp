#include "launcher/rank/verify/selection.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <mutex>
#include <string_view>
#include <system_error>
#include <thread>

namespace amca::rank {
namespace {

constexpr std::string_view question = "amca: what has been selected?\n";

// Every component starts with these fields (mca_base_component_t), unchanged since Open MPI 2.
struct ComponentHeader {
  std::array<int, 3> mca_version;
  std::array<char, 16> project;
  std::array<int, 3> project_version;
  std::array<char, 32> framework;
  std::array<int, 3> framework_version;
  std::array<char, 64> name;
};

std::string name_of(const ComponentHeader* component) {
  return component == nullptr ? "" : component->name.data();
}

// The word that follows `phrase` in `line`, or nothing.
std::string word_after(std::string_view phrase, std::string_view line) {
  const std::size_t at = line.find(phrase);
  const std::size_t start =
      at == std::string_view::npos ? at : line.find_first_not_of(' ', at + phrase.size());
  return start == std::string_view::npos
             ? ""
             : std::string(line.substr(start, line.find_first_of(" ,\n", start) - start));
}

bool is_from_raised_parameters(std::string_view line) {
  constexpr std::array marks = {"mca: base: ", "mca:base:", "mca: bml: ",          "] btl:",
                                "] coll:",     " select: ", "disqualifying myself"};
  return std::ranges::any_of(
      marks, [&](const char* mark) { return line.find(mark) != std::string_view::npos; });
}

// Open MPI writes into a pipe, and a thread reads from it.
struct Log {
  std::array<int, 2> pipe{};
  std::promise<Selection> answer;  // to the latest question
  std::mutex answer_mutex;
};

Log opal_log;

void note_choice(std::string_view line, std::string& communicator, Selection& selection) {
  if (line.ends_with("returned success\n")) {
    selection.btls.insert(word_after("init of component", line));
  } else if (line.find(" btl for send to ") != std::string_view::npos) {
    // "mca: bml: Using tcp btl for send to [[JOB,1],RANK] on node HOST"
    const long peer = std::strtol(word_after("],", line).c_str(), nullptr, 10);
    selection.btls_by_peer[static_cast<int>(peer)].insert(word_after("Using", line));
  } else if (const std::string name = word_after("new communicator:", line); !name.empty()) {
    communicator = name;
  } else if (communicator == "MPI_COMM_WORLD" && line.ends_with("Enabled\n")) {
    selection.collectives.insert(selection.collectives.begin(), word_after("selecting", line));
  }
}

// Open MPI's errors come through the same log, often just before it aborts, so they are passed on
// as they arrive.
void read_log() {
  std::FILE* lines = fdopen(opal_log.pipe[0], "r");
  Selection selection;
  std::string communicator;
  for (std::array<char, 4096> line{}; std::fgets(line.data(), line.size(), lines) != nullptr;) {
    if (std::string_view(line.data()).ends_with(question)) {
      const std::scoped_lock lock(opal_log.answer_mutex);
      opal_log.answer.set_value(selection);
    } else if (is_from_raised_parameters(line.data())) {
      note_choice(line.data(), communicator, selection);
    } else {
      static_cast<void>(std::fputs(line.data(), stderr));
    }
  }
}

// The question goes through the pipe, so the answer covers all that was logged before it.
Selection ask_log() {
  std::unique_lock lock(opal_log.answer_mutex);
  opal_log.answer = {};
  std::future<Selection> answer = opal_log.answer.get_future();
  lock.unlock();
  if (write(opal_log.pipe[1], question.data(), question.size()) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to a pipe");
  }
  return answer.get();
}

}  // namespace

void watch_selection() {
  if (pipe2(opal_log.pipe.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
  setenv("OPAL_OUTPUT_STDERR_FD", std::to_string(opal_log.pipe[1]).c_str(), 1);
  for (const char* name : raised_parameters) {
    setenv(("OMPI_MCA_" + std::string(name)).c_str(), "10", 1);
  }
  std::thread(read_log).detach();
}

Selection selection_so_far(const Library& library) {
  Selection selection = ask_log();
  selection.pml = name_of(library.find("mca_pml_base_selected_component"));
  const ComponentHeader* const* mtl = library.find("ompi_mtl_base_selected_component");
  if (selection.pml == "cm" && mtl != nullptr) {
    selection.mtl = name_of(*mtl);
  }
  return selection;
}

}  // namespace amca::rank
