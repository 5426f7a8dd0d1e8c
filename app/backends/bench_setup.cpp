#include "backends/bench_setup.h"

#include <utility>
#include "backends/worker/remote_frame.h"
#include "gpu/model_accuracy.h"
#include "julia/schedule_model.h"

namespace warpscope {

Rendering BenchSetup::render(const LaunchPlan& plan, bool smooth,
                             const StopCheck& should_stop) const {
  if (!simulates(plan)) return backend->render(plan, smooth, should_stop);
  Rendering rendering = backend->simulate(plan, smooth, *target, should_stop);
  rendering.frame = std::exchange(rendering.remote_frame, nullptr)->fetch_whole(should_stop);
  return rendering;
}

Timing BenchSetup::simulated_time(const LaunchPlan& plan, const StopCheck& should_stop) const {
  const Sample sample = backend->simulate_time(plan, *target, should_stop);
  if (!sample.bottleneck)
    throw InputError(
        "the remote Warpscope has an older time model; install the same release there");
  return modelled_timing(sample.milliseconds, target->name, sample.bottleneck);
}

const Timing* BenchSetup::recorded_time(const LaunchPlan& plan) const {
  if (plan.variant.code && source == TimeSource::recorded)
    throw InputError("only the built-in kernels are recorded, so your own has no recorded time");
  const Timing* recorded = recording->time_of(plan, *target);
  if (recorded != nullptr && source != TimeSource::modelled) return recorded;
  if (source == TimeSource::recorded) {
    throw InputError(
        "this launch was not recorded on {}; try an unchanged preset, or --source modelled",
        target->name);
  }
  if (const Message reason = cannot_model_reason(plan); !reason.empty()) throw InputError(reason);
  return nullptr;
}

}  // namespace warpscope
