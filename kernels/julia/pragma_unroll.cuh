// The simple loop, unrolled, and nothing else.
//
// The compiler writes the body out Unroll times, so the test of the
// iteration limit and the jump back come once in Unroll steps. Every
// step still has its escape test. Compare with unrolled.cuh.
#pragma once

#include "simple.cuh"

template <class Real, int Unroll>
__device__ Orbit<Real> pragma_unroll_loop(const JuliaJob<Real>& job,
                                          Orbit<Real> orbit) {
  bool inside = true;
  #pragma unroll 1
  while (inside && orbit.count + Unroll <= job.iterations) {
    #pragma unroll
    for (int k = 0; k < Unroll; ++k) {
      inside = is_inside(job, orbit.z);
      if (!inside) break;
      orbit.z = step(job, orbit.z);
      ++orbit.count;
    }
  }
  // The last few steps before the iteration limit.
  return simple_loop(job, orbit);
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
