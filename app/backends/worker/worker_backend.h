// The Backend interface, served by a worker.
#pragma once

#include <deque>

#include "backends/backend.h"
#include "backends/worker/connection.h"
#include "base/stopwatch.h"

namespace warpscope {

struct WorkerOptions {
  std::vector<std::string> command;
  bool is_remote = false;  // then frames are compressed, and a lost link stays lost
  bool as_launched = false;
  std::function<void(const std::string&)> on_output = [](const std::string&) {};
  // If it is set, it gets each answer's notice that differs from the last one.
  std::function<void(const Message&)> on_notice;
};

class WorkerBackend final : public Backend {
 public:
  // The command starts with the first request.
  explicit WorkerBackend(WorkerOptions options) : options_(std::move(options)) {}

  // Waits for the worker and asks for its device. Only then are device_name() and gpu() known.
  void connect(const StopCheck& should_stop);
  // Any thread may call these two, once the worker has connected.
  void disconnect() { connection_->disconnect(tr("the connection was closed")); }
  [[nodiscard]] Message disconnect_reason() const { return connection_->disconnect_reason(); }

  [[nodiscard]] const std::string& host() const { return description_.host; }
  [[nodiscard]] const Message& no_gpu_reason() const { return description_.no_gpu_reason; }
  void set_deadline(double seconds) { deadline_seconds_ = seconds; }

  [[nodiscard]] Message device_name() const override { return description_.device; }
  [[nodiscard]] const GpuSpec* gpu() const override {
    return description_.gpu ? &*description_.gpu : nullptr;
  }
  Rendering render(const LaunchPlan& plan, bool smooth, const StopCheck& should_stop) override;
  std::optional<Rendering> render_remotely(const LaunchPlan& plan, bool smooth,
                                           const StopCheck& should_stop) override;
  Sample time(const LaunchPlan& plan, const StopCheck& should_stop) override;
  std::optional<Schedule> trace(const LaunchPlan& plan, const StopCheck& should_stop) override;
  std::optional<Ceilings> measure_ceilings() override;
  std::map<std::string, double> calibrate() override;
  Rendering simulate(const LaunchPlan& plan, bool smooth, const GpuSpec& gpu,
                     const StopCheck& should_stop) override;
  Sample simulate_time(const LaunchPlan& plan, const GpuSpec& gpu,
                       const StopCheck& should_stop) override;
  Compilation compile(const KernelVariant& variant, ComputeCapability target, bool wants_listings,
                      const StopCheck& should_stop) override;
  std::shared_ptr<const LabResult> run_lab(const LabPlan& plan, const GpuSpec* simulated,
                                           const StopCheck& should_stop) override;
  void forget_labs() override { lab_runs_.clear(); }
  Inspection inspect(const InspectionRequest& request, const GpuSpec& gpu,
                     const StopCheck& should_stop) override;

 private:
  [[nodiscard]] Request request_for(Task task, const LaunchPlan& plan) const;
  [[nodiscard]] Request simulation_for(Task task, const LaunchPlan& plan, const GpuSpec& gpu) const;
  Answer ask(const Request& request, const StopCheck& should_stop);
  Rendering ask_to_render(Request request, bool smooth, const StopCheck& should_stop);

  WorkerOptions options_;
  std::atomic<double> deadline_seconds_ = Target().deadline_seconds;
  std::unique_ptr<WorkerConnection> connection_;
  Answer description_;
  Message last_notice_;

  // One answer holds several samples. Calls to time() that follow at once use the rest.
  LaunchPlan sampled_plan_;
  std::deque<Sample> samples_;
  Stopwatch since_sampling_;

  std::optional<std::tuple<KernelVariant, ComputeCapability, Compilation>> last_compiled_;
  // The string is the name of the simulated GPU, if there is one.
  std::deque<std::tuple<LabPlan, std::string, std::shared_ptr<const LabResult>>> lab_runs_;
};

// Runs the built-in kernels on `own`, and labs, users' kernels and the simulator in `worker`.
std::shared_ptr<Backend> with_worker(std::shared_ptr<Backend> own,
                                     std::shared_ptr<WorkerBackend> worker);

}  // namespace warpscope
