// Computes only half of a symmetric image, for fastest.cuh.
//
// z and -z have the same square, and round alike. If the image is
// centred on 0, a pixel and the one opposite it have the same count.
#pragma once

#include "pixel.cuh"

template <class Real>
__device__ bool is_symmetric(const JuliaJob<Real>& job) {
  return (job.center_x == 0) & (job.center_y == 0);
}

// The lower half is computed. It starts in the middle, where the slow
// pixels usually are, so the launch ends on quick ones.
template <class Real>
__device__ unsigned first_row_to_compute(const JuliaJob<Real>& job) {
  const unsigned middle = is_symmetric(job) ? job.height / 2 : 0;
  return job.first_row > middle ? job.first_row : middle;
}

template <class Real>
__device__ void store_and_mirror(const JuliaJob<Real>& job,
                                 unsigned offset, Orbit<Real> orbit) {
  store_orbit(job, offset, orbit);
  // The middle row of an odd height is its own mirror image.
  const unsigned below_middle = (job.height + 1) / 2 * job.width;
  if (is_symmetric(job) & (offset >= below_middle)) {
    store_orbit(job, job.width * job.height - 1 - offset, orbit);
  }
}
