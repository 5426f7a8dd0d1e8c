#include "core/launch_split.h"

#include "core/error.h"
#include "core/format.h"

namespace warpscope {
namespace {

constexpr double aimed_ms = 100;
constexpr double fatal_ms = 1500;  // Windows gives up after 2 s
constexpr double instructions_per_step = 10;
constexpr double cycles_of_a_lone_step = 40;

// The time for which one block, at its worst, keeps an SM's arithmetic busy; and the time it
// takes alone on an SM, where its warps wait for their own results.
struct BlockCost {
  double busy_ms;
  double alone_ms;
};

BlockCost worst_block_cost(const LaunchPlan& plan, const GpuSpec& gpu) {
  const Int2 passes = plan.variant.grid_stride
                          ? divide_up(divide_up(plan.picture.size, plan.block), plan.grid)
                          : Int2{1, 1};
  const double steps = static_cast<double>(passes.area()) * plan.picture.iterations;
  const double slowdown =
      plan.picture.precision == Precision::f64 ? gpu.f32_to_f64_ratio.value_or(64) : 1;
  const double cycles_per_warp_step =
      instructions_per_step * slowdown * warp_size / gpu.cores_per_sm().value_or(64);
  const double cycles_per_ms = 1e3 * gpu.clock_mhz;
  const double busy_ms = steps * plan.warps_per_block() * cycles_per_warp_step / cycles_per_ms;
  return {busy_ms, std::max(busy_ms, steps * cycles_of_a_lone_step / cycles_per_ms)};
}

}  // namespace

std::vector<Region> split_launch(const LaunchPlan& plan, const GpuSpec& gpu) {
  if (!gpu.has_watchdog.value_or(false)) return {{{0, 0}, plan.grid}};

  const BlockCost cost = worst_block_cost(plan, gpu);
  if (cost.alone_ms > fatal_ms) {
    throw InputError(
        "one block of this launch could run for {}, and {} drives a display, which stops any "
        "launch after about 2 s; use more or smaller blocks, or fewer iterations",
        format_time(cost.alone_ms), gpu.name);
  }
  const int resident =
      std::clamp(gpu.sm.threads / (plan.warps_per_block() * warp_size), 1, gpu.sm.blocks);
  const double ms_per_block = std::max(cost.busy_ms, cost.alone_ms / resident);
  constexpr double most_blocks_per_sm = 1e5;  // even empty blocks take time to start
  const auto blocks = static_cast<std::int64_t>(
      gpu.sm_count * std::clamp(aimed_ms / ms_per_block, 1.0, most_blocks_per_sm));
  const Int2 part{static_cast<int>(std::min<std::int64_t>(blocks, plan.grid.x)),
                  static_cast<int>(std::clamp<std::int64_t>(blocks / plan.grid.x, 1, plan.grid.y))};
  constexpr std::int64_t most_parts = 1'000'000;
  if (divide_up(plan.grid, part).area() > most_parts) {
    throw InputError("this launch would need more than {} parts on {}; use fewer iterations",
                     most_parts, gpu.name);
  }

  std::vector<Region> parts;
  for (int y = 0; y < plan.grid.y; y += part.y) {
    for (int x = 0; x < plan.grid.x; x += part.x) {
      parts.push_back(Region{{x, y}, part}.clipped_to(plan.grid));
    }
  }
  return parts;
}

}  // namespace warpscope
