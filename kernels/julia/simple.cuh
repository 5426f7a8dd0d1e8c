// One thread a pixel, with an escape test at every step.
#pragma once

#include "pixel.cuh"

template <class Real>
__device__ Orbit<Real> simple_loop(const JuliaJob<Real>& job,
                                   Orbit<Real> orbit) {
  #pragma unroll 1  // or the compiler would unroll it unasked
  while (orbit.count < job.iterations && is_inside(job, orbit.z)) {
    orbit.z = step(job, orbit.z);
    ++orbit.count;
  }
  return orbit;
}

template <class Real>
__global__ void julia_simple(JuliaJob<Real> job) {
  // Every thread runs this same code. Only its indices differ.
  const unsigned block_x = job.first_block_x + blockIdx.x;
  const unsigned block_y = job.first_block_y + blockIdx.y;
  const unsigned i = block_x * blockDim.x + threadIdx.x;
  const unsigned j = block_y * blockDim.y + threadIdx.y;

  // The grid is rounded up to whole blocks, so some threads hang
  // over the edge of the image.
  if (i >= job.width || j >= job.height) return;

  const Orbit<Real> orbit = simple_loop(job, start_orbit(job, i, j));
  store_orbit(job, j * job.width + i, orbit);
}
