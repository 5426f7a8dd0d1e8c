// Finds the result of a lab's run. A GPU measures it. With none, a lab's own kernels have a
// recording, and a user's code is checked in the simulator.
#pragma once

#include "bench/bench.h"

namespace warpscope {

// If this is true, lab_result() is slow and belongs on the compute thread.
bool needs_a_run(const LabPlan& plan, const BenchSetup& setup);

// False if the simulator runs the code, so that there is no time to compare.
bool has_lab_times(const LabSettings& settings, const BenchSetup& setup);

// These are never null. A built-in lab that does not fit the GPU gives its recording, with a
// notice. If the run is not possible, the error of the result says why.
std::shared_ptr<const LabResult> lab_result(const LabPlan& plan, const BenchSetup& setup,
                                            const StopCheck& should_stop = {});
// Even if there is a GPU. A variant that runs no kernel gives its recording.
std::shared_ptr<const LabResult> simulated_lab_result(const LabPlan& plan, const BenchSetup& setup,
                                                      const StopCheck& should_stop = {});

}  // namespace warpscope
