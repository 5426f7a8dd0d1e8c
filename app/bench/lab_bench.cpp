#include "bench/lab_bench.h"

#include "document/recording_file.h"

namespace warpscope {
namespace {

std::shared_ptr<const LabResult> with_true_device(const LabPlan& plan,
                                                  std::shared_ptr<const LabResult> result) {
  if (!plan.variant().runs_on_cpu) return result;
  LabResult renamed = *result;
  renamed.device = tr("the CPU of the machine with {}", renamed.device);
  if (renamed.timing) renamed.timing->device = renamed.device;
  return std::make_shared<const LabResult>(std::move(renamed));
}

std::shared_ptr<const LabResult> failed_run(const Message& reason, Source source) {
  return std::make_shared<const LabResult>(LabResult::failure(as_sentence(reason), source));
}

std::shared_ptr<const LabResult> recorded_run(const LabPlan& plan, const BenchSetup& setup) {
  for (const Recording* recording : {setup.recording, &shipped_lab_recording()}) {
    if (auto result = recording->result_of(plan.unedited())) return with_true_device(plan, result);
  }
  return failed_run(tr("this run was not recorded, and there is no GPU to measure it"),
                    Source::recorded);
}

bool runs_user_code(const LabPlan& plan) {
  return plan.settings().is_user_code() && plan.runs_a_kernel();
}

// The recording stands in for a run that this GPU cannot make. It says nothing about a user's code.
std::shared_ptr<const LabResult> refused_run(const LabPlan& plan, const BenchSetup& setup,
                                             const Message& reason) {
  if (runs_user_code(plan)) return failed_run(reason, Source::measured);
  LabResult recorded = *recorded_run(plan, setup);
  if (!recorded.has_run()) return failed_run(reason, Source::measured);
  recorded.notice = tr("The recording is shown, because {}.", reason);
  return std::make_shared<const LabResult>(std::move(recorded));
}

}  // namespace

bool needs_a_run(const LabPlan& plan, const BenchSetup& setup) {
  return runs_user_code(plan) ||
         (setup.source == TimeSource::measured && setup.backend->gpu() != nullptr);
}

bool has_lab_times(const LabSettings& settings, const BenchSetup& setup) {
  return !settings.is_user_code() || setup.backend->gpu() != nullptr;
}

std::shared_ptr<const LabResult> lab_result(const LabPlan& plan, const BenchSetup& setup,
                                            const StopCheck& should_stop) {
  if (!needs_a_run(plan, setup)) return recorded_run(plan, setup);
  if (setup.backend->gpu() == nullptr) return simulated_lab_result(plan, setup, should_stop);
  try {
    return with_true_device(
        plan, setup.backend->run_lab(runs_user_code(plan) ? plan : plan.unedited(), nullptr,
                                     should_stop));
  } catch (const OutOfMemory& error) {
    return refused_run(plan, setup, error.message());
  } catch (const InputError& error) {
    return refused_run(plan, setup, error.message());
  } catch (const Error& error) {
    return failed_run(error.message(), Source::measured);
  }
}

std::shared_ptr<const LabResult> simulated_lab_result(const LabPlan& plan, const BenchSetup& setup,
                                                      const StopCheck& should_stop) {
  if (!plan.runs_a_kernel()) return recorded_run(plan, setup);
  try {
    return setup.backend->run_lab(plan, setup.target, should_stop);
  } catch (const Error& error) {
    LabResult result = LabResult::failure(as_sentence(error.message()), Source::counted);
    result.device = tr("the simulator");
    return std::make_shared<const LabResult>(std::move(result));
  }
}

}  // namespace warpscope
