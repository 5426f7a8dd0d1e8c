// What a whole launch asks of the memory beyond the L2 cache, when it runs again and again.
#pragma once

#include "analysis/timing/block_sampler.h"

namespace warpscope {

struct MemoryTraffic {
  double dram_seconds = 0;
  double dram_share = 0;  // of the loads that miss the L1 cache
  double host_seconds = 0;
  double host_share = 0;
  double atomic_cycles = 0;  // of the longest row of atomics that have to take turns
};

// `blocks_per_sample` is how many blocks each of the profile's samples stands for.
MemoryTraffic memory_traffic_of(const LaunchProfile& profile, double blocks_per_sample,
                                const GpuSpec& gpu, const Calibration& speeds);

}  // namespace warpscope
