#include "backends/worker/worker_backend.h"

#include "backends/worker/protocol.h"
#include "backends/worker/remote_frame.h"

namespace warpscope {
namespace {

class BackendWithWorker final : public Backend {
 public:
  BackendWithWorker(std::shared_ptr<Backend> own, std::shared_ptr<WorkerBackend> worker)
      : own_(std::move(own)), worker_(std::move(worker)) {}

  [[nodiscard]] Message device_name() const override { return own_->device_name(); }
  [[nodiscard]] const GpuSpec* gpu() const override { return own_->gpu(); }

  Rendering render(const LaunchPlan& plan, bool smooth, const StopCheck& should_stop) override {
    return backend_for(plan).render(plan, smooth, should_stop);
  }
  std::optional<Rendering> render_remotely(const LaunchPlan& plan, bool smooth,
                                           const StopCheck& should_stop) override {
    return backend_for(plan).render_remotely(plan, smooth, should_stop);
  }
  Sample time(const LaunchPlan& plan, const StopCheck& should_stop) override {
    return backend_for(plan).time(plan, should_stop);
  }
  std::optional<Schedule> trace(const LaunchPlan& plan, const StopCheck& should_stop) override {
    return backend_for(plan).trace(plan, should_stop);
  }
  std::optional<Ceilings> measure_ceilings() override { return own_->measure_ceilings(); }
  std::map<std::string, double> calibrate() override { return own_->calibrate(); }
  Rendering simulate(const LaunchPlan& plan, bool smooth, const GpuSpec& gpu,
                     const StopCheck& should_stop) override {
    return worker_->simulate(plan, smooth, gpu, should_stop);
  }
  Sample simulate_time(const LaunchPlan& plan, const GpuSpec& gpu,
                       const StopCheck& should_stop) override {
    return worker_->simulate_time(plan, gpu, should_stop);
  }
  Compilation compile(const KernelVariant& variant, ComputeCapability target, bool wants_listings,
                      const StopCheck& should_stop) override {
    return worker_->compile(variant, target, wants_listings, should_stop);
  }
  std::shared_ptr<const LabResult> run_lab(const LabPlan& plan, const GpuSpec* simulated,
                                           const StopCheck& should_stop) override {
    return worker_->run_lab(plan, simulated, should_stop);
  }
  void forget_labs() override { worker_->forget_labs(); }
  Inspection inspect(const InspectionRequest& request, const GpuSpec& gpu,
                     const StopCheck& should_stop) override {
    return worker_->inspect(request, gpu, should_stop);
  }

 private:
  Backend& backend_for(const LaunchPlan& plan) { return plan.variant.code ? *worker_ : *own_; }

