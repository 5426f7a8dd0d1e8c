#include "backends/device_launch.h"

#include <bit>

#include "julia/julia_job.h"

namespace warpscope {
namespace {

Dim3 to_dim3(Int2 size) {
  return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y), 1};
}

}  // namespace

Launch launch_of(const LaunchPlan& plan, const LaunchPart& part, const std::string& kernel,
                 const JuliaBuffers& buffers) {
  Launch launch{kernel, to_dim3(part.blocks.size), to_dim3(plan.block),
                static_cast<std::uint32_t>(plan.shared_bytes)};
  launch.arguments.push_back(with_job(plan.picture, plan.grid, [&](auto job) {
    job.counts = std::bit_cast<unsigned*>(buffers.counts);
    job.escape_norms = std::bit_cast<float*>(buffers.escape_norms);
    job.next_batch = std::bit_cast<unsigned*>(buffers.next_batch);
    job.first_block_x = static_cast<unsigned>(part.blocks.origin.x);
    job.first_block_y = static_cast<unsigned>(part.blocks.origin.y);
    job.first_row = static_cast<unsigned>(part.first_row);
    job.end_row = static_cast<unsigned>(part.end_row);
    return argument_bytes(job);
  }));
  if (buffers.block_clocks != 0) launch.arguments.push_back(argument_bytes(buffers.block_clocks));
  return launch;
}

void clear_pixels(Device& device, const LaunchPlan& plan, const JuliaBuffers& buffers,
                  std::uint64_t pixels) {
  static_assert(unwritten == 0xffffffff);
  device.fill(buffers.counts, std::byte{0xff}, pixels * sizeof(std::uint32_t));
  if (buffers.escape_norms != 0 && (plan.variant.code || plan.covered() != plan.picture.size))
    device.fill(buffers.escape_norms, std::byte{0}, pixels * sizeof(float));
}

Sample launch_parts(Device& device, ModuleId module, const std::string& kernel,
                    const LaunchPlan& plan, std::span<const LaunchPart> parts,
                    const JuliaBuffers& buffers, const TimingOptions& options) {
  Sample total{0, static_cast<int>(parts.size())};
  for (const LaunchPart& part : parts) {
    if (!plan.has_fixed_mapping() || plan.variant.code)
      device.fill(buffers.next_batch, std::byte{0}, sizeof(unsigned));
    const Sample sample = device.time(module, launch_of(plan, part, kernel, buffers), options);
    total.milliseconds += sample.milliseconds;
    total.is_throttled = sample.is_throttled;
    total.bottleneck = sample.bottleneck;
    if (parts.size() > 1) throw_if_stopped(options.should_stop);
  }
  return total;
}

}  // namespace warpscope
