// The simple loop, unrolled, and nothing else.
//
// The compiler writes the body out Unroll times, so the jump back
// comes once in Unroll steps. Every step still has its escape test
// and its test of the limit, so nothing is gained. Compare with
// unrolled.cuh.
#pragma once

#include "pixel.cuh"

template <class Real, int Unroll>
__device__ Orbit<Real> pragma_unroll_loop(const JuliaJob<Real>& job,
                                          Orbit<Real> orbit) {
  #pragma unroll Unroll
  for (; orbit.count < job.iterations; ++orbit.count) {
    if (!is_inside(job, orbit.z)) break;
    orbit.z = step(job, orbit.z);
  }
  return orbit;
}

template <class Real, int Unroll>
__global__ void julia_pragma_unroll(JuliaJob<Real> job) {
  const unsigned block_x = job.first_block_x + blockIdx.x;
  const unsigned block_y = job.first_block_y + blockIdx.y;
  const unsigned i = block_x * blockDim.x + threadIdx.x;
  const unsigned j = block_y * blockDim.y + threadIdx.y;
  if (i >= job.width || j >= job.height) return;

  const Orbit<Real> start = start_orbit(job, i, j);
  store_orbit(job, j * job.width + i,
              pragma_unroll_loop<Real, Unroll>(job, start));
}
