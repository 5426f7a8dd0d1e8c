// Something that can run a launch. Requests are plain values; one thread calls at a time.
#pragma once

#include <memory>
#include <string>

#include "core/error.h"
#include "core/frame.h"
#include "core/launch_plan.h"
#include "core/recording.h"
#include "core/timing.h"

namespace warpscope {

struct Rendering {
  std::shared_ptr<const Frame> frame;
  Sample kernel;
  // Steps that are part of the counts, but were never computed. Empty if nobody counted them.
  std::optional<std::int64_t> skipped_steps = 0;

  [[nodiscard]] std::optional<std::int64_t> steps_taken(std::int64_t sum_of_counts) const {
    return skipped_steps ? std::optional(sum_of_counts - *skipped_steps) : std::nullopt;
  }
};

class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual std::string device_name() const = 0;
  // Null for a CPU.
  [[nodiscard]] virtual const GpuSpec* gpu() const = 0;

  virtual Rendering render(const LaunchPlan& plan, bool smooth, const StopCheck& should_stop) = 0;
  // Times one launch that writes counts only, so that colouring never changes a timing.
  virtual Sample time(const LaunchPlan& plan, const StopCheck& should_stop) = 0;
  // Runs an instrumented launch. Empty if the device has no blocks to follow.
  virtual std::optional<Schedule> trace(const LaunchPlan& /*plan*/,
                                        const StopCheck& /*should_stop*/) {
    return std::nullopt;
  }
  // Empty for a CPU.
  virtual std::optional<Ceilings> measure_ceilings() { return std::nullopt; }
};

}  // namespace warpscope
