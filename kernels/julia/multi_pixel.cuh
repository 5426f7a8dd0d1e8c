// Several pixels a thread, one after another.
//
// A quarter as many blocks have to be started, and each thread works
// out its column once. But each block runs four times as long, and
// the launch is not over until the last of them is.
#pragma once

#include "bisect.cuh"

template <class Real, int Unroll>
__global__ void julia_multi_pixel(JuliaJob<Real> job) {
  const unsigned block_x = job.first_block_x + blockIdx.x;
  const unsigned block_y = job.first_block_y + blockIdx.y;
  const unsigned i = block_x * blockDim.x + threadIdx.x;
  if (i >= job.width) return;

  // A thread's pixels lie a block's height apart, so that the lanes
  // of a warp are always neighbours.
  #pragma unroll 1
  for (unsigned pass = 0; pass < pixels_per_thread; ++pass) {
    const unsigned tile_y = block_y * pixels_per_thread + pass;
    const unsigned j = tile_y * blockDim.y + threadIdx.y;
    if (j >= job.height) return;
    const Orbit<Real> start = start_orbit(job, i, j);
    store_orbit(job, j * job.width + i,
                bisect_loop<Real, Unroll>(job, start));
  }
}
