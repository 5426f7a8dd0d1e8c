#include "core/frame_statistics.h"

#include "kernels/julia/job.cuh"

namespace warpscope {

FrameStatistics count_frame(const Frame& frame, const LaunchPlan& plan,
                            const StopCheck& should_stop) {
  FrameStatistics statistics;
  for (const Region& band : frame.bands(plan.block.y)) {
    throw_if_stopped(should_stop);
    for (const std::uint32_t count : frame.read_counts(band)) {
      if (count != unwritten) statistics.steps += count;
    }
  }
  return statistics;
}

}  // namespace warpscope
