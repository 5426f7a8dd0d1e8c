// Gives idle lanes new pixels, instead of letting them wait for the
// slowest lane of their warp. This is the cure for divergence.
//
// Refilling stops the whole warp for about a quarter of a stretch. So
// the warp goes on until its idle lanes have wasted that much.
#pragma once

#include "survivors.cuh"

template <class Real>
struct Lane {
  Task<Real> task{{{}, ~0U}, no_pixel};  // past any iteration limit
  Point<Real> remembered{};  // these two are for fastest.cuh
  unsigned remember_at = 0;
};

// Returns whether the lane goes on. One that has stopped takes the
// same steps again and again, and throws the result away: it would
// only wait otherwise, and this way nothing branches.
template <class Real, int Steps>
__device__ bool take_stretch(const JuliaJob<Real>& job,
                             Lane<Real>& lane) {
  Orbit<Real>& orbit = lane.task.orbit;
  const Point<Real> ahead = take_steps<Steps>(job, orbit.z);
  const bool advances =
      is_inside(job, ahead) & (orbit.count < job.iterations);
  if (advances) orbit = {ahead, orbit.count + Steps};
  return advances & (orbit.count < job.iterations);
}

// Each idle lane trades its stopped orbit for one that is waiting.
// Returns false once the image is used up.
template <int Steps, class Real>
__device__ bool refill(const JuliaJob<Real>& job, PixelQueue& queue,
                       WaitingRoom<Real>& room, Lane<Real>& lane,
                       bool is_idle) {
  unsigned idle = __ballot_sync(all_lanes, is_idle);
  do {
    if (room.first == room.end &&
        !find_survivors<Steps>(job, queue, room)) {
      return false;
    }
    const unsigned seat = room.first + rank_in(idle, queue.lane);
    if (is_idle && seat < room.end) {
      const Task<Real> task = room.seats[seat];
      room.seats[seat] = lane.task;
      lane = {task, task.orbit.z};
      is_idle = false;
    }
    const unsigned still = __ballot_sync(all_lanes, is_idle);
    room.first += __popc(idle ^ still);
    idle = still;
  } while (idle != 0);
  return true;
}

template <class Real, int Steps, auto TakeStretch>
__device__ void run_and_refill(const JuliaJob<Real>& job,
                               unsigned thread, unsigned threads) {
  PixelQueue queue = open_queue(thread, threads);
  if (!takes_part(queue)) return;
  __shared__ Task<Real> seats_in_block[32][32];
  WaitingRoom<Real> room{seats_in_block[thread / 32]};
  Lane<Real> lane;

  bool is_idle = true;
  while (refill<Steps>(job, queue, room, lane, is_idle)) {
    unsigned wasted = 0;
    do {
      is_idle = !TakeStretch(job, lane);
      wasted += __popc(__ballot_sync(all_lanes, is_idle));
    } while (4 * wasted < queue.lanes);
  }

  // No pixels are left, so each lane sees its last one out.
  clear_seats<Steps>(job, room, queue.lane);
  while (__ballot_sync(all_lanes, TakeStretch(job, lane)) != 0) {
  }
  finish<Steps>(job, lane.task);
}

// Only slow pixels get this far, so a stretch is twice Unroll.
template <class Real, int Unroll>
__global__ void julia_refill(JuliaJob<Real> job) {
  run_and_refill<Real, 2 * Unroll, take_stretch<Real, 2 * Unroll>>(
      job, threadIdx.y * blockDim.x + threadIdx.x,
      blockDim.x * blockDim.y);
}
