// Where the lanes of an access lie in relation to each other. A kernel's accesses have few shapes,
// each at many addresses, so whatever is worked out from a shape is worth keeping.
#pragma once

#include <cstddef>

#include "sim/lanes.h"

namespace warpscope {

// The executor remembers this many shapes for each BlockObserver.
constexpr std::size_t shape_slots = 256;

// Accesses of one shape are counted apart by their place in a sector, which decides their cost.
constexpr std::uint32_t counted_alignment = 32;

// The shapes that are quickest to load. Each half of a warp may be a row of a block.
enum class Spread : std::uint8_t { any, first_lane_only, halves_consecutive, halves_uniform };
constexpr std::size_t spread_count = 4;

struct AccessShape {
  Lanes<std::int32_t> distances{};  // from the first lane's offset; 0 for an inactive lane
  LaneMask lanes = 0;
  std::uint32_t bytes = 0;  // for each lane
  std::int32_t lowest_distance = 0;
  std::int32_t highest_distance = 0;
  int first_lane = 0;  // the lowest active one
  int lane_count = 0;
  Spread spread = Spread::any;
  // Never 0. To one BlockObserver, equal numbers mean equal shapes.
  std::uint64_t number = 0;

  // Shapes that are in use together seldom have the same slot.
  [[nodiscard]] std::size_t slot() const { return number % shape_slots; }
};

}  // namespace warpscope
