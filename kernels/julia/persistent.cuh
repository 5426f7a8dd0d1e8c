// A persistent grid: only as many blocks as keep the GPU busy.
//
// No thread owns a pixel. Each warp fetches more from a queue until
// the image is done, so a quick warp never sits in a block that is
// waiting for a slow one. Which thread gets which pixel is decided at
// run time.
#pragma once

#include "bisect.cuh"
#include "pixel_queue.cuh"

template <class Real, int Unroll>
__global__ void julia_persistent(JuliaJob<Real> job) {
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  const unsigned threads = blockDim.x * blockDim.y;
  PixelQueue queue = open_queue(thread, threads);
  if (!takes_part(queue)) return;

  while (take_tile(job, queue)) {
    if (has_pixel(job, queue)) {
      const Orbit<Real> start = start_orbit(job, queue.i, queue.j);
      store_orbit(job, queue.j * job.width + queue.i,
                  bisect_loop<Real, Unroll>(job, start));
    }
    __syncwarp();
  }
}
