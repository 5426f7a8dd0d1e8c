// Between two barriers, a shared array is often only read, or only changed by atomics. Those
// accesses cannot race with each other, so they are just listed until one of another kind comes.
#pragma once

#include <array>
#include <vector>

#include "analysis/accesses/access_pattern.h"
#include "analysis/checks/access_site.h"

namespace warpscope {

class DeferredAccesses {
 public:
  // If it returns false, replay the list and then check this access.
  bool defer(const MemoryAccess& access, const AccessSite& site) {
    const std::uint32_t id = access.allocation->id;
    if (id >= arrays_.size()) arrays_.resize(id + 1);
    ArrayState& array = arrays_[id];
    if (!array.is_used) array = {true, !site.access_class.is_exclusive(), site.access_class};
    array.is_deferred = array.is_deferred && array.access_class == site.access_class &&
                        accesses_.size() < max_accesses;
    if (array.is_deferred) {
      accesses_.push_back({access.allocation, &site, access.first_offset(), index_of(*access.shape),
                           static_cast<std::uint16_t>(access.at.warp)});
    }
    return array.is_deferred;
  }

  // Calls check(allocation, site, warp, pattern) for each access in turn, and empties the list.
  template <class Check>
  void replay(Check check) {
    for (const Access& access : accesses_) {
      check(*access.allocation, *access.site, access.warp,
            patterns_.of(*access.allocation, access.first_offset, shapes_[access.shape]));
    }
    accesses_.clear();
    shapes_.clear();
  }
  [[nodiscard]] bool empty() const { return accesses_.empty(); }

  // For a barrier of the whole block, after which the accesses no longer matter.
  void clear() {
    accesses_.clear();
    shapes_.clear();
    arrays_.clear();
  }

 private:
  static constexpr std::size_t max_accesses = 4096;

  struct ArrayState {
    bool is_used = false;
    bool is_deferred = false;
    AccessClass access_class;
  };
  struct Access {
    const Allocation* allocation;
    const AccessSite* site;
    std::uint32_t first_offset;
    std::uint16_t shape;
    std::uint16_t warp;
  };

  std::uint16_t index_of(const AccessShape& shape) {
    std::uint16_t& index = indices_[shape.slot()];
    if (index >= shapes_.size() || shapes_[index].number != shape.number) {
      index = static_cast<std::uint16_t>(shapes_.size());
      shapes_.push_back(shape);
    }
    return index;
  }

  std::vector<ArrayState> arrays_;  // by Allocation::id
  std::vector<Access> accesses_;
  std::vector<AccessShape> shapes_;
  std::array<std::uint16_t, shape_slots> indices_{};  // where a slot's shape may be among those
  AccessPatterns patterns_;
};

}  // namespace warpscope
