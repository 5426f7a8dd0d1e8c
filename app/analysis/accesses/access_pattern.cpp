#include "analysis/accesses/access_pattern.h"

namespace warpscope {

void AccessPattern::learn(const AccessShape& shape) {
  distances_ = std::bit_cast<Lanes<std::uint32_t>>(shape.distances);
  shape_number_ = shape.number;
  lanes_ = shape.lanes;
  bytes_ = shape.bytes;
  runs_.clear();
}

void AccessPattern::find_runs() {
  for (LaneMask lanes = lanes_; lanes != 0;) runs_.push_back(take_run(lanes));
}

AccessPattern::Run AccessPattern::take_run(LaneMask& lanes) const {
  const auto lanes_at = [&](LaneMask candidates, std::uint32_t distance) {
    return candidates & lanes_where([&](int lane) { return distances_[lane] == distance; });
  };
  const int first = std::countr_zero(lanes);
  const LaneMask sharers = lanes_at(lanes, distances_[first]);
  lanes &= ~sharers;
  Run run{.bytes = byte_range(0, bytes_),
          .spacing = bytes_,
          .first_lane = first,
          .sharers = sharers >> first};
  if (lanes == 0) return run;

  const int second = std::countr_zero(lanes);
  const std::uint32_t spacing = distances_[second] - distances_[first];
  if (spacing >= memory_line_bytes) return run;
  run.spacing = spacing;
  run.lane_step = second - first;
  for (std::uint64_t next = std::uint64_t{sharers} << run.lane_step;; next <<= run.lane_step) {
    const std::uint32_t start = run.elements * spacing;
    if (lanes_at(lanes & static_cast<LaneMask>(next), distances_[first] + start) != next) break;
    lanes &= ~static_cast<LaneMask>(next);
    if (start < memory_line_bytes) run.bytes |= byte_range(start, bytes_);
    ++run.elements;
  }
  return run;
}

}  // namespace warpscope
