#include "backends/cuda/ceilings.h"

#include <limits>

#include "backends/cuda/device_code/measurements.h"
#include "base/format.h"
#include "exec/devices/owned.h"

namespace warpscope {
namespace {

double best_seconds(const std::function<double()>& milliseconds_of_a_run) {
  double best_ms = std::numeric_limits<double>::max();
  for (int attempt = 0; attempt < 10; ++attempt)
    best_ms = std::min(best_ms, milliseconds_of_a_run());
  return best_ms / 1e3;
}

// Of each of two buffers. They must be far larger than L2, so that the copy goes through memory.
std::int64_t copied_bytes(const Device& device) {
  const GpuSpec& gpu = device.gpu();
  const auto free_bytes = static_cast<std::int64_t>(device.memory_use().free_bytes);
  const std::int64_t wanted = std::min<std::int64_t>(gpu.memory_bytes / 8, 1 << 30);
  const std::int64_t possible = free_bytes * 2 / 5;
  if (possible < std::min(wanted, std::max<std::int64_t>(std::int64_t{2} * gpu.l2_bytes,
                                                         std::int64_t{16} << 20))) {
    throw OutOfMemory("only {} of the GPU's memory is free, too little to measure its bandwidth",
                      format_bytes(free_bytes >> 20 << 20));
  }
  return std::min(wanted, possible) >> 20 << 20;
}

double copy_seconds(cuda::DriverDevice& device, DeviceAddress to, DeviceAddress from,
                    std::uint64_t bytes) {
  const auto stream = device.make_stream(CU_STREAM_NON_BLOCKING);
  const auto start = device.make_event();
  const auto end = device.make_event();
  const cuda::Driver& driver = device.driver();
  return best_seconds([&] {
    float milliseconds = 0;
    DRIVER_CHECK(driver, cuEventRecord, start.get(), stream.get());
    DRIVER_CHECK(driver, cuMemcpyDtoDAsync, to, from, bytes, stream.get());
    DRIVER_CHECK(driver, cuEventRecord, end.get(), stream.get());
    DRIVER_CHECK(driver, cuEventSynchronize, end.get());
    DRIVER_CHECK(driver, cuEventElapsedTime, &milliseconds, start.get(), end.get());
    return static_cast<double>(milliseconds);
  });
}

}  // namespace

Ceilings measure_device_ceilings(cuda::DriverDevice& device, ModuleId rungs) {
  constexpr std::uint32_t threads = 256;
  const GpuSpec& gpu = device.gpu();
  const std::uint32_t blocks = 4 * gpu.sm_count * (gpu.sm.threads / threads);
  const std::uint64_t bytes = copied_bytes(device);
  const OwnedMemory from = allocate_on(device, bytes);
  const OwnedMemory to = allocate_on(device, bytes);
  device.fill(from.get(), std::byte{1}, bytes);
  const Launch fmas{.kernel = "only_fma",
                    .grid = {blocks, 1, 1},
                    .block = {threads, 1, 1},
                    .arguments = {argument_bytes(0.5F), argument_bytes(to.get())}};
  const double fma_seconds =
      best_seconds([&] { return device.time(rungs, fmas, {.hides_host = false}).milliseconds; });
  return {1.0 * blocks * threads * fmas_per_thread / fma_seconds,
          2 * static_cast<double>(bytes) / copy_seconds(device, to.get(), from.get(), bytes)};
}

}  // namespace warpscope
