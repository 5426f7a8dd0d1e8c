// A device that can run a launch. Only one thread at a time may call it.
#pragma once

#include <memory>
#include <string>

#include "base/error.h"
#include "document/recording.h"
#include "exec/compilation.h"
#include "gpu/timing.h"
#include "inspection/inspection.h"
#include "julia/frame.h"
#include "julia/kernel_check.h"
#include "julia/launch_plan.h"
#include "ptx/module.h"

namespace warpscope {

class RemoteFrame;

// A kernel that NVRTC compiled, ready to be loaded.
struct MachineCode {
  std::shared_ptr<const Module> module;  // with PTX and a cubin
  std::string name;                      // mangled
};

struct Rendering {
  std::shared_ptr<const Frame> frame;
  Sample kernel;  // modelled if it was simulated
  // Steps that the kernel skipped but added to the pixels' counts. Empty if it does not say.
  std::optional<std::int64_t> skipped_steps = 0;
  std::optional<KernelCheck> check;  // only for a user's kernel
  std::string printed;               // by a user's kernel
  // If this is set, `frame` is only a small preview. A RemoteFrame must not outlive its backend.
  std::shared_ptr<RemoteFrame> remote_frame;
  Message notice;  // that a user's kernel ran with no check of its addresses, and why

  [[nodiscard]] std::optional<std::int64_t> steps_taken(std::int64_t sum_of_counts) const {
    return skipped_steps ? std::optional(sum_of_counts - *skipped_steps) : std::nullopt;
  }
};

class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual Message device_name() const = 0;
  // Null for a CPU.
  [[nodiscard]] virtual const GpuSpec* gpu() const = 0;

  virtual Rendering render(const LaunchPlan& plan, bool smooth, const StopCheck& should_stop) = 0;
  // Like render(), but returns as soon as there is a preview. Empty unless a worker runs the plan.
  virtual std::optional<Rendering> render_remotely(const LaunchPlan&, bool /*smooth*/,
                                                   const StopCheck&) {
    return std::nullopt;
  }

  // Times one launch that writes counts only, so that colouring never changes a timing.
  virtual Sample time(const LaunchPlan& plan, const StopCheck& should_stop) = 0;
  // Records when and on which SM each block runs. Empty for a CPU.
  virtual std::optional<Schedule> trace(const LaunchPlan&, const StopCheck&) {
    return std::nullopt;
  }
  // Empty for a CPU.
  virtual std::optional<Ceilings> measure_ceilings() { return std::nullopt; }
  // Runs the microbenchmarks, for GpuSpec::calibration. Empty for a CPU.
  virtual std::map<std::string, double> calibrate() { return {}; }

  // Like render_remotely() and time(), but the worker's simulator runs the kernel as `gpu` would.
  // The times are modelled from its counts.
  virtual Rendering simulate(const LaunchPlan&, bool /*smooth*/, const GpuSpec& /*gpu*/,
                             const StopCheck&) {
    throw InputError("only a worker process can run your code");
  }
  virtual Sample simulate_time(const LaunchPlan&, const GpuSpec& /*gpu*/, const StopCheck&) {
    throw InputError("only a worker process can run your code");
  }

  // Errors in the source are in the result. Throws an InputError if there is no compiler.
  virtual Compilation compile(const KernelVariant&, ComputeCapability, bool /*wants_listings*/,
                              const StopCheck&) {
    throw InputError("only a worker process can compile kernels");
  }

  // Labs always run in a worker. A result is cached until forget_labs(), so that a picture and the
  // text beside it describe the same run. If `simulated` is not null, the simulator runs it as that
  // GPU.
  virtual std::shared_ptr<const LabResult> run_lab(const LabPlan&, const GpuSpec* /*simulated*/,
                                                   const StopCheck&) {
    throw InputError("only a worker process can run labs");
  }
  virtual void forget_labs() {}

  // Finds out one part of what a user's code does, in a worker. `gpu` is the one to simulate.
  virtual Inspection inspect(const InspectionRequest&, const GpuSpec& /*gpu*/, const StopCheck&) {
    throw InputError("only a worker process can run your code");
  }

  // Only a worker calls the functions below.
  // Plans with a user's kernel launch this code from now on.
  virtual void load(const std::shared_ptr<const MachineCode>&) {
    throw InputError("this device cannot run your own kernel");
  }
  // Runs a user's kernel with its memory accesses checked, once per plan, and throws an InputError
  // for a bad access. render() and time() do so too, but a separate call gets its own deadline.
  // Returns a notice for the user if the kernel cannot be checked.
  virtual Message run_guarded(const LaunchPlan&, bool /*smooth*/, const StopCheck&) { return {}; }
};

// Empty if the Julia kernel may run.
Message cannot_run_reason(const KernelVariant& variant);

// Stores the kernel's resource use, or throws an InputError with the first compile error.
void accept_compilation(const KernelVariant& variant, ComputeCapability target,
                        const Compilation& compilation);

// Compiles a kernel that the user has approved, and checks the launch again with its registers.
void compile_if_needed(Backend& backend, const LaunchPlan& plan, const GpuSpec& target,
                       const StopCheck& should_stop);

HostPlanes copy_to_host(const Frame& frame, Region region);

}  // namespace warpscope
