// An access as the lines of memory that it uses. They follow from its shape and its first address.
#pragma once

#include <memory>
#include <vector>

#include "analysis/accesses/memory_line.h"
#include "sim/observer.h"

namespace warpscope {

// Evenly spaced elements of an access that lie in one line.
struct LineAccess {
  ByteMask bytes = 0;
  LineNumber line = 0;
  std::uint32_t first_byte = 0;
  std::uint32_t elements = 1;
  std::uint32_t spacing = 0;  // the bytes from one element to the next
  int first_lane = 0;         // the lowest lane that uses the first element
  int lane_step = 0;          // from one element to the next
  LaneMask sharers = 1;       // the lanes that use one element, counted from the lowest of them
};

class AccessPattern {
 public:
  // Moves on to this access. Returns true if its shape is that of the last one.
  bool follow(const MemoryAccess& access) {
    return follow(*access.allocation, access.first_offset(), *access.shape);
  }
  bool follow(const Allocation& allocation, std::uint32_t first_offset, const AccessShape& shape) {
    allocation_address_ = allocation.address;
    base_ = first_offset;
    if (shape.number == shape_number_) return true;
    learn(shape);
    return false;
  }

  [[nodiscard]] LaneMask lanes() const { return lanes_; }
  [[nodiscard]] DeviceAddress first_address() const { return allocation_address_ + base_; }
  [[nodiscard]] DeviceAddress address_of(int lane) const {
    return allocation_address_ + (base_ + distances_[lane]);
  }

  // Each lane is in exactly one of the LineAccesses. Several of them may have the same line.
  template <class Visit>
  void for_each_line(Visit visit) {
    if (runs_.empty()) find_runs();
    for (const Run& run : runs_) {
      DeviceAddress address = address_of(run.first_lane);
      LineAccess part{.spacing = run.spacing,
                      .first_lane = run.first_lane,
                      .lane_step = run.lane_step,
                      .sharers = run.sharers};
      for (std::uint32_t left = run.elements; left != 0; left -= part.elements) {
        part.line = address / memory_line_bytes;
        part.first_byte = address % memory_line_bytes;
        const std::uint32_t room = memory_line_bytes - 1 - part.first_byte;
        part.elements = (left - 1) * run.spacing <= room ? left : room / run.spacing + 1;
        part.bytes = run.bytes;
        if (part.elements != run.elements)
          part.bytes &= byte_range(0, (part.elements - 1) * run.spacing + bytes_);
        part.bytes <<= part.first_byte;
        visit(part);
        address += DeviceAddress{part.elements} * run.spacing;
        part.first_lane += static_cast<int>(part.elements) * run.lane_step;
      }
    }
  }

 private:
  // Like a LineAccess, but it may go on through several lines.
  struct Run {
    ByteMask bytes = 0;  // of the elements that fit in a line, if the first is at its start
    std::uint32_t elements = 1;
    std::uint32_t spacing = 0;
    int first_lane = 0;
    int lane_step = 0;
    LaneMask sharers = 1;
  };

  void learn(const AccessShape& shape);
  void find_runs();
  // Finds the run that starts at the lowest of these lanes, and removes its lanes from them.
  Run take_run(LaneMask& lanes) const;

  Lanes<std::uint32_t> distances_{};  // from the lowest active lane's offset, modulo 2^32
  std::uint64_t shape_number_ = 0;
  LaneMask lanes_ = 0;
  std::uint32_t bytes_ = 0;
  DeviceAddress allocation_address_ = 0;
  std::uint32_t base_ = 0;
  std::vector<Run> runs_;  // empty until they are needed
};

// Keeps a pattern for each shape that is in use, for one BlockObserver.
class AccessPatterns {
 public:
  // The result stays as it is until the next call.
  AccessPattern& of(const Allocation& allocation, std::uint32_t first_offset,
                    const AccessShape& shape) {
    std::unique_ptr<AccessPattern>& pattern = slots_[shape.slot()];
    if (pattern == nullptr) [[unlikely]]
      pattern = std::make_unique<AccessPattern>();
    pattern->follow(allocation, first_offset, shape);
    return *pattern;
  }
  AccessPattern& of(const MemoryAccess& access) {
    return of(*access.allocation, access.first_offset(), *access.shape);
  }

 private:
  std::array<std::unique_ptr<AccessPattern>, shape_slots> slots_;
};

}  // namespace warpscope
