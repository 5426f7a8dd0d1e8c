// Gives each pixel the cheapest treatment that is enough for it.
//
// 1. Most pixels escape within a few steps, so their cost is in being
//    found and stored. A tight loop does whole tiles of them.
// 2. Neighbours often escape together. While most lanes are busy, a
//    warp stays with its tile.
// 3. The orbits that are left go to idle lanes, as in refill.cuh.
//
// Some steps are never taken: an orbit that repeats stops at once
// (cycles.cuh), and half of a symmetric image is copied (mirror.cuh).
#pragma once

#include "slow_orbits.cuh"
#include "trail.cuh"

// Stage 1 takes at most these steps, after a trail's first three.
static constexpr int quick_steps = 48;

// Stage 1. Stops at the first tile in which some orbit goes on, and
// returns false if the batch has none.
template <bool OnlyCounts, class Real>
__device__ bool do_quick_tiles(const JuliaJob<Real>& job,
                               TileWalk<Real>& tile,
                               Trail<Real>& trail) {
  #pragma unroll 1
  for (; __any_sync(all_lanes, is_in_image(tile)); next_tile(tile)) {
    trail = trail_from(job, start_of(job, tile));
    follow<quick_steps>(job, trail);
    if (__any_sync(all_lanes, is_inside(job, trail.last))) return true;

    const Orbit<Real> orbit = first_outside(job, trail);
    if (!is_in_image(tile)) continue;
    if constexpr (OnlyCounts) {
      job.counts[tile.offset] = orbit.count;
    } else {
      store_and_mirror(job, tile.offset, orbit);
    }
  }
  return false;
}

// An orbit that is inside one step before the limit reaches it.
template <class Real>
__device__ bool goes_on(const JuliaJob<Real>& job,
                        const Trail<Real>& trail) {
  return is_inside(job, trail.last) &
         (trail.count < job.iterations - 1);
}

// Stage 3 costs about 50 steps to enter and leave. But only it finds
// cycles of any period, so even a busy tile is given up in the end.
template <class Real>
__device__ bool is_worth_staying(const JuliaJob<Real>& job,
                                 const WarpInGrid& warp, unsigned busy,
                                 unsigned count) {
  if (count + 50 >= job.iterations) return busy != 0;
  const unsigned busy_lanes = __popc(busy);
  return count < 120 && 4 * busy_lanes >= 3 * warp.lanes;
}

// Stage 2. Returns the lanes whose orbit still goes on.
template <class Real>
__device__ unsigned stay_with_tile(const JuliaJob<Real>& job,
                                   const WarpInGrid& warp,
                                   const TileWalk<Real>& tile,
                                   Trail<Real>& trail) {
  if (!is_in_image(tile)) trail.count = job.iterations;
  unsigned busy = __ballot_sync(all_lanes, goes_on(job, trail));
  #pragma unroll 1
  for (unsigned count = 3 + quick_steps;
       is_worth_staying(job, warp, busy, count); count += 24) {
    if (goes_on(job, trail)) {
      // Points 24 steps apart show a period of 1, 2, 3, 4, 6, 8 or 12.
      const Point<Real> before = trail.last;
      follow<24>(job, trail);
      if (is_same(trail.last, before)) trail.count = job.iterations;
    }
    busy = __ballot_sync(all_lanes, goes_on(job, trail));
  }
  if (is_in_image(tile) & !goes_on(job, trail)) {
    Orbit<Real> orbit = within_limit(job, first_outside(job, trail));
    if (is_inside(job, trail.last)) orbit.count = job.iterations;
    store_and_mirror(job, tile.offset, orbit);
  }
  return busy;
}

template <int Stretch, class Real>
__device__ void do_batch(const JuliaJob<Real>& job,
                         const WarpInGrid& warp, TileWalk<Real> tile,
                         SlowOrbits<Real>& slow) {
  // Stage 1 skips checks, and never looks at the iteration limit.
  if (job.test_every_step || job.iterations <= 3 + quick_steps) {
    for (; is_in_image(tile); next_tile(tile)) {
      store_and_mirror(job, tile.offset,
                       bisect_loop<Real, 4>(job, start_of(job, tile)));
    }
    return;
  }
  // Stage 1 is so short that asking this for each pixel would show.
  const bool only_counts =
      job.escape_norms == nullptr && !is_symmetric(job);
  Trail<Real> trail{};
  while (only_counts ? do_quick_tiles<true>(job, tile, trail)
                     : do_quick_tiles<false>(job, tile, trail)) {
    const unsigned busy = stay_with_tile(job, warp, tile, trail);
    if (busy != 0) {
      add_orbits<Stretch>(job, warp, slow, busy,
                          {{trail.last, trail.count}, tile.offset});
    }
    next_tile(tile);
  }
}

// Atomics on one address take turns, so a batch must take long enough
// to be worth one. Every warp tries the same few pixels, spread over
// the image, and so all of them come to the same answer.
template <class Real>
__device__ bool are_batches_slow(const JuliaJob<Real>& job,
                                 const WarpInGrid& warp) {
  const unsigned i = (warp.lane % 8 * 2 + 1) * job.width / 16;
  const unsigned j = (warp.lane / 8 * 2 + 1) * job.height / 8;
  Trail<Real> trail = trail_from(job, start_orbit(job, i, j));
  follow<quick_steps>(job, trail);
  const unsigned steps_in_batch = trail.count * job.width / tile_stride;
  return __any_sync(
      all_lanes, is_inside(job, trail.last) | (steps_in_batch > 150));
}

// Only slow pixels reach stage 3, so a stretch is twice Unroll. The
// launch bound leaves enough registers for a block of any size.
template <class Real, int Unroll>
__global__ void __launch_bounds__(1024)
    julia_fastest(JuliaJob<Real> job) {
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  const unsigned threads = blockDim.x * blockDim.y;
  const unsigned block = blockIdx.y * gridDim.x + blockIdx.x;
  if (block >= max_blocks_in_use) return;
  if (!takes_part(open_queue(thread, threads))) return;
  const WarpInGrid warp =
      find_warp(thread, threads, block, gridDim.x * gridDim.y);
  __shared__ Task<Real> seats_in_block[32][32];
  const unsigned idle = __ballot_sync(all_lanes, true);
  SlowOrbits<Real> slow{{seats_in_block[warp.in_block]}, idle};

  const bool uses_counter = are_batches_slow(job, warp);
  for (unsigned batch = warp.index; has_batch(job, warp, batch);
       batch = next_batch(job, warp, batch, uses_counter)) {
    do_batch<2 * Unroll>(job, warp, first_tile(job, warp, batch), slow);
  }
  finish_orbits<2 * Unroll>(job, warp, slow);
}
