// Runs labs in the simulator. Each function throws an InputError for code that it cannot run.
#pragma once

#include "base/error.h"
#include "labs/lab_code.h"

namespace warpscope {

// Runs the variant with its smaller sizes and with all checks. The first bug that they find is the
// result's error.
LabResult simulate_lab(const LabPlan& plan, const LabCode& code, const GpuSpec& gpu,
                       const StopCheck& should_stop);

// Follows the first block of the real launch.
std::shared_ptr<const LabObservation> observe_lab(const LabPlan& plan, const LabCode& code,
                                                  const GpuSpec& gpu, const StopCheck& should_stop);

// The same for a built-in lab's own kernels, which need no worker. It takes some milliseconds, and
// recent answers are remembered. Null if the plan runs no kernel.
std::shared_ptr<const LabObservation> observe_built_in(const LabPlan& plan, const GpuSpec& gpu);

// The time at the lab's real sizes, from a sample of its blocks. Empty if a block is too long to
// simulate, or fails.
std::optional<Timing> model_lab(const LabPlan& plan, const LabCode& code, const GpuSpec& gpu,
                                const StopCheck& should_stop);

}  // namespace warpscope
