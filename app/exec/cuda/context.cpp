#include "exec/cuda/context.h"

namespace warpscope::cuda {

Context::Context(int ordinal) : ordinal_(ordinal) {
  DRIVER_CHECK(driver_, cuDeviceGet, &device_, ordinal);
  DRIVER_CHECK(driver_, cuDevicePrimaryCtxRetain, &context_, device_);
}

Context::~Context() { DRIVER_CALL(driver_, cuDevicePrimaryCtxRelease, device_); }

const Driver& Context::driver() const {
  DRIVER_CHECK(driver_, cuCtxSetCurrent, context_);
  return driver_;
}

void Context::make_current_unchecked() const { DRIVER_CALL(driver_, cuCtxSetCurrent, context_); }

DriverHandle<CUdeviceptr> Context::allocate(std::size_t bytes) const {
  CUdeviceptr address = 0;
  DRIVER_CHECK(driver(), cuMemAlloc, &address, bytes);
  return DRIVER_OWN(driver_, address, cuMemFree);
}

DriverHandle<CUevent> Context::make_event() const {
  CUevent event = nullptr;
  DRIVER_CHECK(driver(), cuEventCreate, &event, CU_EVENT_DEFAULT);
  return DRIVER_OWN(driver_, event, cuEventDestroy);
}

DriverHandle<CUstream> Context::make_stream(CUstream_flags flags) const {
  CUstream stream = nullptr;
  DRIVER_CHECK(driver(), cuStreamCreate, &stream, flags);
  return DRIVER_OWN(driver_, stream, cuStreamDestroy);
}

DriverHandle<CUmodule> Context::load(const void* machine_code) const {
  CUmodule module = nullptr;
  DRIVER_CHECK(driver(), cuModuleLoadData, &module, machine_code);
  return DRIVER_OWN(driver_, module, cuModuleUnload);
}

CUfunction Context::function_of(CUmodule module, const std::string& kernel) const {
  CUfunction function = nullptr;
  DRIVER_CHECK(driver(), cuModuleGetFunction, &function, module, kernel.c_str());
  return function;
}

}  // namespace warpscope::cuda
