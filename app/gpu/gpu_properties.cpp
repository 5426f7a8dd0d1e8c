#include "gpu/gpu_properties.h"

#include <fmt/format.h>

#include "base/format.h"

namespace warpscope {
namespace {

struct Rows {
  Source source;
  MessageId group;  // of the rows that are added next
  std::vector<GpuProperty> list;

  void add(MessageId label, const Message& value, MessageId explanation) {
    list.push_back({group, label, value, source, explanation});
  }
  void add(MessageId label, std::string_view number, MessageId explanation) {
    add(label, verbatim(number), explanation);
  }
  void add_counted(MessageId label, const Message& value, MessageId explanation) {
    list.push_back({group, label, value, Source::counted, explanation});
  }
};

template <class Value, class Write>
Message or_unknown(const std::optional<Value>& value, Write write) {
  return value ? arranged("{}", write(*value)) : tr("unknown");
}

std::string teraflops(double fma_per_second) {
  return format_significant(2 * fma_per_second / 1e12) + " TFLOP/s";
}

void add_hardware(Rows& rows, const GpuSpec& gpu) {
  const Architecture* architecture = find_architecture(gpu.capability);
  rows.group = tr("Processors");
  rows.add(tr("Compute capability"),
           gpu.capability.text() + (architecture ? fmt::format(" {}", architecture->family) : ""),
           tr("The version of the SM's design. It determines the instruction set and the limits "
              "below."));
  rows.add(tr("SMs"), format_count(gpu.sm_count),
           tr("Streaming multiprocessors. Each block runs on one SM, from start to end."));
  rows.add_counted(tr("Cores per SM"), or_unknown(gpu.cores_per_sm(), format_count),
                   tr("The number of single-precision arithmetic units in one SM. It depends on "
                      "the compute capability."));
  rows.add_counted(
      tr("Cores"),
      or_unknown(gpu.cores_per_sm(),
                 [&](std::int64_t cores) { return format_count(cores * gpu.sm_count); }),
      tr("SMs × cores per SM. A core is one arithmetic unit, much simpler than a CPU core."));
  rows.add(tr("Clock"), format_count(gpu.clock_mhz) + " MHz",
           tr("The rated clock of the SMs. Heat and power limits can lower it, and some GPUs boost "
              "above it."));

  rows.group = tr("Memory");
  rows.add(tr("Global memory"), format_bytes(gpu.memory_bytes),
           tr("The GPU's own RAM, where cudaMalloc allocates. Every thread can access it."));
  rows.add(tr("Memory clock"), format_count(gpu.memory_clock_mhz) + " MHz",
           tr("Data moves twice in each cycle of this clock."));
  rows.add(tr("Memory bus"), tr("{} bits", format_count(gpu.memory_bus_bits)),
           tr("How many bits move to or from global memory at once."));
  rows.add(tr("L2 cache"), format_bytes(gpu.l2_bytes),
           tr("One cache that all SMs share, in front of global memory."));
  rows.add(tr("Constant memory"), format_bytes(gpu.constant_bytes),
           tr("Read-only for kernels. It is fast when all lanes of a warp read the same address."));

  const std::optional<double> f32 = gpu.peak_fma_per_second();
  rows.group = tr("Peak rates");
  rows.add_counted(tr("f32 arithmetic"), or_unknown(f32, teraflops),
                   tr("Cores × clock × 2, because a fused multiply-add counts as two operations."));
  rows.add_counted(
      tr("f64 arithmetic"),
      f32 && gpu.f32_to_f64_ratio ? verbatim(teraflops(*f32 / *gpu.f32_to_f64_ratio))
                                  : tr("unknown"),
      tr("The f32 peak divided by the ratio that the device reports. On gaming GPUs it "
         "is 32 or 64."));
  rows.add_counted(tr("Memory bandwidth"),
                   verbatim(format_significant(gpu.peak_bytes_per_second() / 1e9) + " GB/s"),
                   tr("Memory clock × 2 × bus width. A real copy reaches somewhat less."));
}

void add_limits_and_software(Rows& rows, const GpuSpec& gpu) {
  const LaunchLimits& launch = gpu.launch;
  rows.group = tr("One SM holds");
  rows.add(tr("Threads"), format_count(gpu.sm.threads),
           tr("The maximum number of threads that can be resident on one SM."));
  rows.add_counted(tr("Warps"), verbatim(format_count(gpu.sm.warps())),
                   tr("Threads ÷ 32. The SM switches among its resident warps at no cost."));
  rows.add(tr("Blocks"), format_count(gpu.sm.blocks),
           tr("The maximum number of resident blocks, whatever their size. Very small blocks "
              "cannot fill an SM."));
  rows.add(tr("Registers"), format_count(gpu.sm.registers),
           tr("32-bit registers, divided among all resident threads."));
  rows.add(tr("Shared memory"), format_bytes(gpu.sm.shared_bytes),
           tr("Fast memory on the SM, divided among its resident blocks."));

  rows.group = tr("Launch limits");
  rows.add(tr("Threads per block"), format_count(launch.threads_per_block),
           tr("The limit on blockDim.x × blockDim.y × blockDim.z."));
  rows.add(tr("Block size"), fmt::format("{}×{}", format_size(launch.block), launch.block_z),
           tr("The limit on each of blockDim's x, y and z. Their product has its own limit."));
  rows.add(tr("Grid x"), format_count(launch.grid.x), tr("The limit on gridDim.x."));
  rows.add(tr("Grid y, z"), fmt::format("{}, {}", launch.grid.y, launch.grid_z),
           tr("The limits on gridDim.y and gridDim.z. Only these two are limited to 65535."));
  rows.add(tr("Registers per block"), format_count(gpu.sm.registers_per_block),
           tr("A kernel that needs many registers per thread can only have small blocks."));
  rows.add(tr("Shared memory per block"),
           tr("{}, or {}", format_bytes(launch.default_shared_bytes_per_block),
              format_bytes(gpu.sm.shared_bytes_per_block)),
           tr("The first value is the default limit. A kernel can use up to the second if it opts "
              "in with cudaFuncSetAttribute."));

  rows.group = tr("Software");
  rows.add(tr("Driver supports CUDA"), or_unknown(gpu.driver_version, cuda_version_text),
           tr("The newest CUDA version that the installed driver supports."));
  rows.add(tr("Built with CUDA"), or_unknown(gpu.runtime_version, cuda_version_text),
           tr("The toolkit that Warpscope was built with. The driver's major version must match it "
              "or be newer."));
  rows.add(tr("Watchdog"),
           or_unknown(gpu.has_watchdog, [](bool on) { return on ? tr("on") : tr("off"); }),
           tr("A GPU that drives a display stops any launch after a few seconds. Warpscope then "
              "splits long launches."));
}

}  // namespace

std::vector<GpuProperty> gpu_properties(const GpuSpec& gpu) {
  Rows rows{gpu.source};
  add_hardware(rows, gpu);
  add_limits_and_software(rows, gpu);
  return std::move(rows.list);
}

}  // namespace warpscope
