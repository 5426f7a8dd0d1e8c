// Hands out pixels to warps while the kernel runs.
//
// One counter in global memory numbers the batches. Atomics on one
// address take turns, so a batch must hold enough work to be worth
// one: six tiles of 8 x 4 pixels. The six lie far apart in their row,
// so that no batch is slow all through.
#pragma once

#include "pixel.cuh"

static constexpr unsigned all_lanes = 0xffffffffU;
static constexpr unsigned tiles_per_batch = 6;
static constexpr unsigned pixels_per_batch = 32 * tiles_per_batch;

struct PixelQueue {
  unsigned lane;
  unsigned lanes;  // fewer than 32 in a block's last, partial warp
  unsigned taken = pixels_per_batch;
  unsigned left = 0, top = 0;  // the corner of the batch's first tile
};

struct Pixel {
  unsigned i, j;
  bool exists;
};

// All lanes of a warp call this together, and get one pixel each.
// It returns false once the image is used up.
template <class Real>
__device__ bool take_pixels(const JuliaJob<Real>& job,
                            PixelQueue& queue, Pixel& pixel) {
  const unsigned across = (job.width - 1) / (8 * tiles_per_batch) + 1;
  if (queue.taken >= pixels_per_batch) {
    if (queue.top >= job.end_row) return false;
    unsigned batch = 0;
    if (queue.lane == 0) batch = atomicAdd(job.next_batch, 1U);
    batch = __shfl_sync(all_lanes, batch, 0);  // lane 0 tells the rest
    queue.left = 8 * (batch % across);
    queue.top = job.first_row + 4 * (batch / across);
    if (queue.top >= job.end_row) return false;
    queue.taken = 0;
  }
  const unsigned slot = queue.taken + queue.lane;
  queue.taken += queue.lanes;
  pixel.i = queue.left + slot / 32 * 8 * across + slot % 8;
  pixel.j = queue.top + slot / 8 % 4;
  // A slot past the end of the batch lies past the image's edge too.
  pixel.exists = pixel.i < job.width && pixel.j < job.end_row;
  return true;
}

__device__ inline PixelQueue open_queue(unsigned thread_in_block) {
  const unsigned present = __ballot_sync(all_lanes, true);
  return {thread_in_block % 32, unsigned(__popc(present))};
}
