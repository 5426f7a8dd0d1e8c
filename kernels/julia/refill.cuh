// Gives idle lanes new pixels, instead of letting them wait for the
// slowest lane of their warp. This is the cure for divergence.
//
// Refilling stops the whole warp for about as long as one stretch.
// So the warp goes on until its idle lanes have wasted that much.
#pragma once

#include "survivors.cuh"

template <class Real>
struct Lane {
  Task<Real> task{};
  bool is_running = false;
  Point<Real> remembered{};  // these two are for fastest.cuh
  unsigned remember_at = 0;
};

// Idle lanes take the steps too, and throw the result away: they
// would only wait otherwise, and this way nothing branches.
template <class Real, int Steps>
__device__ void take_stretch(const JuliaJob<Real>& job,
                             Lane<Real>& lane) {
  Orbit<Real>& orbit = lane.task.orbit;
  const Point<Real> ahead = take_steps<Steps>(job, orbit.z);
  lane.is_running &= is_inside(job, ahead);
  if (lane.is_running) orbit = {ahead, orbit.count + Steps};
  lane.is_running &= orbit.count < job.iterations;
}

template <class Real, int Steps, auto TakeStretch>
__device__ void run_and_refill(const JuliaJob<Real>& job,
                               unsigned thread_in_block) {
  __shared__ Task<Real> waiting_in_block[32][32];
  Task<Real>* waiting = waiting_in_block[thread_in_block / 32];
  unsigned waiting_count = 0;
  PixelQueue queue = open_queue(thread_in_block);
  Lane<Real> lane;

  while (true) {
    // Each idle lane takes one of the waiting pixels.
    unsigned idle = __ballot_sync(all_lanes, !lane.is_running);
    while (idle != 0) {
      if (waiting_count == 0) {
        waiting_count = find_survivors(job, queue, waiting);
        if (waiting_count == 0) break;
      }
      const unsigned rank = rank_in(idle, queue.lane);
      if (!lane.is_running && rank < waiting_count) {
        const Task<Real> task = waiting[waiting_count - 1 - rank];
        lane = {task, true, task.orbit.z};
      }
      const unsigned still = __ballot_sync(all_lanes, !lane.is_running);
      waiting_count -= __popc(idle ^ still);
      idle = still;
    }
    if (unsigned(__popc(idle)) == queue.lanes) return;

    const bool had_work = lane.is_running;
    for (unsigned wasted = 0; wasted < queue.lanes;) {
      TakeStretch(job, lane);
      wasted += __popc(__ballot_sync(all_lanes, !lane.is_running));
    }
    if (had_work && !lane.is_running) {
      store_orbit(job, lane.task.offset,
                  exact_end<Steps>(job, lane.task.orbit));
    }
  }
}

// Only slow pixels get this far, so a stretch is twice Unroll.
template <class Real, int Unroll>
__global__ void julia_refill(JuliaJob<Real> job) {
  run_and_refill<Real, 2 * Unroll, take_stretch<Real, 2 * Unroll>>(
      job, threadIdx.y * blockDim.x + threadIdx.x);
}
