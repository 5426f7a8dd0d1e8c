#include "exec/cuda/context.h"

namespace warpscope::cuda {

PrimaryContext::PrimaryContext(int ordinal) : ordinal_(ordinal) {
  DRIVER_CHECK(driver_, cuDeviceGet, &device_, ordinal);
  DRIVER_CHECK(driver_, cuDevicePrimaryCtxRetain, &context_, device_);
}

PrimaryContext::~PrimaryContext() { DRIVER_CALL(driver_, cuDevicePrimaryCtxRelease, device_); }

const Driver& PrimaryContext::driver() const {
  DRIVER_CHECK(driver_, cuCtxSetCurrent, context_);
  return driver_;
}

void PrimaryContext::make_current_unchecked() const {
  DRIVER_CALL(driver_, cuCtxSetCurrent, context_);
}

DriverHandle<CUdeviceptr> PrimaryContext::allocate(std::size_t bytes) const {
  CUdeviceptr address = 0;
  DRIVER_CHECK(driver(), cuMemAlloc, &address, bytes);
  return DRIVER_OWN(driver_, address, cuMemFree);
}

DriverHandle<CUevent> PrimaryContext::make_event() const {
  CUevent event = nullptr;
  DRIVER_CHECK(driver(), cuEventCreate, &event, CU_EVENT_DEFAULT);
  return DRIVER_OWN(driver_, event, cuEventDestroy);
}

DriverHandle<CUstream> PrimaryContext::make_stream(CUstream_flags flags) const {
  CUstream stream = nullptr;
  DRIVER_CHECK(driver(), cuStreamCreate, &stream, flags);
  return DRIVER_OWN(driver_, stream, cuStreamDestroy);
}

DriverHandle<CUmodule> PrimaryContext::load(const void* machine_code) const {
  CUmodule module = nullptr;
  DRIVER_CHECK(driver(), cuModuleLoadData, &module, machine_code);
  return DRIVER_OWN(driver_, module, cuModuleUnload);
}

CUfunction PrimaryContext::function_of(CUmodule module, const std::string& kernel) const {
  CUfunction function = nullptr;
  DRIVER_CHECK(driver(), cuModuleGetFunction, &function, module, kernel.c_str());
  return function;
}

}  // namespace warpscope::cuda
