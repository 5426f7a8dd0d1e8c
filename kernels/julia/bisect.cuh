// Finds the escape by halving, instead of replaying step by step.
//
// A warp replays for as long as its unluckiest lane needs: nearly a
// whole stretch, with a test at every step. Halving takes as many
// steps, but only log2(Unroll) tests, and every lane takes the same
// path.
#pragma once

#include "unrolled.cuh"

// The orbit is inside now, and outside after `Steps` more steps.
template <int Steps, class Real>
__device__ Orbit<Real> find_escape(const JuliaJob<Real>& job,
                                   Orbit<Real> orbit) {
  if constexpr (Steps == 1) {
    return {step(job, orbit.z), orbit.count + 1};
  } else {
    const Point<Real> middle = take_steps<Steps / 2>(job, orbit.z);
    if (is_inside(job, middle)) {
      orbit = {middle, orbit.count + Steps / 2};
    }
    return find_escape<Steps / 2>(job, orbit);
  }
}

// The last stretch may have run past the iteration limit.
template <class Real>
__device__ Orbit<Real> within_limit(const JuliaJob<Real>& job,
                                    Orbit<Real> orbit) {
  if (orbit.count > job.iterations) orbit.count = job.iterations;
  return orbit;
}

template <class Real, int Unroll>
__device__ Orbit<Real> bisect_loop(const JuliaJob<Real>& job,
                                   Orbit<Real> orbit) {
  if (job.test_every_step) return simple_loop(job, orbit);
  if (!is_inside(job, orbit.z)) return orbit;

  #pragma unroll 1
  while (orbit.count < job.iterations) {
    const Point<Real> ahead = take_steps<Unroll>(job, orbit.z);
    if (!is_inside(job, ahead)) break;
    orbit = {ahead, orbit.count + Unroll};
  }
  // Lanes that reached the limit search too. Behind an `if`, the
  // compiler lets each lane search as it leaves the loop, alone.
  return within_limit(job, find_escape<Unroll>(job, orbit));
}

template <class Real, int Unroll>
__global__ void julia_bisect(JuliaJob<Real> job) {
  const unsigned block_x = job.first_block_x + blockIdx.x;
  const unsigned block_y = job.first_block_y + blockIdx.y;
  const unsigned i = block_x * blockDim.x + threadIdx.x;
  const unsigned j = block_y * blockDim.y + threadIdx.y;
  if (i >= job.width || j >= job.height) return;

  const Orbit<Real> start = start_orbit(job, i, j);
  store_orbit(job, j * job.width + i,
              bisect_loop<Real, Unroll>(job, start));
}
