#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "gpu/architecture.h"

namespace warpscope {

// Bit n stands for lane n of a warp.
using LaneMask = std::uint32_t;
constexpr LaneMask all_lanes = ~LaneMask{0};

// One value for each lane, aligned for vector instructions.
template <class Value>
struct alignas(64) Lanes : std::array<Value, warp_size> {};

// Not every x86-64 processor can count bits, so std::popcount and std::has_single_bit are calls.
constexpr int count_lanes(LaneMask lanes) {
  lanes -= lanes >> 1 & 0x5555'5555;
  lanes = (lanes & 0x3333'3333) + (lanes >> 2 & 0x3333'3333);
  return static_cast<int>(((lanes + (lanes >> 4)) & 0x0F0F'0F0F) * 0x0101'0101 >> 24);
}
constexpr bool has_several_lanes(LaneMask lanes) { return (lanes & (lanes - 1)) != 0; }

// The lanes for which `test` holds. For a simple test, this becomes a few vector instructions.
template <class Test>
LaneMask lanes_where(Test test) {
  static constexpr auto bits = [] {
    std::array<LaneMask, warp_size> each{};
    for (int lane = 0; lane < warp_size; ++lane) each[lane] = LaneMask{1} << lane;
    return each;
  }();
  LaneMask lanes = 0;
#pragma GCC unroll 8
  for (int lane = 0; lane < warp_size; ++lane) lanes |= bits[lane] & (test(lane) ? all_lanes : 0);
  return lanes;
}

template <class Visit>
void for_each_lane(LaneMask lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(std::countr_zero(lanes));
}

}  // namespace warpscope
