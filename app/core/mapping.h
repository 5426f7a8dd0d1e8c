// Which thread computes which pixel, by the kernels' own index arithmetic.
#pragma once

#include <optional>

#include "core/launch_plan.h"

namespace warpscope {

struct ThreadPlace {
  Int2 block;   // blockIdx
  Int2 thread;  // threadIdx
  Int2 pass;    // which of the thread's pixels; (0, 0) unless it has several
  int linear_id = 0;

  [[nodiscard]] int warp() const { return linear_id / warp_size; }
  [[nodiscard]] int lane() const { return linear_id % warp_size; }
  bool operator==(const ThreadPlace&) const = default;
};

// Empty if no thread reaches the pixel. A pixel past the image's edge gives the thread that
// hangs over it.
std::optional<ThreadPlace> thread_of_pixel(const LaunchPlan& plan, Int2 pixel);

// The pixel, which may lie outside the image, of another thread of the same block and pass.
Int2 pixel_of_thread(const LaunchPlan& plan, const ThreadPlace& place, int linear_id);

}  // namespace warpscope
