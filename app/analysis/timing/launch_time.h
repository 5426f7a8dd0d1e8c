// Predicts how long a launch takes on a GPU, when it is repeated. docs/time-model.md explains it.
#pragma once

#include "analysis/counters.h"
#include "analysis/timing/block_sampler.h"
#include "gpu/bottleneck.h"

namespace warpscope {

struct LaunchTime {
  double milliseconds = 0;  // as two CUDA events around it would measure; always above zero
  Bottleneck bottleneck = Bottleneck::launch;
  double gpu_share = 0;  // how much of the GPU it keeps from the kernels of other streams
};

// `counters` are those of all the blocks that ran.
LaunchTime model_launch_time(const LaunchProfile& profile, const Counters& counters,
                             const GpuSpec& gpu, const Calibration& speeds);

}  // namespace warpscope
