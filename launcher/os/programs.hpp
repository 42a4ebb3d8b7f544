#pragma once

#include <functional>
#include <optional>
#include <string>

#include "launcher/os/environment.hpp"
#include "paramsets/text/file.hpp"

namespace amca {

struct Program {
  std::string path;
  FileStatus status;
};

// Finds `name` as a shell does, passing over the programs that `accept` refuses.
std::optional<Program> find_program(const std::string& name, const Environment& environment,
                                    const std::function<bool(const Program&)>& accept = {});

// Throws the Failure for a program that find_program() did not find.
[[noreturn]] void fail_to_find(const std::string& name, const Environment& environment);

// Whether `program` is the running executable, under any name.
bool is_this_program(const Program& program);

// The folder that the running executable really is in.
fs::path own_folder();

}  // namespace amca
