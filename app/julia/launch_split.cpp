#include "julia/launch_split.h"

#include "base/error.h"
#include "base/format.h"
#include "julia/mapping.h"

namespace warpscope {
namespace {

constexpr double target_ms = 100;
constexpr double watchdog_ms = 1500;  // Windows gives up after 2 s
constexpr double instructions_per_step = 10;
constexpr double cycles_of_a_lone_step = 40;

struct BlockCost {
  double busy_ms;   // how long the block keeps an SM's arithmetic units busy
  double alone_ms;  // how long it takes alone on an SM, where its warps wait for their own results
};

BlockCost worst_block_cost(const LaunchPlan& plan, const GpuSpec& gpu, double pixels_each) {
  const double steps = pixels_each * plan.picture.iterations;
  const double slowdown =
      plan.picture.precision == Precision::f64 ? gpu.f32_to_f64_ratio.value_or(64) : 1;
  const double cycles_per_warp_step =
      instructions_per_step * slowdown * warp_size / gpu.cores_per_sm().value_or(64);
  const double cycles_per_ms = 1e3 * gpu.clock_mhz;
  const double busy_ms = steps * plan.warps_per_block() * cycles_per_warp_step / cycles_per_ms;
  return {busy_ms, std::max(busy_ms, steps * cycles_of_a_lone_step / cycles_per_ms)};
}

void check_against_watchdog(const BlockCost& cost, const GpuSpec& gpu) {
  if (cost.alone_ms > watchdog_ms) {
    throw InputError(
        "one block of this launch could run for {}, and {} drives a display, which stops any "
        "launch after about 2 s; use more or smaller blocks, or fewer iterations",
        format_time(cost.alone_ms), gpu.name);
  }
}

std::vector<LaunchPart> split_by_rows(const LaunchPlan& plan, const GpuSpec& gpu) {
  constexpr int rows_per_tile = 4;
  // The batches of `fastest` have a tile every 256 pixels across the image.
  const double tiles_per_batch =
      plan.variant.kernel->skips_steps ? divide_up(plan.picture.size.x, 256) : 6;
  const double blocks = std::min<double>(static_cast<double>(plan.grid.area()),
                                         1.0 * gpu.sm_count * resident_blocks_per_sm(plan, gpu));
  const double pixels_each =
      plan.picture.size.x * rows_per_tile / (blocks * plan.threads_per_block());
  check_against_watchdog(worst_block_cost(plan, gpu, std::max(pixels_each, tiles_per_batch)), gpu);
  const BlockCost cost = worst_block_cost(plan, gpu, pixels_each);
  const double ms = std::max(cost.alone_ms, cost.busy_ms * blocks / gpu.sm_count);
  const int rows = rows_per_tile * static_cast<int>(std::clamp(target_ms / ms, 1.0, 1e4));
  std::vector<LaunchPart> parts;
  for (int row = 0; row < plan.picture.size.y; row += rows) {
    parts.push_back({{{}, plan.grid}, row, std::min(row + rows, plan.picture.size.y)});
  }
  return parts;
}

std::vector<LaunchPart> split_by_blocks(const LaunchPlan& plan, const GpuSpec& gpu) {
  const BlockCost cost = worst_block_cost(plan, gpu, static_cast<double>(passes_of(plan).area()));
  check_against_watchdog(cost, gpu);
  const double ms_per_block =
      std::max(cost.busy_ms, cost.alone_ms / resident_blocks_per_sm(plan, gpu));
  constexpr double max_blocks_per_sm = 1e5;  // even empty blocks take time to start
  const auto blocks = static_cast<std::int64_t>(
      gpu.sm_count * std::clamp(target_ms / ms_per_block, 1.0, max_blocks_per_sm));
  const Int2 part{static_cast<int>(std::min<std::int64_t>(blocks, plan.grid.x)),
                  static_cast<int>(std::clamp<std::int64_t>(blocks / plan.grid.x, 1, plan.grid.y))};
  constexpr std::int64_t max_parts = 1'000'000;
  if (divide_up(plan.grid, part).area() > max_parts) {
    throw InputError("this launch would need more than {} parts on {}; use fewer iterations",
                     max_parts, gpu.name);
  }

  std::vector<LaunchPart> parts;
  for (int y = 0; y < plan.grid.y; y += part.y) {
    for (int x = 0; x < plan.grid.x; x += part.x) {
      parts.push_back({Region{{x, y}, part}.clipped_to(plan.grid), 0, plan.picture.size.y});
    }
  }
  return parts;
}

}  // namespace

std::vector<LaunchPart> split_launch(const LaunchPlan& plan, const GpuSpec& gpu) {
  // A user's kernel may ignore the offsets that the parts depend on.
  if (plan.variant.code || !gpu.has_watchdog.value_or(false)) return {whole_launch(plan)};
  return plan.has_fixed_mapping() ? split_by_blocks(plan, gpu) : split_by_rows(plan, gpu);
}

}  // namespace warpscope
