#include "core/launch_plan.h"

#include "core/error.h"
#include "core/format.h"

namespace warpscope {
namespace {

// Enough for one block a pixel of the largest image. CUDA allows grids that would run for days.
constexpr std::int64_t max_blocks = std::int64_t{max_image_side} * max_image_side;
// Keeps the kernels' 32-bit pixel indices from wrapping round.
constexpr std::int64_t max_threads_across = std::int64_t{1} << 30;

void check_block(const LaunchPlan& plan, const GpuSpec& gpu) {
  const std::int64_t threads = plan.block.area();
  if (threads > gpu.launch.threads_per_block) {
    throw InputError(
        "a block of {} has {} threads, and the limit is {} threads a block; "
        "make the block smaller, and the grid will hold more of them",
        format_size(plan.block), threads, gpu.launch.threads_per_block);
  }
  const std::optional<KernelFacts> facts = kernel_facts(plan.variant, gpu);
  if (!facts || facts->registers == 0) return;
  // Registers go to warps in units of 256, and to a block as if its warps came in fours.
  const int registers_per_warp = round_up(facts->registers * warp_size, 256);
  const int most_threads = facts->max_threads_per_block.value_or(
      gpu.sm.registers_per_block / (4 * registers_per_warp) * 4 * warp_size);
  if (threads > most_threads) {
    throw InputError(
        "a block of {} threads with {} registers each passes the limit of {} registers a block "
        "on {}; this kernel can have at most {} threads a block",
        threads, facts->registers, gpu.sm.registers_per_block, gpu.name, most_threads);
  }
}

void check_grid(const LaunchPlan& plan, const GpuSpec& gpu) {
  if (plan.grid.y > gpu.launch.grid.y) {
    throw InputError("grid.y is {}, and the limit is {}; only grid.x may be larger", plan.grid.y,
                     gpu.launch.grid.y);
  }
  if (plan.grid.area() > max_blocks ||
      std::int64_t{plan.grid.x} * plan.block.x > max_threads_across) {
    throw InputError(
        "a grid of {} is legal in CUDA, but passes Warpscope's limit of {} blocks and {} threads "
        "across; choose a smaller grid",
        format_size(plan.grid), max_blocks, max_threads_across);
  }
}

}  // namespace

Int2 LaunchPlan::covered() const {
  if (variant.grid_stride) return picture.size;
  const auto reach = [](int blocks, int threads, int pixels) {
    return static_cast<int>(std::min<std::int64_t>(std::int64_t{blocks} * threads, pixels));
  };
  return {reach(grid.x, block.x, picture.size.x), reach(grid.y, block.y, picture.size.y)};
}

std::string LaunchPlan::launch_line() const {
  return fmt::format("{}<<<dim3({}, {}), dim3({}, {})>>>(job);", variant.symbol(), grid.x, grid.y,
                     block.x, block.y);
}

LaunchPlan draft_launch(const Scene& scene, const GpuSpec& /*gpu*/) {
  const Variant variant = variant_of(scene);
  const bool one_thread = variant.kernel->mapping == MappingKind::block_per_pixel;
  const Int2 block = one_thread ? Int2{1, 1} : scene.launch.block;
  const Int2 grid = scene.launch.grid.value_or(divide_up(scene.picture.size, block));
  return {scene.picture, variant, grid, block};
}

void check_launch(const LaunchPlan& plan, const GpuSpec& gpu) {
  check_block(plan, gpu);
  check_grid(plan, gpu);
}

void check_universal_limits(const Scene& scene) { plan_launch(scene, GpuSpec()); }

LaunchPlan plan_launch(const Scene& scene, const GpuSpec& gpu) {
  validate(scene);
  const LaunchPlan plan = draft_launch(scene, gpu);
  check_launch(plan, gpu);
  return plan;
}

std::optional<KernelFacts> kernel_facts(const Variant& variant, const GpuSpec& gpu) {
  const auto found = gpu.kernels.find(variant.symbol());
  return found == gpu.kernels.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace warpscope
