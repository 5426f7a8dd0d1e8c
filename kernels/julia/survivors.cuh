// Sorts quick pixels from slow ones, for refill.cuh.
//
// Most pixels escape within a few steps, together with their
// neighbours. A whole warp does those at once. The survivors wait in
// shared memory until a lane is free.
#pragma once

#include "waiting_room.cuh"

static constexpr unsigned first_steps = 40;
static constexpr unsigned survivor = ~0U;  // in place of a count

// Gives the exact count, or `survivor` if the orbit goes on.
template <class Real>
__device__ void take_first_steps(const JuliaJob<Real>& job,
                                 Orbit<Real>& orbit) {
  if (job.test_every_step || job.iterations <= first_steps) {
    orbit = simple_loop(job, orbit);
    return;
  }
  if (!is_inside(job, orbit.z)) return;
  #pragma unroll
  for (unsigned count = 8; count <= first_steps; count += 8) {
    const Point<Real> ahead = take_steps<8>(job, orbit.z);
    if (!is_inside(job, ahead)) break;
    orbit = {ahead, count == first_steps ? survivor : count};
  }
  if (orbit.count != survivor) orbit = find_escape<8>(job, orbit);
}

// Takes pixels until some survive, and seats those in the room.
// Returns false once the image is used up.
template <int Stretch, class Real>
__device__ bool find_survivors(const JuliaJob<Real>& job,
                               PixelQueue& queue,
                               WaitingRoom<Real>& room) {
  while (take_tile(job, queue)) {
    Task<Real> task{start_orbit(job, queue.i, queue.j),
                    queue.j * job.width + queue.i};
    if (has_pixel(job, queue)) {
      take_first_steps(job, task.orbit);
      if (task.orbit.count != survivor)
        store_orbit(job, task.offset, task.orbit);
    }
    const bool is_slow = task.orbit.count == survivor;
    const unsigned slow = __ballot_sync(all_lanes, is_slow);
    if (slow == 0) continue;

    if (room.end + __popc(slow) > queue.lanes) {
      clear_seats<Stretch>(job, room, queue.lane);
    }
    task.orbit.count = first_steps;
    if (is_slow)
      room.seats[room.end + rank_in(slow, queue.lane)] = task;
    room.end += __popc(slow);
    __syncwarp();  // every lane can read these
    return true;
  }
  return false;
}
