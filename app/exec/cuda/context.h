// A GPU's primary context, which all of the process's users of that GPU share.
#pragma once

#include "exec/cuda/driver.h"

namespace warpscope::cuda {

// It must outlive the handles that were made in it, and be current when they are released.
class PrimaryContext {
 public:
  explicit PrimaryContext(int ordinal);
  PrimaryContext(const PrimaryContext&) = delete;
  PrimaryContext& operator=(const PrimaryContext&) = delete;
  ~PrimaryContext();

  [[nodiscard]] int ordinal() const { return ordinal_; }
  // Also makes the context current, since any thread may call.
  [[nodiscard]] const Driver& driver() const;
  // The same for a destructor, which must not throw even after a kernel's fault.
  void make_current_unchecked() const;

  [[nodiscard]] DriverHandle<CUdeviceptr> allocate(std::size_t bytes) const;
  [[nodiscard]] DriverHandle<CUevent> make_event() const;
  [[nodiscard]] DriverHandle<CUstream> make_stream(CUstream_flags flags) const;
  // Takes a cubin or a fat binary.
  [[nodiscard]] DriverHandle<CUmodule> load(const void* machine_code) const;
  [[nodiscard]] CUfunction function_of(CUmodule module, const std::string& kernel) const;

 private:
  Driver driver_;
  int ordinal_;
  CUdevice device_ = 0;
  CUcontext context_ = nullptr;
};

}  // namespace warpscope::cuda
