// Predicts a launch by running its blocks on a model of the GPU's SMs.
#pragma once

#include "base/error.h"
#include "julia/frame.h"
#include "julia/schedule.h"

namespace warpscope {

// Why the launch cannot be modelled; empty if it can.
Message cannot_model_reason(const LaunchPlan& plan);

// The instructions that each warp issues, block by block. The mapping must be fixed.
std::vector<float> warp_costs(const Frame& frame, const LaunchPlan& plan, const GpuSpec& gpu,
                              const StopCheck& should_stop);
// How many cycles each of those takes in a warp that has a scheduler to itself.
double lone_cycles_per_slot(const LaunchPlan& plan, const GpuSpec& gpu);

// `frame` holds the counts of at least the pixels that the plan covers.
Schedule model_schedule(const Frame& frame, const LaunchPlan& plan, const GpuSpec& gpu,
                        const StopCheck& should_stop = {});
// The time that two CUDA events around the launch would measure.
double model_time_ms(const Frame& frame, const LaunchPlan& plan, const GpuSpec& gpu,
                     const StopCheck& should_stop = {});

}  // namespace warpscope
