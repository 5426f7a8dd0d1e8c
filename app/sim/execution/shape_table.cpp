#include "sim/execution/shape_table.h"

namespace warpscope {
namespace {

Spread spread_of(const AccessShape& shape) {
  if (shape.lanes != all_lanes) return shape.lanes == 1 ? Spread::first_lane_only : Spread::any;
  const auto has_step = [&](std::uint32_t step) {
    for (int lane = 1; lane < warp_size; ++lane) {
      const std::int64_t found = std::int64_t{shape.distances[lane]} - shape.distances[lane - 1];
      if (lane != warp_size / 2 && found != step) return false;
    }
    return true;
  };
  if (has_step(shape.bytes)) return Spread::halves_consecutive;
  return has_step(0) ? Spread::halves_uniform : Spread::any;
}

}  // namespace

const AccessShape& ShapeTable::look_up(const Lanes<std::uint32_t>& offsets, LaneMask lanes,
                                       std::uint32_t bytes) {
  Lanes<std::int32_t> distances;
  const std::uint64_t hash = transfers_.find_distances(offsets, lanes, distances) + bytes;
  const std::size_t home =
      ((std::uint64_t{lanes} << 32 ^ hash) * 0x9E3779B97F4A7C15 >> 56) % shape_slots;

  // A shape may be in either of two slots, and a new one replaces the older.
  const std::array choices{home, home ^ 1};
  for (const std::size_t slot : choices) {
    const AccessShape* const known = slots_[slot].get();
    if (known != nullptr && known->lanes == lanes && known->bytes == bytes &&
        known->distances == distances) {
      return *known;
    }
  }
  const auto number_in = [&](std::size_t slot) { return slots_[slot] ? slots_[slot]->number : 0; };
  const std::size_t slot = choices[number_in(choices[0]) <= number_in(choices[1]) ? 0 : 1];
  if (slots_[slot] == nullptr) slots_[slot] = std::make_unique<AccessShape>();

  AccessShape& shape = *slots_[slot];
  shape.distances = distances;
  shape.lanes = lanes;
  shape.bytes = bytes;
  shape.first_lane = std::countr_zero(lanes);
  shape.lane_count = count_lanes(lanes);
  shape.spread = spread_of(shape);
  shape.number = ++shapes_made_ * shape_slots + slot;
  transfers_.find_extent(shape);
  return shape;
}

}  // namespace warpscope
