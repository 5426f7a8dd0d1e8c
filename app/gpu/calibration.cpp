#include "gpu/calibration.h"

#include "base/assets.h"
#include "gpu/gpu_json.h"

namespace warpscope {
namespace {

// The first one is what other GPUs are scaled from.
const std::array<GpuSpec, 2>& calibrated_gpus() {
  const auto read = [](std::string_view file) {
    return decode_gpu(nlohmann::json::parse(asset(file)).at("gpu"));
  };
  static const std::array gpus{read("assets/recordings/calibrations/h100.json"),
                               read("assets/recordings/calibrations/h200.json")};
  return gpus;
}

const GpuSpec* calibrated_namesake(const GpuSpec& gpu) {
  const auto found = std::ranges::find(calibrated_gpus(), gpu.name, &GpuSpec::name);
  return found == calibrated_gpus().end() ? nullptr : &*found;
}

Calibration with_measurements(Calibration speeds, const GpuSpec& gpu) {
  for (const auto& [name, member] : calibration_values) {
    if (const auto found = gpu.calibration.find(name); found != gpu.calibration.end())
      speeds.*member = found->second;
  }
  return speeds;
}

// Whatever is not published stays the same in cycles, for each SM.
Calibration scaled_to(const GpuSpec& gpu) {
  const GpuSpec& from = calibrated_gpus().front();
  Calibration speeds = with_measurements({}, from);
  speeds.f32_cycles *= 1.0 * from.cores_per_sm().value() / gpu.cores_per_sm().value_or(128);
  speeds.f64_cycles = speeds.f32_cycles * f64_slowdown(gpu);
  speeds.f64_latency = std::max(speeds.f64_latency, 2 * speeds.f64_cycles);
  if (gpu.peak_bytes_per_second() > 0) {
    for (double* const rate :
         {&speeds.dram_load_bytes_per_second, &speeds.dram_store_bytes_per_second,
          &speeds.dram_copy_bytes_per_second, &speeds.dram_scattered_loads_per_second})
      *rate *= gpu.peak_bytes_per_second() / from.peak_bytes_per_second();
  }
  // Each version of PCIe is twice as fast: 3 before Ampere, 4 before Hopper, and then 5.
  const double bus_share = gpu.capability.major < 8 ? 0.25 : gpu.capability.major < 9 ? 0.5 : 1;
  speeds.pinned_to_device_bytes_per_second *= bus_share;
  speeds.pinned_to_host_bytes_per_second *= bus_share;
  speeds.pageable_to_device_bytes_per_second = std::min(
      speeds.pageable_to_device_bytes_per_second, speeds.pinned_to_device_bytes_per_second / 2);
  speeds.pageable_to_host_bytes_per_second = std::min(speeds.pageable_to_host_bytes_per_second,
                                                      speeds.pinned_to_host_bytes_per_second / 2);
  return speeds;
}

}  // namespace

Calibration calibration_of(const GpuSpec& gpu) {
  const GpuSpec* const namesake = calibrated_namesake(gpu);
  return with_measurements(namesake != nullptr ? with_measurements({}, *namesake) : scaled_to(gpu),
                           gpu);
}

bool is_calibrated(const GpuSpec& gpu) {
  return !gpu.calibration.empty() || calibrated_namesake(gpu) != nullptr;
}

int f64_slowdown(const GpuSpec& gpu) {
  const auto [major, minor] = gpu.capability;
  const bool is_for_servers = minor == 0 && major >= 6 && major <= 10;
  return gpu.f32_to_f64_ratio.value_or(is_for_servers ? 2 : major >= 8 ? 64 : 32);
}

}  // namespace warpscope
