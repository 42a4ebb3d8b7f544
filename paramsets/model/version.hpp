#pragma once

#include <compare>
#include <string>
#include <string_view>

#include "paramsets/model/setting.hpp"

namespace amca {

struct Version {
  int major = 0;  // 0 where the version is not known
  int minor = 0;
  int patch = 0;

  [[nodiscard]] constexpr bool is_known() const { return major > 0; }
  [[nodiscard]] std::string text() const;
  auto operator<=>(const Version&) const = default;  // NOLINT(modernize-use-nullptr)
};

// The leading numbers of a text such as "5.0.11rc1".
Version parse_version(std::string_view text);

// An installation, in the upstream numbers that the tables go by. A vendor's own may differ.
struct Release {
  Version ompi{};
  Version prrte{};  // not known where the runtime is ORTE, as it is up to Open MPI 4
};

// The releases from `since` up to but not including `until`, by Open MPI's version or by PRRTE's.
struct Releases {
  Version since{};
  Version until{};  // none where no release has ended it
  Project of = Project::ompi;

  [[nodiscard]] constexpr bool contains(const Version& version) const {
    return version >= since && (!until.is_known() || version < until);
  }

  // A release that is not known is only in the range of all releases.
  [[nodiscard]] constexpr bool contains(const Release& release) const {
    return release.ompi.is_known() ? contains(of == Project::prte ? release.prrte : release.ompi)
                                   : !since.is_known() && !until.is_known();
  }
};

constexpr Releases every_release{};
constexpr Releases with_orte{.until = {5}};
constexpr Releases with_prrte{.since = {5}};

constexpr Releases since_ompi(Version version) { return {.since = version}; }
constexpr Releases until_ompi(Version version) { return {.until = version}; }
constexpr Releases since_prrte(Version version) { return {version, {}, Project::prte}; }

// This takes in ORTE too.
constexpr Releases until_prrte(Version version) { return {{}, version, Project::prte}; }

}  // namespace amca
