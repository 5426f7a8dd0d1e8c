// Exact cycle detection, for fastest.cuh.
//
// Inside the set, an orbit is drawn to a cycle, and rounding soon
// makes it repeat bit for bit. An orbit that is exactly where it was
// before can never escape, so its count is the limit. No tolerance is
// involved, and no count changes.
#pragma once

#include "refill.cuh"

template <class Real>
__device__ bool is_same(Point<Real> a, Point<Real> b) {
  return a.x == b.x && a.y == b.y;
}

template <class Real, int Steps>
__device__ bool take_stretch_or_skip(const JuliaJob<Real>& job,
                                     Lane<Real>& lane) {
  Orbit<Real>& orbit = lane.task.orbit;
  // With 32 steps these two are 24 apart, which shows a period of 1,
  // 2, 3, 4, 6, 8, 12 or 24 at once.
  const Point<Real> early = take_steps<Steps / 4>(job, orbit.z);
  const Point<Real> ahead = take_steps<Steps - Steps / 4>(job, early);
  const bool advances =
      is_inside(job, ahead) & (orbit.count < job.iterations);
  if (advances) orbit = {ahead, orbit.count + Steps};

  // Any other period is found by Brent's method: compare with one
  // remembered point, and move that on whenever the count doubles.
  const bool repeats_early = is_same(ahead, early);
  const bool repeats_late = is_same(ahead, lane.remembered);
  if (advances & (repeats_early | repeats_late)) {
    orbit.count = job.iterations;
  }
  if (orbit.count >= lane.remember_at) {
    lane.remembered = ahead;
    lane.remember_at = 2 * orbit.count;
  }
  return advances & (orbit.count < job.iterations);
}
