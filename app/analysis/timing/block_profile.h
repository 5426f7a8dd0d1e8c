// What the time model learns from following one block.
#pragma once

#include <map>
#include <vector>

#include "analysis/timing/warp_clock.h"

namespace warpscope {

constexpr std::uint32_t cache_line_bytes = 128;
// DRAM is read and written in pieces of two sectors.
constexpr std::uint32_t dram_piece_bytes = 64;

// How a block uses one allocation in global memory.
struct ArrayTraffic {
  std::uint64_t bytes = 0;
  bool is_on_host = false;
  DeviceAddress lowest = UINT64_MAX;
  DeviceAddress highest = 0;
  // The different pieces of DRAM that it loads and stores, and the lines in which they lie.
  double loaded_pieces = 0;
  double stored_pieces = 0;
  double used_pieces = 0;
  double loaded_lines = 0;
  double stored_lines = 0;
  double stored_bytes = 0;  // that its lanes write
};

struct BlockProfile {
  std::uint64_t number = 0;
  std::uint64_t warp_instructions = 0;  // of PTX
  PipeCycles pipes{};
  double shared_cycles = 0;         // the part of Pipe::l1 that shared memory takes
  double shared_atomic_cycles = 0;  // and the part of that which its atomics take
  double l2_cycles = 0;             // of its SM's share of the cache
  double l2_lines = 0;              // what its SM loads from the cache, in lines of wide loads
  Moment duration;                  // with an SM to itself
  std::map<DeviceAddress, ArrayTraffic> arrays;
  std::vector<std::uint64_t> pieces;  // addresses ÷ dram_piece_bytes, in order; perhaps not all
  // The cycles of atomics. Those on one sector wait for each other's results. Those in one part of
  // memory take turns at the unit of the L2 cache that holds it.
  std::map<std::uint64_t, double> atomics_by_sector;
  std::map<std::uint64_t, double> atomics_by_unit;
};

// How a launch's blocks share the SMs.
struct Residency {
  int warps_per_block = 1;
  int max_blocks_per_sm = 1;  // at the same time
  double blocks_per_sm = 1;   // over the whole launch, on the busiest SM
  double l1_bytes = 0;        // what shared memory leaves of an SM's cache

  [[nodiscard]] double resident_blocks() const {
    return std::min<double>(max_blocks_per_sm, blocks_per_sm);
  }
};

}  // namespace warpscope
