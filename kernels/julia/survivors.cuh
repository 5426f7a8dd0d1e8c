// Sorts quick pixels from slow ones, for refill.cuh.
//
// Most pixels escape within a few steps, together with their
// neighbours. A whole warp does those at once. The survivors wait in
// shared memory until a lane is free.
#pragma once

#include "bisect.cuh"
#include "pixel_queue.cuh"

static constexpr unsigned first_steps = 48;

template <class Real>
struct alignas(16) Task {
  Orbit<Real> orbit;
  unsigned offset;
};

// Returns false, and the exact count, if the orbit has ended.
template <class Real>
__device__ bool survives(const JuliaJob<Real>& job,
                         Orbit<Real>& orbit) {
  if (job.test_every_step || job.iterations <= first_steps) {
    orbit = simple_loop(job, orbit);
    return false;
  }
  if (!is_inside(job, orbit.z)) return false;
  #pragma unroll
  for (unsigned count = 8; count <= first_steps; count += 8) {
    const Point<Real> ahead = take_steps<8>(job, orbit.z);
    if (!is_inside(job, ahead)) break;
    orbit = {ahead, count};
  }
  if (orbit.count == first_steps) return true;
  orbit = find_escape<8>(job, orbit);
  return false;
}

// How many of the lanes in `mask` come before this one.
__device__ inline unsigned rank_in(unsigned mask, unsigned lane) {
  return __popc(mask & ((1U << lane) - 1));
}

// Takes pixels until some survive, and packs those into `waiting`.
// Returns how many, or 0 once the image is used up.
template <class Real>
__device__ unsigned find_survivors(const JuliaJob<Real>& job,
                                   PixelQueue& queue,
                                   Task<Real>* waiting) {
  Pixel pixel{};
  while (take_pixels(job, queue, pixel)) {
    Task<Real> task{start_orbit(job, pixel.i, pixel.j),
                    pixel.j * job.width + pixel.i};
    const bool is_slow = pixel.exists && survives(job, task.orbit);
    if (pixel.exists && !is_slow) {
      store_orbit(job, task.offset, task.orbit);
    }
    const unsigned slow = __ballot_sync(all_lanes, is_slow);
    if (slow == 0) continue;
    __syncwarp();  // every lane has read the earlier survivors
    if (is_slow) waiting[rank_in(slow, queue.lane)] = task;
    __syncwarp();  // every lane can read these
    return __popc(slow);
  }
  return 0;
}
