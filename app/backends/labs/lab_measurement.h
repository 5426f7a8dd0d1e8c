// One run of a lab on a GPU. A variant's helper may take it over, and use these steps.
#pragma once

#include "backends/labs/gpu_lab_store.h"
#include "inspection/worker_services.h"

namespace warpscope {

class LabMeasurement {
 public:
  using FindCode = std::function<LabCode(const LabPlan&)>;

  // Places the arrays. A user's kernels then run once with their accesses guarded, and a bad one
  // throws an InputError.
  LabMeasurement(WorkerServices& worker, GpuLabStore& kept, const LabPlan& wanted,
                 FindCode find_code);

  // All that an ordinary variant needs: the next two steps.
  void run();
  void launch_and_check();
  void time_launches();

  // Checks the output as it is now.
  void check();
  // A wrong result has no time, unless its bug is the point.
  [[nodiscard]] bool may_be_timed() const;
  // Calls `one` for each sample of the time, in milliseconds, if there may be a time.
  void time(const std::function<double()>& one);
  // Runs the kernel of `other`, which is this plan with other sliders, on this plan's arrays.
  void launch_also(const LabPlan& other, Launch launch);
  // Call it before work that may take a second.
  void renew_deadline();

  const LabPlan& plan;
  GpuLabStore& store;
  const LabCode code;
  const PlacedLab lab;
  LabOutcome outcome;
  std::vector<Sample> samples;
  Message notice;  // that a user's kernel could not be guarded

 private:
  void run_guarded(const Module& module, const Launch& launch);
  Sample launch_all(bool hides_host);

  WorkerServices& worker_;
  FindCode find_code_;
};

// Runs the helper that the variant names. Helpers exist only in a build with CUDA.
void run_lab_helper(LabMeasurement& run);

}  // namespace warpscope
