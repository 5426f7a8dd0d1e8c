// A grid-stride loop covers an image of any size with a grid of any
// size. When a thread has done its pixel, it moves on by the width of
// the whole grid, and at the end of the row by its height.
#pragma once

#include "pixel.cuh"

// `Loop` is another kernel's loop, such as simple_loop<float>.
template <class Real, auto Loop>
__global__ void julia_grid_stride(JuliaJob<Real> job) {
  const unsigned block_x = job.first_block_x + blockIdx.x;
  const unsigned block_y = job.first_block_y + blockIdx.y;
  const unsigned first_i = block_x * blockDim.x + threadIdx.x;
  const unsigned first_j = block_y * blockDim.y + threadIdx.y;
  const unsigned stride_i = job.grid_x * blockDim.x;
  const unsigned stride_j = job.grid_y * blockDim.y;

  for (unsigned j = first_j; j < job.height; j += stride_j) {
    for (unsigned i = first_i; i < job.width; i += stride_i) {
      const Orbit<Real> orbit = Loop(job, start_orbit(job, i, j));
      store_orbit(job, j * job.width + i, orbit);
    }
  }
}
