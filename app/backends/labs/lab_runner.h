// Compiles and runs labs in a worker. Both members throw an InputError for code that cannot run.
#pragma once

#include <list>
#include <optional>

#include "backends/labs/gpu_lab_store.h"
#include "inspection/worker_services.h"

namespace warpscope {

class LabRunner {
 public:
  explicit LabRunner(WorkerServices& worker) : worker_(worker) {}

  LabResult simulate(const LabPlan& plan, const GpuSpec& gpu);
  // On the worker's GPU. The caller adds the ceilings and what the kernels printed.
  LabResult measure(const LabPlan& plan);

 private:
  struct CompiledLab {
    LabSettings settings;  // without its sliders
    std::vector<std::string> kernels;
    ComputeCapability target;
    LabCode code;
  };

  LabCode code_for(const LabPlan& plan, ComputeCapability target);
  std::shared_ptr<const LabObservation> observe(const LabPlan& plan, const GpuSpec& gpu);

  WorkerServices& worker_;
  std::unique_ptr<Nvrtc> nvrtc_;
  std::list<CompiledLab> compiled_;  // the newest first
  std::optional<GpuLabStore> store_;
  LabRef stored_lab_;
};

// Throws an InputError if a built-in lab's recorded time, scaled to this GPU by the two ceilings,
// comes near the 2 s that a display's watchdog allows.
void check_fits_watchdog(const LabPlan& plan, const GpuSpec& gpu, const Ceilings& ceilings);

}  // namespace warpscope
