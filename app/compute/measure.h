// Decides how many samples make a timing.
#pragma once

#include <functional>
#include <vector>

#include "compute/backend.h"

namespace warpscope {

struct SamplingRule {
  int least_samples = 21;
  int most_samples = 500;
  double good_spread = 0.005;
  double budget_ms = 1500;  // once spent, three samples are enough
};

// Warms up, then samples until the noise is small or the time is up.
Timing measure(Backend& backend, const LaunchPlan& plan, const SamplingRule& rule = {},
               const StopCheck& should_stop = {},
               const std::function<void(const Sample&)>& on_sample = {});

}  // namespace warpscope
