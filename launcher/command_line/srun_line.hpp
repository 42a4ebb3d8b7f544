#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace amca {

// An option's argument: all of the word at `word` from `offset` on.
struct ArgumentPlace {
  std::size_t word;
  std::size_t offset;

  [[nodiscard]] std::string_view in(std::span<const std::string> argv) const {
    return std::string_view(argv[word]).substr(offset);
  }
};

// The options of srun or sbatch in `argv`, and not those of the program that it runs.
struct SlurmLine {
  // One part of a heterogeneous job, or else the whole job.
  struct Component {
    std::optional<ArgumentPlace> export_option{};  // the last one, which is the one that counts
    std::optional<std::size_t> program{};
    // The long options by their full names, and -c, -N, -n and -w, with their arguments.
    std::map<std::string_view, std::string_view> options{};
  };

  std::vector<Component> components;
};

using IsProgram = std::function<bool(const std::string& word)>;

// A plugin's option is in no table, so the word after it is taken for its argument unless
// `is_program` says otherwise.
SlurmLine parse_slurm_line(std::span<const std::string> argv, const IsProgram& is_program);

enum class SlurmArgument : std::uint8_t {
  next_word,  // unless it is attached with =
  none,       // or an optional one, which must be attached
  unknown,
};

struct SlurmOption {
  std::string_view name;
  SlurmArgument argument;
};

// Takes the option's name without its dashes, or any abbreviation.
SlurmOption find_slurm_option(std::string_view name, bool of_sbatch);

}  // namespace amca
