#include "launcher/installation/tool_folders.hpp"

#include <boost/filesystem/operations.hpp>

#include "launcher/os/programs.hpp"

namespace amca {

// Debian's mpirun is a chain of links, and a site's may be a script beside the tools.
fs::path tools_folder(const fs::path& launcher) {
  boost::system::error_code error;
  const fs::path real = fs::canonical(launcher, error).parent_path();
  return !error && file_status(real / "ompi_info") ? real : launcher.parent_path();
}

fs::path external_prrte_folder(const std::string& ompi_report, const Environment& environment) {
  if (const fs::path named = environment.get("OMPI_PRTERUN"); !named.empty()) {
    return named.parent_path();
  }
  if (const fs::path prefix = environment.get("PRTE_PREFIX"); !prefix.empty()) {
    return prefix / "bin";
  }
  constexpr std::string_view option = "--with-prrte=";
  if (const std::size_t at = ompi_report.find(std::string(option) + "/"); at != std::string::npos) {
    const std::size_t start = at + option.size();
    return fs::path(ompi_report.substr(start, ompi_report.find_first_of("'\"\n", start) - start)) /
           "bin";
  }
  return fs::path(prterun_on_path(environment)).parent_path();
}

std::string prterun_on_path(const Environment& environment) {
  const auto program = find_program("prterun", environment);
  return program ? full_path(program->path).string() : "";
}

}  // namespace amca
