#pragma once

#include <optional>
#include <string>

#include "analysis/counters.h"
#include "base/source.h"
#include "gpu/bottleneck.h"

namespace warpscope {

// What a report says of one finished launch.
struct LaunchRecord {
  std::string kernel;  // its name as written
  Dim3 grid;
  Dim3 block;
  double milliseconds = 0;
  Source time_source = Source::modelled;
  std::optional<LaunchCounters> counters;  // only the simulator counts
  bool may_overlap = false;                // nothing orders it against some work of another stream
  Bottleneck bottleneck = Bottleneck::launch;  // of a modelled time
};

}  // namespace warpscope
