// Hands out pixels to warps while the kernel runs.
//
// One counter in global memory numbers the batches. Atomics on one
// address take turns, so a batch must hold enough work to be worth
// one: several tiles, of a pixel a lane. They lie far apart in their
// row, so that no batch is slow all through.
#pragma once

#include "pixel.cuh"

static constexpr unsigned all_lanes = 0xffffffffU;
static constexpr unsigned tiles_per_batch = 6;

struct PixelQueue {
  unsigned lane;
  unsigned lanes;  // 32, unless the whole block is smaller
  unsigned tiles_left = 0;
  unsigned stride = 0;    // between the tiles of a batch
  unsigned i = 0, j = 0;  // this lane's pixel; it may lie outside
};

__device__ inline PixelQueue open_queue(unsigned thread,
                                        unsigned threads) {
  return {thread % 32, threads < 32 ? threads : 32};
}

// All warps must agree on a tile's shape, so the partial warp at the
// end of a larger block stays out.
__device__ inline bool takes_part(const PixelQueue& queue) {
  const unsigned present = __ballot_sync(all_lanes, true);
  return unsigned(__popc(present)) == queue.lanes;
}

template <class Real>
__device__ bool take_batch(const JuliaJob<Real>& job,
                           PixelQueue& queue) {
  unsigned batch = 0;
  if (queue.lane == 0) batch = atomicAdd(job.next_batch, 1U);
  batch = __shfl_sync(all_lanes, batch, 0);  // lane 0 tells the rest

  // Pixels in a square of 8 x 4 are more alike than 32 in a row.
  const bool is_whole = queue.lanes == 32;
  const unsigned width = is_whole ? 8 : queue.lanes;
  const unsigned across =
      (job.width - 1) / (width * tiles_per_batch) + 1;
  const unsigned top =
      job.first_row + batch / across * (is_whole ? 4 : 1);
  queue.i =
      batch % across * width + (is_whole ? queue.lane % 8 : queue.lane);
  queue.j = top + (is_whole ? queue.lane / 8 : 0);
  queue.stride = across * width;
  queue.tiles_left = top < job.end_row ? tiles_per_batch : 0;
  return top < job.end_row;
}

// All lanes of a warp call this together, and get one pixel each.
// It returns false once the image is used up.
template <class Real>
__device__ bool take_tile(const JuliaJob<Real>& job,
                          PixelQueue& queue) {
  queue.i += queue.stride;
  if (queue.tiles_left == 0 && !take_batch(job, queue)) return false;
  --queue.tiles_left;
  return true;
}

template <class Real>
__device__ bool has_pixel(const JuliaJob<Real>& job,
                          const PixelQueue& queue) {
  return queue.i < job.width && queue.j < job.end_row;
}
