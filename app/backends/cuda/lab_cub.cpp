// The dot product by cub::DeviceReduce::TransformReduce. CUB's host code needs the CUDA runtime,
// which Warpscope does not link. So this launches CUB's two kernels itself, as that code does.
#include <algorithm>
#include <array>

#include "backends/cuda/device_code/measurements.h"
#include "backends/cuda/fat_binary.h"
#include "backends/cuda/lab_clocks.h"

namespace warpscope {
namespace {

// The first kernel multiplies, and leaves one sum for each block. The second adds those sums.
std::string cub_kernel(const FatBinary& binary, std::string_view name, bool multiplies) {
  for (const std::string_view entry : binary.entries()) {
    const auto has = [&](std::string_view part) { return entry.find(part) != entry.npos; };
    if (has(name) && has("FourProducts") == multiplies) return std::string(entry);
  }
  throw Error("this build lacks {}; build Warpscope again", name);
}

// CUB's kernels state their block in __launch_bounds__.
Launch launch_at_bounds(Device& device, ModuleId module, std::string kernel) {
  const int threads = device.resources(module, kernel).attributes.max_threads_per_block.value();
  return {.kernel = std::move(kernel), .block = {static_cast<std::uint32_t>(threads), 1, 1}};
}

CubPlan plan_cub(cuda::DriverDevice& device, ModuleId module, const Launch& first,
                 std::uint32_t items) {
  int blocks_per_sm = 0;
  DRIVER_CHECK(device.driver(), cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks_per_sm,
               device.function_of(module, first.kernel), static_cast<int>(first.block.x), 0);
  const OwnedMemory plan = allocate_on(device, sizeof(CubPlan));
  device.time(
      module,
      {.kernel = "plan_cub",
       .arguments = {argument_bytes(items), argument_bytes(blocks_per_sm * device.gpu().sm_count),
                     argument_bytes(plan.get())}},
      {.hides_host = false});
  return read_values<CubPlan>(device, plan.get(), 1)[0];
}

}  // namespace

void measure_cub(LabMeasurement& run) {
  const LabClocks clocks(run);
  cuda::DriverDevice& device = clocks.device();
  const FatBinary& binary = lab_helper_binary();
  const ModuleId module = run.store.load(binary.module());
  run.renew_deadline();
  Launch first = launch_at_bounds(device, module, cub_kernel(binary, "DeviceReduceKernel", true));
  Launch second =
      launch_at_bounds(device, module, cub_kernel(binary, "DeviceReduceSingleTileKernel", false));
  const std::uint32_t items = run.lab.sizes().whole("floats") / 4;
  const CubPlan plan = plan_cub(device, module, first, items);
  const OwnedMemory block_sums = allocate_on(device, plan.blocks * sizeof(float));

  const auto address_of = [&](const char* array) { return run.lab.range_of(array).address; };
  // This stands for the iterator at 0, the sum's start, and the operators that have no members.
  const std::vector<std::byte> zero(16);
  first.grid.x = plan.blocks;
  first.arguments = {zero,
                     argument_bytes(block_sums.get()),
                     argument_bytes(items),
                     argument_bytes(plan.share),
                     zero,
                     argument_bytes(std::array{address_of("a"), address_of("b")})};
  second.arguments = {argument_bytes(block_sums.get()),
                      argument_bytes(address_of("total")),
                      argument_bytes(plan.blocks),
                      zero,
                      zero,
                      zero};
  std::array launches{device.prepare(module, first), device.prepare(module, second)};
  const LabWork reduce = [&] {
    for (cuda::ReadyLaunch& launch : launches) launch.queue(default_stream());
  };
  run.renew_deadline();
  std::ignore = clocks.on_host_with_sync(reduce);
  run.check();
  run.time([&] { return clocks.on_gpu(reduce); });
}

}  // namespace warpscope
