#include "cli/bench_setup.h"

namespace warpscope {

BenchSetup bench_setup(const Invocation& call, const Scene& scene, Machine& machine) {
  const Target& target = scene.target;
  TimeSource source = target.source;
  if (source == TimeSource::automatic && !call.has("source") && target.recording.empty()) {
    source = TimeSource::measured;
  }
  const std::shared_ptr<Backend> backend = machine.require(target).backend;
  const Recording& recording = machine.recording(target);
  if (source != TimeSource::measured && !recording.stale_kernels.empty()) {
    call.errors << "warpscope: " << recording.describe_staleness() << '\n';
  }
  return {backend, &machine.target_gpu(target, Machine::Wait::yes), &recording, source};
}

}  // namespace warpscope
