#include "backends/cuda_devices.h"
#include "exec/cuda/driver.h"
#include "gpu/gpu_catalogue.h"

namespace warpscope {
namespace {

std::vector<GpuSpec> find_devices() {
  const cuda::Driver driver;
  std::vector<GpuSpec> devices;
  for (int device = 0; device < driver.gpu_count(); ++device) {
    GpuSpec& gpu = devices.emplace_back(driver.describe(device));
    gpu.runtime_version = CUDA_VERSION;
    gpu.kernels = compiled_kernel_attributes(gpu.capability);
  }
  return devices;
}

}  // namespace

CudaDeviceList list_cuda_devices() {
  try {
    return {find_devices(), {}};
  } catch (const Error& error) {
    return {{}, error.message()};
  }
}

}  // namespace warpscope
