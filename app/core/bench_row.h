#pragma once

#include <optional>
#include <string>

#include "core/launch_plan.h"
#include "core/timing.h"

namespace warpscope {

// One configuration and what came of it: a time, or the reason that there is none.
struct BenchRow {
  LaunchPlan plan;
  Source source = Source::measured;
  std::string device;
  std::optional<Timing> timing;
  std::string error;
  std::optional<std::int64_t> steps_taken;

  [[nodiscard]] std::optional<double> steps_per_second() const {
    if (!timing || !steps_taken || timing->median_ms <= 0) return std::nullopt;
    return 1e3 * static_cast<double>(*steps_taken) / timing->median_ms;
  }
};

}  // namespace warpscope
