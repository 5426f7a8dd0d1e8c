// What can be counted from a launch's escape counts.
#pragma once

#include <cstdint>

#include "core/error.h"
#include "core/frame.h"
#include "core/launch_plan.h"

namespace warpscope {

struct FrameStatistics {
  std::int64_t steps = 0;  // the sum of the counts
};

FrameStatistics count_frame(const Frame& frame, const LaunchPlan& plan,
                            const StopCheck& should_stop = {});

}  // namespace warpscope
