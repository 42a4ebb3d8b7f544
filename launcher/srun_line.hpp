#pragma once

#include <span>
#include <string>
#include <vector>

namespace amca {

// The list of one --export option: all of the word at `word` from `offset` on.
struct ExportOption {
  std::size_t word;
  std::size_t offset;
};

// The --export options of srun or sbatch in `argv`, and not those of the program that it runs.
struct SlurmLine {
  std::vector<ExportOption> exports{};
  std::vector<std::size_t> components = {1};  // where each part of a heterogeneous job starts
  std::size_t program = 0;                    // the first component's, or argv.size()
};

SlurmLine parse_slurm_line(std::span<const std::string> argv);

// Whether an export list lets the whole environment through.
bool exports_all(std::string_view list);

}  // namespace amca
