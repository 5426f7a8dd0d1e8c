// A warp's 32 seats in shared memory, for refill.cuh.
//
// Slow pixels wait here until a lane is free. The lane leaves its old
// orbit in the seat that it empties. The search for the exact escape
// takes as long for one lane as for all, so it is put off until the
// seats are needed again.
#pragma once

#include "bisect.cuh"
#include "pixel_queue.cuh"

static constexpr unsigned no_pixel = ~0U;

template <class Real>
struct alignas(16) Task {
  Orbit<Real> orbit;
  unsigned offset;
};

// Stopped orbits sit before `first`, and waiting ones from there on.
template <class Real>
struct WaitingRoom {
  Task<Real>* seats;
  unsigned first = 0, end = 0;
};

// How many of the lanes in `mask` come before this one.
__device__ inline unsigned rank_in(unsigned mask, unsigned lane) {
  return __popc(mask & ((1U << lane) - 1));
}

template <int Stretch, class Real>
__device__ void finish(const JuliaJob<Real>& job, Task<Real> task) {
  if (task.offset == no_pixel) return;
  if (task.orbit.count < job.iterations) {
    task.orbit = find_escape<Stretch>(job, task.orbit);
  }
  store_orbit(job, task.offset, within_limit(job, task.orbit));
}

// Nobody may be waiting.
template <int Stretch, class Real>
__device__ void clear_seats(const JuliaJob<Real>& job,
                            WaitingRoom<Real>& room, unsigned lane) {
  __syncwarp();  // every lane can read what the others left
  if (lane < room.end) finish<Stretch>(job, room.seats[lane]);
  __syncwarp();  // and has done so
  room.first = room.end = 0;
}
