// Leads a warp from tile to tile, for fastest.cuh.
//
// This does the job of pixel_queue.cuh with fewer instructions and
// fewer atomics, which matters when most pixels escape at once. In one
// batch, each lane takes every 256th pixel of one row.
#pragma once

#include "mirror.cuh"
#include "pixel_queue.cuh"

// A tile has a pixel for each lane. 16 counts side by side are stored
// faster than the 8 of pixel_queue.cuh.
static constexpr unsigned tile_width = 16;
static constexpr unsigned tile_height = 32 / tile_width;
static constexpr unsigned tile_stride = 256;

// Enough for the largest image, and too few for an index to overflow.
static constexpr unsigned max_blocks_in_use = 1U << 20;

struct WarpInGrid {
  unsigned lane;
  unsigned lanes;  // 32, unless the whole block is smaller
  unsigned in_block;
  unsigned index;  // in the whole grid
  unsigned warps;  // in the whole grid
};

// A block's warps get indices far apart, and so different rows.
__device__ inline WarpInGrid find_warp(unsigned thread,
                                       unsigned threads, unsigned block,
                                       unsigned blocks) {
  if (blocks > max_blocks_in_use) blocks = max_blocks_in_use;
  const unsigned lanes = threads < 32 ? threads : 32;
  // The shuffle shows the compiler that all lanes have the same value.
  const unsigned in_block = __shfl_sync(all_lanes, thread / 32, 0);
  return {thread % 32, lanes, in_block, in_block * blocks + block,
          (threads < 32 ? 1 : threads / 32) * blocks};
}

// This lane's pixel in the warp's current tile.
template <class Real>
struct TileWalk {
  Real right;  // how many pixels right of the image's centre
  Real y;
  unsigned offset;
  unsigned end;  // of the row, or 0 below the last row
};

// Each lane of each batch has a number. The numbers fill the tiles in
// the first 256 columns of the image, from left to right and down.
template <class Real>
__device__ unsigned top_row(const JuliaJob<Real>& job,
                            unsigned number) {
  return first_row_to_compute(job) +
         number / (tile_stride * tile_height) * tile_height;
}

template <class Real>
__device__ bool has_batch(const JuliaJob<Real>& job,
                          const WarpInGrid& warp, unsigned batch) {
  return top_row(job, batch * warp.lanes) < job.end_row;
}

template <class Real>
__device__ TileWalk<Real> first_tile(const JuliaJob<Real>& job,
                                     const WarpInGrid& warp,
                                     unsigned batch) {
  const unsigned number = batch * warp.lanes + warp.lane;
  const unsigned left = number / 32 * tile_width % tile_stride;
  const unsigned i = left + number % tile_width;
  const unsigned j = top_row(job, number) + number % 32 / tile_width;
  const Real half = 0.5;
  return {Real(i) + (half - half * Real(job.width)),
          start_orbit(job, i, j).z.y, j * job.width + i,
          j < job.end_row ? (j + 1) * job.width : 0};
}

// `right` is a whole number of half pixels, so adding never rounds.
template <class Real>
__device__ void next_tile(TileWalk<Real>& tile) {
  tile.right += Real(tile_stride);
  tile.offset += tile_stride;
}

template <class Real>
__device__ bool is_in_image(const TileWalk<Real>& tile) {
  return tile.offset < tile.end;
}

template <class Real>
__device__ Orbit<Real> start_of(const JuliaJob<Real>& job,
                                const TileWalk<Real>& tile) {
  return {{fma(tile.right, job.pixel_size, job.center_x), tile.y}, 0};
}

// A warp's first batch has the warp's own index. Those that follow
// come from the counter, or are dealt out in turn, as in a grid-stride
// loop. That balances the work less well, but waits for no atomic.
template <class Real>
__device__ unsigned next_batch(const JuliaJob<Real>& job,
                               const WarpInGrid& warp, unsigned batch,
                               bool uses_counter) {
  if (uses_counter) {
    if (warp.lane == 0) batch = atomicAdd(job.next_batch, 1U);
    batch = __shfl_sync(all_lanes, batch, 0);
  }
  return warp.warps + batch;
}