  std::shared_ptr<Backend> own_;
  std::shared_ptr<WorkerBackend> worker_;
};

}  // namespace

// Every launch passes through here, so this is where untrusted source from a file is refused.
Request WorkerBackend::request_for(Task task, const LaunchPlan& plan) const {
  if (const Message reason = cannot_run_reason(plan.variant); !reason.empty())
    throw InputError(reason);
  return {.task = task,
          .plan = plan,
          .as_launched = options_.as_launched,
          .compress = options_.is_remote,
          .deadline_seconds = deadline_seconds_};
}

Request WorkerBackend::simulation_for(Task task, const LaunchPlan& plan, const GpuSpec& gpu) const {
  if (!description_.can_simulate)
    throw InputError("the Warpscope on {} is too old to simulate a Julia kernel; update it",
                     host());
  Request request = request_for(task, plan);
  request.simulated_gpu.emplace(gpu).kernels.clear();
  return request;
}

Answer WorkerBackend::ask(const Request& request, const StopCheck& should_stop) {
  samples_.clear();
  if (!connection_ || (!options_.is_remote && !connection_->disconnect_reason().empty())) {
    connection_.reset();
    connection_ = std::make_unique<WorkerConnection>(options_.command, options_.on_output);
  }
  try {
    Answer answer = connection_->ask(request, should_stop);
    if (options_.on_notice && !answer.notice.empty() &&
        std::exchange(last_notice_, answer.notice) != answer.notice)
      options_.on_notice(answer.notice);
    return answer;
  } catch (const ConnectionLost& error) {
    if (options_.is_remote) throw;
    throw WorkerFault("the worker failed: {}", error.message());
  }
}

void WorkerBackend::connect(const StopCheck& should_stop) {
  description_ = ask({.task = Task::describe, .as_launched = options_.as_launched}, should_stop);
  if (description_.gpu) {
    description_.gpu->origin = tr("Read on {}.", host());
  } else {
    description_.device = tr("{} of {}", description_.device, host());
  }
}

std::optional<Rendering> WorkerBackend::render_remotely(const LaunchPlan& plan, bool smooth,
                                                        const StopCheck& should_stop) {
  return ask_to_render(request_for(Task::render, plan), smooth, should_stop);
}

Rendering WorkerBackend::simulate(const LaunchPlan& plan, bool smooth, const GpuSpec& gpu,
                                  const StopCheck& should_stop) {
  return ask_to_render(simulation_for(Task::render, plan, gpu), smooth, should_stop);
}

Sample WorkerBackend::simulate_time(const LaunchPlan& plan, const GpuSpec& gpu,
                                    const StopCheck& should_stop) {
  return ask(simulation_for(Task::time, plan, gpu), should_stop).samples.front();
}

Rendering WorkerBackend::ask_to_render(Request request, bool smooth, const StopCheck& should_stop) {
  request.smooth = smooth;
  Answer answer = ask(request, should_stop);
  const auto preview = make_host_frame(
      unpack_pixels(answer.pixels, preview_size(request.plan.picture.size), has_norms(request)));
  auto whole = std::make_shared<RemoteFrame>(request, std::bind_front(&WorkerBackend::ask, this));
  return Rendering{preview,
                   answer.samples.front(),
                   answer.skipped_steps,
                   answer.check,
                   std::move(answer.printed),
                   std::move(whole),
                   std::move(answer.notice)};
}

Rendering WorkerBackend::render(const LaunchPlan& plan, bool smooth, const StopCheck& should_stop) {
  Rendering rendering = *render_remotely(plan, smooth, should_stop);
  rendering.frame = std::exchange(rendering.remote_frame, nullptr)->fetch_whole(should_stop);
  return rendering;
}

Sample WorkerBackend::time(const LaunchPlan& plan, const StopCheck& should_stop) {
  constexpr double fresh_ms = 200;
  if (samples_.empty() || plan != sampled_plan_ || since_sampling_.elapsed_ms() > fresh_ms) {
    const std::vector<Sample> taken = ask(request_for(Task::time, plan), should_stop).samples;
    samples_.assign(taken.begin(), taken.end());
    sampled_plan_ = plan;
    since_sampling_ = {};
  }
  const Sample sample = samples_.front();
  samples_.pop_front();
  return sample;
}

std::optional<Schedule> WorkerBackend::trace(const LaunchPlan& plan, const StopCheck& should_stop) {
  if (const Message reason = cannot_trace_reason(plan); !reason.empty()) throw InputError(reason);
  return ask(request_for(Task::trace, plan), should_stop).schedule;
}

std::optional<Ceilings> WorkerBackend::measure_ceilings() {
  return ask({Task::ceilings}, {}).ceilings;
}

std::map<std::string, double> WorkerBackend::calibrate() {
  return ask({.task = Task::ceilings, .wants_calibration = true}, {}).calibration;
}

Compilation WorkerBackend::compile(const KernelVariant& variant, ComputeCapability target,
                                   bool wants_listings, const StopCheck& should_stop) {
  Request request =
      request_for(Task::compile, {{.precision = variant.precision}, variant, {1, 1}, {1, 1}});
  request.target = target;
  request.wants_listings = wants_listings;
  if (wants_listings) return ask(request, should_stop).compilation;
  // Dragging a slider asks for the same compilation many times.
  if (!last_compiled_ || std::get<KernelVariant>(*last_compiled_) != variant ||
      std::get<ComputeCapability>(*last_compiled_) != target) {
    last_compiled_ = {variant, target, ask(request, should_stop).compilation};
  }
  return std::get<Compilation>(*last_compiled_);
}

std::shared_ptr<const LabResult> WorkerBackend::run_lab(const LabPlan& plan,
                                                        const GpuSpec* simulated,
                                                        const StopCheck& should_stop) {
  constexpr std::size_t max_remembered = 1000;
  if (!plan.settings().lab.is_trusted) {
    throw InputError(
        "this lab came from a file, so it does not run automatically; press Run this lab, or add "
        "--trust-kernel");
  }
  if (!plan.settings().is_trusted())
    throw InputError(cannot_run_reason({.code = plan.settings().code}));
  if (!description_.has_labs)
    throw InputError("the Warpscope on {} is too old for labs; update it", host());
  const std::string simulated_name = simulated == nullptr ? "" : simulated->name;
  for (const auto& [earlier, name, result] : lab_runs_) {
    if (earlier == plan && name == simulated_name) return result;
  }
  Request request{.task = Task::lab, .deadline_seconds = deadline_seconds_, .lab = plan};
  if (simulated != nullptr) request.simulated_gpu.emplace(*simulated).kernels.clear();
  auto result = std::make_shared<const LabResult>(ask(request, should_stop).lab);
  if (lab_runs_.size() == max_remembered) lab_runs_.pop_front();
  lab_runs_.emplace_back(plan, simulated_name, result);
  return result;
}

Inspection WorkerBackend::inspect(const InspectionRequest& request, const GpuSpec& gpu,
                                  const StopCheck& should_stop) {
  if (!request.launch.code.is_trusted)
    throw InputError(
        "this code came from a file, so it does not run automatically; press Ctrl+Enter to run it");
  if (!description_.can_inspect)
    throw InputError("the Warpscope on {} is too old for the Code workspace; update it", host());
  return ask({.task = Task::inspect,
              .deadline_seconds = deadline_seconds_,
              .inspection = request,
              .simulated_gpu = gpu},
             should_stop)
      .inspection;
}

std::shared_ptr<Backend> with_worker(std::shared_ptr<Backend> own,
                                     std::shared_ptr<WorkerBackend> worker) {
  return std::make_shared<BackendWithWorker>(std::move(own), std::move(worker));
}

}  // namespace warpscope
