// Gives a block's accesses their shapes, so that equal shapes nearly always have the same number.
#pragma once

#include <array>
#include <memory>

#include "sim/access_shape.h"
#include "sim/transfers/lane_transfers.h"

namespace warpscope {

class ShapeTable {
 public:
  // The result lives as long as the table, but a later call may put another shape in its place.
  const AccessShape& find(const Lanes<std::uint32_t>& offsets, LaneMask lanes,
                          std::uint32_t bytes) {
    // Host code has only the first lane, whose shape needs no look at the offsets.
    if (lanes == 1 && latest_ != nullptr && latest_->lanes == 1 && latest_->bytes == bytes) {
      return *latest_;
    }
    return *(latest_ = &look_up(offsets, lanes, bytes));
  }

 private:
  const AccessShape& look_up(const Lanes<std::uint32_t>& offsets, LaneMask lanes,
                             std::uint32_t bytes);

  const LaneTransfers& transfers_ = lane_transfers();
  std::array<std::unique_ptr<AccessShape>, shape_slots> slots_;
  const AccessShape* latest_ = nullptr;
  std::uint64_t shapes_made_ = 0;
};

}  // namespace warpscope
