#pragma once

#include <string_view>
#include <vector>

#include "paramsets/catalog/catalog.hpp"

namespace amca {

// The project that has `name` although no info tool need list it. Without a project, any.
std::optional<Project> unlisted_project(std::optional<Project> project, std::string_view name,
                                        const Release& release);

// The project that has `name`, listed or not.
std::optional<Project> known_project(std::optional<Project> project, std::string_view name,
                                     const Catalog& catalog);

std::vector<std::string_view> unlisted_names(const Release& release);

// Whether a name, as written or as renamed, is real in some other release but not in this one.
bool is_of_another_release(std::string_view written, std::string_view name, const Release& release);

}  // namespace amca
