#include "backends/labs/lab_runner.h"

#include "backends/labs/lab_measurement.h"
#include "base/format.h"
#include "document/recording_file.h"
#include "labs/lab_simulation.h"

namespace warpscope {

LabCode LabRunner::code_for(const LabPlan& plan, ComputeCapability target) {
  constexpr std::size_t max_kept = 32;
  CompiledLab wanted{plan.settings(), plan.kernels(), target};
  wanted.settings.moved.clear();
  for (const CompiledLab& kept : compiled_) {
    if (kept.settings == wanted.settings && kept.kernels == wanted.kernels && kept.target == target)
      return kept.code;
  }
  if (plan.settings().is_user_code()) {
    const auto watch = worker_.watch_compiler(nvrtc_seconds);
    if (!nvrtc_ || !nvrtc_->knows(target)) nvrtc_ = Nvrtc::find(target);
    wanted.code = compile_lab(*nvrtc_, plan, target);
  } else {
    wanted.code = shipped_code(plan, target);
  }
  if (compiled_.size() == max_kept) compiled_.pop_back();
  return compiled_.emplace_front(std::move(wanted)).code;
}

std::shared_ptr<const LabObservation> LabRunner::observe(const LabPlan& plan, const GpuSpec& gpu) {
  if (!plan.settings().is_user_code() || !plan.runs_a_kernel()) return nullptr;
  const LabCode code = code_for(plan, gpu.capability);
  // It is never stopped, because a cancelled request would end a worker that has a GPU.
  const auto show_life = [asked = worker_.stop_check()] {
    if (asked) asked();
    return false;
  };
  try {
    return observe_lab(plan, code, gpu, show_life);
  } catch (const InputError&) {
    return nullptr;  // a GPU may run what the simulator cannot
  }
}

LabResult LabRunner::simulate(const LabPlan& plan, const GpuSpec& gpu) {
  if (!plan.runs_a_kernel()) throw InputError("a lab needs a GPU to run");
  const LabCode code = code_for(plan, gpu.capability);
  LabResult result = simulate_lab(plan, code, gpu, worker_.start_simulation_deadline());
  result.observation = observe(plan, gpu);
  // Such a variant's time is more than that of its kernels, or something else.
  const LabVariant& variant = plan.variant();
  if (!result.is_right() || variant.runs_on_cpu || !variant.main_file.empty()) return result;
  try {
    result.modelled = model_lab(plan, code, gpu, worker_.start_simulation_deadline());
  } catch (const InputError&) {
    result.modelled.reset();  // the real sizes are too large for this GPU or for the simulator
  }
  return result;
}

LabResult LabRunner::measure(const LabPlan& plan) {
  Device& device = worker_.gpu();
  const GpuSpec& gpu = device.gpu();
  if (!store_) {
    // Loading a module may compile it, and filling an input takes long on a slow machine.
    store_.emplace(device, [this] { worker_.watch_compiler(nvrtc_seconds); });
  }
  if (std::exchange(stored_lab_, plan.settings().lab) != plan.settings().lab) store_->free_arrays();
  LabResult result{.device = verbatim(gpu.name), .observation = observe(plan, gpu)};
  try {
    LabMeasurement run(worker_, *store_, plan,
                       [&](const LabPlan& each) { return code_for(each, gpu.capability); });
    plan.variant().helper.empty() ? run.run() : run_lab_helper(run);
    result.outcome = std::move(run.outcome);
    result.notice = std::move(run.notice);
    if (!run.samples.empty()) result.timing = summarise(run.samples, result.device);
  } catch (const Error&) {
    store_->free_arrays();
    throw;
  }
  // A user's kernel may have written over the inputs.
  plan.settings().is_user_code() && !result.is_right() ? store_->free_arrays()
                                                       : store_->free_outputs();
  return result;
}

void check_fits_watchdog(const LabPlan& plan, const GpuSpec& gpu, const Ceilings& ceilings) {
  constexpr double max_ms = 1000;
  if (plan.settings().is_user_code() || plan.variant().runs_on_cpu) return;
  const auto recorded = shipped_lab_recording().result_of(plan);
  if (!recorded || !recorded->timing) return;
  const double slowdown =
      std::max(recorded->ceilings.fma_per_second / ceilings.fma_per_second,
               recorded->ceilings.copy_bytes_per_second / ceilings.copy_bytes_per_second);
  if (const double expected_ms = slowdown * recorded->timing->median_ms; expected_ms > max_ms) {
    throw InputError("this run could take {} on {}, whose display allows about 2 s",
                     format_time(expected_ms), gpu.name);
  }
}

}  // namespace warpscope
