#include "core/mapping.h"

namespace warpscope {

std::optional<ThreadPlace> thread_of_pixel(const LaunchPlan& plan, Int2 pixel) {
  if (pixel.x < 0 || pixel.y < 0) return std::nullopt;
  const Int2 tile{pixel.x / plan.block.x, pixel.y / plan.block.y};
  if (!plan.variant.grid_stride && !plan.grid.contains(tile)) return std::nullopt;
  ThreadPlace place;
  place.block = {tile.x % plan.grid.x, tile.y % plan.grid.y};
  place.pass = {tile.x / plan.grid.x, tile.y / plan.grid.y};
  place.thread = {pixel.x % plan.block.x, pixel.y % plan.block.y};
  place.linear_id = place.thread.y * plan.block.x + place.thread.x;
  return place;
}

Int2 pixel_of_thread(const LaunchPlan& plan, const ThreadPlace& place, int linear_id) {
  const Int2 tile{place.pass.x * plan.grid.x + place.block.x,
                  place.pass.y * plan.grid.y + place.block.y};
  return {tile.x * plan.block.x + linear_id % plan.block.x,
          tile.y * plan.block.y + linear_id / plan.block.x};
}

}  // namespace warpscope
