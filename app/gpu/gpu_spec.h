// A GPU as a plain value, whether it is in this machine, in a recording or in the catalogue.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "base/geometry.h"
#include "base/message.h"
#include "base/source.h"
#include "gpu/architecture.h"

namespace warpscope {

// The same on every GPU since compute capability 3.0.
struct LaunchLimits {
  int threads_per_block = 1024;
  Int2 block{1024, 1024};
  int block_z = 64;
  Int2 grid{2147483647, 65535};
  int grid_z = 65535;
  int default_shared_bytes_per_block = 48 * 1024;

  bool operator==(const LaunchLimits&) const = default;
};

// The resources that one compiled kernel needs on one GPU.
struct KernelAttributes {
  int registers = 0;
  int static_shared_bytes = 0;
  std::optional<int> max_threads_per_block;  // known only for a real device
  Source source = Source::recorded;

  bool operator==(const KernelAttributes&) const = default;
};

struct GpuSpec {
  std::string name;
  Source source = Source::recorded;
  Message origin;  // who recorded these values

  ComputeCapability capability;
  int sm_count = 0;
  int clock_mhz = 0;
  int memory_clock_mhz = 0;
  int memory_bus_bits = 0;
  std::int64_t memory_bytes = 0;
  int l2_bytes = 0;
  int constant_bytes = 64 * 1024;
  LaunchLimits launch;
  SmLimits sm;

  std::optional<int> f32_to_f64_ratio;
  std::optional<bool> has_watchdog;
  std::optional<int> driver_version;  // as CUDA gives them: 12090 is 12.9
  std::optional<int> runtime_version;
  std::map<std::string, KernelAttributes> kernels;  // by KernelVariant::symbol()
  // What its microbenchmarks gave, by the names of gpu/calibration.h. Only a recording has any.
  std::map<std::string, double> calibration;

  [[nodiscard]] std::optional<int> cores_per_sm() const;
  // Cores × clock: each core does one fused multiply-add (two FLOPs) per cycle.
  [[nodiscard]] std::optional<double> peak_fma_per_second() const;
  [[nodiscard]] double peak_bytes_per_second() const;
  bool operator==(const GpuSpec&) const = default;
};

// The name without the maker and the brand, such as "RTX 4090".
std::string_view short_name(const GpuSpec& gpu);
std::string cuda_version_text(int version);

}  // namespace warpscope
