#include "launcher/verify/verdict.hpp"

#include <algorithm>

#include "launcher/verify/hosts.hpp"
#include "launcher/verify/unlike_hosts.hpp"

namespace amca::verify {

Verdict judge(const Questions& questions, const Catalog& catalog, const Observations& seen,
              const JobEnding& job) {
  Verdict verdict{.links = links_of(seen)};
  Diagnostics& findings = verdict.findings;
  const bool ended_well = went_well(job, seen);
  const Evidence evidence{
      questions, catalog, seen, seen.groups(), {verdict.links, ended_well}, seen.is_complete()};
  if (!ended_well) {
    explain_failure(job, seen, findings);
  }
  check_versions(evidence, findings);
  if (!ended_well || evidence.traffic.over_tcp) {
    check_interfaces(evidence, findings);
  }
  check_links(verdict.links, seen, findings);
  check_cores(seen, findings);

  verdict.settings = check_settings(evidence, findings);
  compare_unasked_settings(evidence, verdict.settings, findings);
  compare_files(evidence, verdict.settings, findings);
  std::ranges::stable_sort(findings, std::greater(), &Diagnostic::severity);
  return verdict;
}

}  // namespace amca::verify
