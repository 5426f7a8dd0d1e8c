// Stage 3 of fastest.cuh: the orbits that outlast their tile.
//
// As in refill.cuh, each lane follows one of them, and trades it in
// the waiting room when it stops. Here the warp comes back to its
// tiles whenever the room has nobody left for an idle lane.
#pragma once

#include "cycles.cuh"
#include "tile_walk.cuh"

template <class Real>
struct SlowOrbits {
  WaitingRoom<Real> room;
  unsigned idle;  // the lanes that have no orbit, or a stopped one
  Lane<Real> lane{};
};

template <int Steps, class Real>
__device__ void store_stopped(const JuliaJob<Real>& job,
                              Task<Real> task) {
  if (task.offset == no_pixel) return;
  if (task.orbit.count < job.iterations) {
    task.orbit = find_escape<Steps>(job, task.orbit);
  }
  store_and_mirror(job, task.offset, within_limit(job, task.orbit));
}

// Nobody may be waiting.
template <int Steps, class Real>
__device__ void empty_room(const JuliaJob<Real>& job,
                           const WarpInGrid& warp,
                           WaitingRoom<Real>& room) {
  __syncwarp();  // every lane can read what the others left
  if (warp.lane < room.end) {
    store_stopped<Steps>(job, room.seats[warp.lane]);
  }
  __syncwarp();  // and has done so
  room.first = room.end = 0;
}

// Seats the task of each lane in `arriving`. Then takes steps until
// nobody waits and some lane is idle.
template <int Steps, class Real>
__device__ void add_orbits(const JuliaJob<Real>& job,
                           const WarpInGrid& warp,
                           SlowOrbits<Real>& slow, unsigned arriving,
                           Task<Real> task) {
  WaitingRoom<Real>& room = slow.room;
  const unsigned me = 1U << warp.lane;
  if (room.end + __popc(arriving) > warp.lanes) {
    empty_room<Steps>(job, warp, room);
  }
  if (arriving & me) {
    room.seats[room.end + rank_in(arriving, warp.lane)] = task;
  }
  room.end += __popc(arriving);
  __syncwarp();  // every lane can read these

  for (;;) {
    const unsigned seat = room.first + rank_in(slow.idle, warp.lane);
    if ((slow.idle & me) && seat < room.end) {
      task = room.seats[seat];
      room.seats[seat] = slow.lane.task;
      slow.lane = {task, task.orbit.z};
    }
    room.first += __popc(slow.idle);
    if (room.first > room.end) {
      room.first = room.end;
      slow.idle &= __ballot_sync(all_lanes, seat >= room.end);
      return;
    }
    // Trading costs a quarter of a stretch, so it can wait that long.
    unsigned wasted = 0;
    do {
      const bool is_busy =
          take_stretch_or_skip<Real, Steps>(job, slow.lane);
      slow.idle = __ballot_sync(all_lanes, !is_busy);
      wasted += __popc(slow.idle);
    } while (4 * wasted < warp.lanes);
  }
}

// No tiles are left, so each lane follows its last orbit to the end.
template <int Steps, class Real>
__device__ void finish_orbits(const JuliaJob<Real>& job,
                              const WarpInGrid& warp,
                              SlowOrbits<Real>& slow) {
  if (slow.room.end == 0) return;  // none ever arrived
  empty_room<Steps>(job, warp, slow.room);
  while (__any_sync(
      all_lanes, take_stretch_or_skip<Real, Steps>(job, slow.lane))) {
  }
  store_stopped<Steps>(job, slow.lane.task);
}
