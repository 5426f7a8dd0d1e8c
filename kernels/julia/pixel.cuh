// What every kernel does for a pixel: find where its orbit starts,
// test whether it has escaped, and store the answer.
#pragma once

#include "../portable.cuh"
#include "job.cuh"
#include "step.cuh"

// An orbit that has taken `count` steps and stands at z.
template <class Real>
struct Orbit {
  Point<Real> z;
  unsigned count;
};

// The middle of pixel (i, j). Row 0 is at the top.
template <class Real>
__device__ Orbit<Real> start_orbit(const JuliaJob<Real>& job,
                                   unsigned i, unsigned j) {
  const Real half = 0.5;
  const Real right = Real(i) + (half - half * Real(job.width));
  const Real up = (half * Real(job.height) - half) - Real(j);
  return {{fma(right, job.pixel_size, job.center_x),
           fma(up, job.pixel_size, job.center_y)},
          0};
}

template <class Real>
__device__ Point<Real> step(const JuliaJob<Real>& job, Point<Real> z) {
  return step(z, Point<Real>{job.c_re, job.c_im});
}

// An orbit that has overflowed is NaN. NaN fails every comparison,
// so it counts as outside, as it should.
template <class Real>
__device__ bool is_inside(const JuliaJob<Real>& job, Point<Real> z) {
  return squared_length(z) <= job.escape_limit;
}

// How far out an orbit is a few steps after its escape tells the
// shader where it lies between two counts.
constexpr int smoothing_steps = 3;

template <class Real>
__device__ void store_orbit(const JuliaJob<Real>& job, unsigned offset,
                            Orbit<Real> orbit) {
  job.counts[offset] = orbit.count;
  if (job.escape_norms == nullptr) return;
  for (int k = 0; k < smoothing_steps; ++k) {
    orbit.z = step(job, orbit.z);
  }
  job.escape_norms[offset] = float(squared_length(orbit.z));
}
