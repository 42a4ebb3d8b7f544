#pragma once

#include <vector>

#include "launcher/measure/measuring_options.hpp"
#include "launcher/tune/tuned_collectives.hpp"

namespace amca::tune {

// Those whose rules can be limited to the sizes that were measured.
std::vector<const TunedCollective*> usual_collectives();

struct CollectiveList {
  std::vector<const TunedCollective*> chosen = usual_collectives();
};

struct MessageSize {
  Bytes bytes = Bytes{1} << 20;
};

struct TuneOptions {
  fs::path save;
  CollectiveList collectives;
  MessageSize max_size;
  bool same_types = false;
  Seed seed;
  TimeLimit timeout;
  TimeLimit budget;
  bool json = false;
};

po::options_description describe(TuneOptions& options);

void validate(boost::any& stored, const std::vector<std::string>& words, CollectiveList* /*type*/,
              int /*overload*/);
void validate(boost::any& stored, const std::vector<std::string>& words, MessageSize* /*type*/,
              int /*overload*/);

}  // namespace amca::tune
