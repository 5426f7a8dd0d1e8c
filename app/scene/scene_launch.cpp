#include "scene/scene_launch.h"

namespace warpscope {
namespace {

// Launches enough warps to hide the latency of arithmetic. More warps would only slow the end of
// the launch, when the last slow pixels compete for their SMs.
Int2 persistent_grid(const LaunchPlan& plan, const GpuSpec& gpu) {
  // The quick pixels of `fastest` branch often, and that latency takes more warps to hide.
  const int warps_per_sm = plan.variant.kernel->name == "fastest" ? 32 : 24;
  if (gpu.sm_count == 0 || plan.block.area() > gpu.launch.threads_per_block) return {1, 1};
  int blocks = warps_per_sm / plan.warps_per_block();
  if (const std::optional<BlockResources> needs = block_resources(plan, gpu)) {
    blocks = std::min(blocks, occupancy_of(gpu.capability, gpu.sm, *needs).blocks_per_sm);
  }
  return {gpu.sm_count * std::max(blocks, 1), 1};
}

}  // namespace

KernelVariant variant_of(const Scene& scene) {
  const KernelInfo& kernel = kernel_of(scene.launch);
  return {&kernel, scene.picture.precision, kernel.unrolls ? scene.launch.unroll : 1,
          scene.launch.grid_stride && kernel.has_fixed_mapping() && !scene.launch.code,
          scene.launch.code};
}

LaunchPlan draft_launch(const Scene& scene, const GpuSpec& gpu) {
  const KernelVariant variant = variant_of(scene);
  const bool one_thread = variant.kernel->mapping == MappingKind::block_per_pixel;
  const Int2 block = one_thread ? Int2{1, 1} : scene.launch.block;
  LaunchPlan plan{scene.picture, variant, {}, block, scene.launch.shared_bytes};
  if (scene.launch.grid) {
    plan.grid = *scene.launch.grid;
  } else if (plan.has_fixed_mapping()) {
    plan.grid = divide_up(divide_up(scene.picture.size, block), {1, plan.tiles_per_block()});
  } else {
    plan.grid = persistent_grid(plan, gpu);
  }
  return plan;
}

Scene scene_with(Scene scene, const LaunchPlan& plan, const GpuSpec& gpu) {
  const KernelVariant& variant = plan.variant;
  const bool takes_a_block = variant.kernel->mapping != MappingKind::block_per_pixel;
  scene.picture = plan.picture;
  scene.launch = {variant.code ? scene.launch.kernel : std::string(variant.kernel->name),
                  takes_a_block ? plan.block : scene.launch.block,
                  {},
                  variant.grid_stride,
                  variant.kernel->unrolls ? variant.unroll : scene.launch.unroll,
                  plan.shared_bytes,
                  variant.code};
  if (draft_launch(scene, gpu).grid != plan.grid) scene.launch.grid = plan.grid;
  return scene;
}

void check_universal_limits(const Scene& scene) { plan_launch(scene, GpuSpec()); }

LaunchPlan plan_launch(const Scene& scene, const GpuSpec& gpu) {
  validate(scene);
  const LaunchPlan plan = draft_launch(scene, gpu);
  check_launch(plan, gpu);
  return plan;
}

}  // namespace warpscope
