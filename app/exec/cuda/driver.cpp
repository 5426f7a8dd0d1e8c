#include "exec/cuda/driver.h"

#include <SDL3/SDL_loadso.h>

#include <algorithm>
#include <array>

#include "platform/nvidia_driver.h"

namespace warpscope::cuda {
namespace {

// Machine code runs on any driver of its toolkit's major version. We call nothing newer than that.
void require_supported(int driver_version) {
  constexpr int oldest = CUDA_VERSION / 1000 * 1000;
  static_assert(oldest == 12000 || oldest == 13000);
  if (driver_version >= oldest) return;
  throw InputError(
      "the NVIDIA driver supports only CUDA {}, and this build needs driver {} or later",
      cuda_version_text(driver_version), oldest == 12000 ? oldest_cuda_12_driver() : "580");
}

}  // namespace

Driver::Driver() : library_(SDL_LoadObject(cuda_driver_file())) {
  if (library_ == nullptr) throw InputError("no NVIDIA driver is installed");
  const CUresult status = DRIVER_CALL(*this, cuInit, 0);
  // A toolkit's stub of the driver is found on a cluster's login node, for example.
  if (status == CUDA_ERROR_STUB_LIBRARY) throw InputError("no NVIDIA driver is installed");
  require_supported(version());
  if (status != CUDA_ERROR_NO_DEVICE) check(status, {"cuInit", __FILE__, __LINE__});
  if (status == CUDA_ERROR_NO_DEVICE || gpu_count() == 0)
    throw InputError("the NVIDIA driver finds no GPU");
}

int Driver::version() const {
  int version = 0;
  DRIVER_CHECK(*this, cuDriverGetVersion, &version);
  return version;
}

int Driver::gpu_count() const {
  int count = 0;
  DRIVER_CHECK(*this, cuDeviceGetCount, &count);
  return count;
}

GpuSpec Driver::describe(int ordinal) const {
  CUdevice device = 0;
  DRIVER_CHECK(*this, cuDeviceGet, &device, ordinal);
  const auto attribute = [&](CUdevice_attribute which) {
    int value = 0;
    DRIVER_CHECK(*this, cuDeviceGetAttribute, &value, which, device);
    return value;
  };
  std::array<char, 256> name{};
  DRIVER_CHECK(*this, cuDeviceGetName, name.data(), static_cast<int>(name.size()), device);
  std::size_t memory_bytes = 0;
  DRIVER_CHECK(*this, cuDeviceTotalMem, &memory_bytes, device);

  GpuSpec gpu;
  gpu.name = name.data();
  gpu.source = Source::measured;
  gpu.capability = {attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                    attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)};
  gpu.sm_count = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  gpu.clock_mhz = attribute(CU_DEVICE_ATTRIBUTE_CLOCK_RATE) / 1000;
  gpu.memory_clock_mhz = attribute(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE) / 1000;
  gpu.memory_bus_bits = attribute(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH);
  gpu.memory_bytes = static_cast<std::int64_t>(memory_bytes);
  gpu.l2_bytes = attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
  gpu.constant_bytes = attribute(CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY);
  gpu.launch = {attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
                {attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X),
                 attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y)},
                attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z),
                {attribute(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X),
                 attribute(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y)},
                attribute(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z),
                attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK)};
  gpu.sm = {attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR),
            attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR),
            attribute(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR),
            attribute(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK),
            attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
            std::max(attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
                     gpu.launch.default_shared_bytes_per_block),
            attribute(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK)};
  gpu.f32_to_f64_ratio = attribute(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO);
  gpu.has_watchdog = attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0;
  gpu.driver_version = version();
  return gpu;
}

Driver::Function Driver::address_of(const char* function) const {
  const SDL_FunctionPointer address = SDL_LoadFunction(library_, function);
  if (address == nullptr) throw InputError("the NVIDIA driver lacks {}; update it", function);
  return address;
}

void Driver::check(CUresult status, const CallSite& site) const {
  if (status == CUDA_SUCCESS) return;
  const char* name = nullptr;
  const char* text = nullptr;
  const bool is_known = DRIVER_CALL(*this, cuGetErrorName, status, &name) == CUDA_SUCCESS &&
                        DRIVER_CALL(*this, cuGetErrorString, status, &text) == CUDA_SUCCESS;
  const int number = static_cast<int>(status);
  const Message message = site.describe_failure(
      is_known ? tr("{} ({})", tr_data(text), fmt::format("{}, {}", name, number))
               : arranged("{}", number));
  if (status == CUDA_ERROR_OUT_OF_MEMORY) throw OutOfMemory(message);
  if (status == CUDA_ERROR_LAUNCH_TIMEOUT) {
    throw Error(
        "the display's watchdog ended a launch that kept the GPU busy for too long; look for an "
        "infinite loop, or make the launch smaller ({})",
        message);
  }
  throw Error(message);
}

}  // namespace warpscope::cuda
