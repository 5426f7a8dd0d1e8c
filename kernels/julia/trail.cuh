// Finds the exact escape without repeating any step, for fastest.cuh.
//
// Each step of a group leaves its point in other registers, which
// costs nothing. Only the last point is checked. A lane that leaves
// the loop keeps its registers, and searches them afterwards.
#pragma once

#include "pixel.cuh"

// The last four points of an orbit.
template <class Real>
struct Trail {
  Point<Real> first, second, third, last;
  unsigned count;  // at the last point
};

template <class Real>
__device__ Trail<Real> trail_from(const JuliaJob<Real>& job,
                                  Orbit<Real> orbit) {
  const Point<Real> second = step(job, orbit.z);
  const Point<Real> third = step(job, second);
  return {orbit.z, second, third, step(job, third), orbit.count + 3};
}

// Takes `Steps` more steps, unless the orbit escapes first.
template <int Steps, class Real>
__device__ void follow(const JuliaJob<Real>& job, Trail<Real>& trail) {
  #pragma unroll
  for (int taken = 0; taken < Steps; taken += 4) {
    if (!is_inside(job, trail.last)) break;
    trail = trail_from(job, {step(job, trail.last), trail.count + 1});
  }
}

// The last point is outside. Two checks find the first one that is.
template <class Real>
__device__ Orbit<Real> first_outside(const JuliaJob<Real>& job,
                                     const Trail<Real>& trail) {
  const bool is_late = is_inside(job, trail.second);
  const Point<Real> earlier = is_late ? trail.third : trail.first;
  const Point<Real> later = is_late ? trail.last : trail.second;
  const unsigned count = is_late ? trail.count : trail.count - 2;
  if (is_inside(job, earlier)) return {later, count};
  return {earlier, count - 1};
}
