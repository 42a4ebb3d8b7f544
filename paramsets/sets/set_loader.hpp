#pragma once

#include <set>
#include <vector>

#include "paramsets/model/diagnostic.hpp"
#include "paramsets/model/version.hpp"
#include "paramsets/sets/caller.hpp"
#include "paramsets/sets/directives.hpp"
#include "paramsets/sets/search.hpp"

namespace amca {

// Reads sets with their includes. Ask for the highest-ranked sets first: a set that is reached by
// several routes is read once, and takes the highest of its places.
class SetLoader {
 public:
  SetLoader(SearchPath folders, Version version, Caller caller, bool allow_missing,
            Diagnostics& diagnostics);

  // The settings of `lists`, lowest rank first. A later list beats an earlier one.
  std::vector<Setting> load(const std::vector<SetList>& lists, Source source);

  [[nodiscard]] const std::set<FileId>& files_read() const { return read_; }
  [[nodiscard]] bool read_a_pipe() const { return read_a_pipe_; }
  [[nodiscard]] bool over_a_limit() const { return stopped_; }

 private:
  void load_lists(const std::vector<SetList>& lists, Source source);
  void load_set(const std::string& name, const SetList& list, Source source);
  void load_text(const FoundSet& set, const Origin& asked_at, Source source);
  void warn_if_hiding(const std::string& name, const FoundSet& found, const Origin& asked_at);
  [[nodiscard]] SearchPath folders_for(const SetList& list) const;
  void stop_at_limits(const Origin& asked_at);

  SearchPath folders_;
  Version version_;
  Caller caller_;
  bool allow_missing_;
  Diagnostics& diagnostics_;

  std::vector<std::vector<Setting>> highest_first_;  // the settings of each set
  std::vector<const FoundSet*> including_;
  std::set<FileId> read_;
  std::size_t names_ = 0;
  std::size_t missing_ = 0;
  std::size_t bytes_ = 0;
  std::size_t settings_ = 0;
  bool read_a_pipe_ = false;
  bool stopped_ = false;
};

}  // namespace amca
