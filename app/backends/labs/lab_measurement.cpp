#include "backends/labs/lab_measurement.h"

#include <utility>

#include "exec/devices/guarded_module.h"
#include "inspection/gpu_timing.h"

namespace warpscope {

LabMeasurement::LabMeasurement(WorkerServices& worker, GpuLabStore& kept, const LabPlan& wanted,
                               FindCode find_code)
    : plan(wanted),
      store(kept),
      code(find_code(wanted)),
      lab(kept, wanted, code, false),
      worker_(worker),
      find_code_(std::move(find_code)) {
  if (!plan.runs_a_kernel()) return;
  lab.check_limits();
  if (!plan.settings().is_user_code()) return;
  for (const Launch& launch : lab.launches()) run_guarded(*code.module, launch);
  lab.reset();
}

void LabMeasurement::renew_deadline() {
  plan.settings().is_user_code() ? worker_.start_gpu_deadline() : worker_.stop_check();
}

void LabMeasurement::run_guarded(const Module& module, const Launch& launch) {
  Device& device = store.device();
  std::vector<GuardedBuffer> buffers;
  for (const PlannedArray& array : lab.call().arrays) {
    const DeviceRange range = lab.range_of(array.parameter.name);
    if (range.address != 0) buffers.push_back({range.address, range.bytes});
  }
  try {
    auto watch = worker_.watch_compiler(nvrtc_seconds);
    const GuardedModule guarded(device, module, launch.kernel);
    watch.reset();
    write_variables(device, guarded.id(), lab.call());
    renew_deadline();
    guarded.run(launch, std::move(buffers), worker_.watchdog_check());
  } catch (const CannotGuard& error) {
    notice = error.notice();
  }
}

Sample LabMeasurement::launch_all(bool hides_host) {
  Sample total;
  for (const Launch& launch : lab.launches()) {
    const Sample sample =
        store.device().time(lab.module(), launch, {hides_host, worker_.watchdog_check()});
    total.milliseconds += sample.milliseconds;
    total.is_throttled |= sample.is_throttled;
  }
  return total;
}

void LabMeasurement::run() {
  launch_and_check();
  time_launches();
}

void LabMeasurement::launch_and_check() {
  renew_deadline();
  launch_all(false);
  check();
}

void LabMeasurement::time_launches() {
  if (!may_be_timed()) return;
  samples = take_samples([&] {
    renew_deadline();
    lab.reset();
    return launch_all(true);
  });
}

void LabMeasurement::check() {
  renew_deadline();
  auto notes = std::move(outcome.notes);
  outcome = lab.check();
  outcome.notes = std::move(notes);
}

bool LabMeasurement::may_be_timed() const {
  return outcome.check.values > 0 && (outcome.check.wrong == 0 || outcome.has_a_bug);
}

void LabMeasurement::time(const std::function<double()>& one) {
  if (!may_be_timed()) return;
  // Only once, because a message between the samples would disturb the host's clock.
  renew_deadline();
  samples = take_samples([&] { return Sample{one()}; });
}

void LabMeasurement::launch_also(const LabPlan& other, Launch launch) {
  const LabCode other_code = find_code_(other);
  launch.kernel = other_code.kernels.at(0);
  if (plan.settings().is_user_code()) {
    run_guarded(*other_code.module, launch);
    launch_all(false);  // so that the cache holds nothing from the guarded run
  }
  const ModuleId module = store.load(other_code.module);
  renew_deadline();
  store.device().time(module, launch, {false, worker_.watchdog_check()});
}

}  // namespace warpscope
