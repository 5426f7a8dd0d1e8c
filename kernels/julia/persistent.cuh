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
  PixelQueue queue = open_queue(threadIdx.y * blockDim.x + threadIdx.x);
  Pixel pixel{};
  while (take_pixels(job, queue, pixel)) {
    if (pixel.exists) {
      const Orbit<Real> start = start_orbit(job, pixel.i, pixel.j);
      store_orbit(job, pixel.j * job.width + pixel.i,
                  bisect_loop<Real, Unroll>(job, start));
    }
    __syncwarp();
  }
}
