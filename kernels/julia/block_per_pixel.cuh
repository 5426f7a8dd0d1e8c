// One block a pixel, and one thread in each block: <<<grid, 1>>>.
//
// It is the easiest kernel to write, and the slowest. A GPU runs
// threads in warps of 32 lanes, and a warp never spans two blocks.
// Here every warp has one lane at work and 31 empty.
#pragma once

#include "simple.cuh"

template <class Real>
__global__ void julia_block_per_pixel(JuliaJob<Real> job) {
  const unsigned i = job.first_block_x + blockIdx.x;
  const unsigned j = job.first_block_y + blockIdx.y;
  if (i >= job.width || j >= job.height) return;

  const Orbit<Real> orbit = simple_loop(job, start_orbit(job, i, j));
  store_orbit(job, j * job.width + i, orbit);
}
