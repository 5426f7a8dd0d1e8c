// What long or risky work needs from the worker that it runs in.
#pragma once

#include <functional>
#include <memory>

#include "exec/compile_watch.h"
#include "exec/devices/device.h"

namespace warpscope {

class WorkerServices {
 public:
  virtual ~WorkerServices() = default;

  // Our own code calls this one often, which also shows that the worker is alive.
  virtual StopCheck stop_check() = 0;
  // Starts the deadline of one launch of a user's kernel on the GPU.
  virtual StopCheck start_gpu_deadline() = 0;
  // For one launch on the GPU. It never returns true, but ends the worker, and so the kernel, just
  // before a display's watchdog would. The check of start_gpu_deadline() does that too.
  virtual StopCheck watchdog_check() { return {}; }
  // Keep the result for as long as a compiler runs.
  virtual std::unique_ptr<CompileWatch> watch_compiler(double seconds) = 0;
  // Throws an InputError that says why there is none.
  virtual Device& gpu() = 0;
  // How long a user's code may run in the simulator.
  [[nodiscard]] virtual double simulation_seconds() const = 0;

  // nvcc reads any file, and its programs can do anything, so graded code never gets it.
  [[nodiscard]] virtual bool may_use_nvcc() const { return true; }

  // Like stop_check(), but throws an InputError once simulation_seconds() have passed.
  StopCheck start_simulation_deadline();
};

}  // namespace warpscope
