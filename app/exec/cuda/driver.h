// CUDA's driver API. The driver is loaded at run time, so the program starts without one.
#pragma once

#include <cuda.h>

#include <functional>
#include <utility>

#include "base/error.h"
#include "exec/call_site.h"
#include "gpu/gpu_spec.h"

struct SDL_SharedObject;

// cuda.h renames many functions, such as cuMemAlloc to cuMemAlloc_v2, so names are expanded first.
#define DRIVER_SYMBOL(function) #function
#define DRIVER_CALL(driver, function, ...) \
  reinterpret_cast<decltype(&(function))>((driver).address_of(DRIVER_SYMBOL(function)))(__VA_ARGS__)
// If the call fails, throws an Error with the call, its file and line, and the error's name. The
// Error is an OutOfMemory if the GPU's memory ran out.
#define DRIVER_CHECK(driver, function, ...) \
  (driver).check(DRIVER_CALL(driver, function, __VA_ARGS__), {#function, __FILE__, __LINE__})

namespace warpscope::cuda {

class Driver {
 public:
  // Throws an InputError if there is no driver, it is too old, or there is no GPU.
  Driver();

  // The newest CUDA that it supports: 12090 is 12.9.
  [[nodiscard]] int version() const;
  [[nodiscard]] int gpu_count() const;
  [[nodiscard]] GpuSpec describe(int ordinal) const;

  using Function = void (*)();
  [[nodiscard]] Function address_of(const char* function) const;
  void check(CUresult status, const CallSite& site) const;

 private:
  SDL_SharedObject* library_;  // never unloaded, since the driver has threads of its own
};

// Owns one of the driver's handles.
template <class Handle>
class DriverHandle {
 public:
  DriverHandle(Handle handle, std::function<void(Handle)> release)
      : handle_(handle), release_(std::move(release)) {}
  DriverHandle(DriverHandle&& other) noexcept
      : handle_(other.handle_), release_(std::exchange(other.release_, nullptr)) {}
  ~DriverHandle() {
    if (release_) release_(handle_);
  }

  [[nodiscard]] Handle get() const { return handle_; }

 private:
  Handle handle_;
  std::function<void(Handle)> release_;
};

// The release is not checked: after a kernel's fault every call fails, and that has been reported.
#define DRIVER_OWN(driver, handle, release)          \
  ::warpscope::cuda::DriverHandle<decltype(handle)>( \
      handle, [&owner = (driver)](auto owned) { DRIVER_CALL(owner, release, owned); })

}  // namespace warpscope::cuda
