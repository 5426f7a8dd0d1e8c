// The costs of the shapes that one BlockObserver has seen, so that each is counted only once.
#pragma once

#include <array>

#include "analysis/accesses/request_cost.h"

namespace warpscope {

static_assert(counted_alignment % bytes_per_sector == 0);

class KnownCosts {
 public:
  [[gnu::always_inline]] int sectors_of(const MemoryAccess& access) {
    const ShapeCosts& costs = slots_[access.shape->slot()];
    const int sectors = costs.sectors[sector_index(access)];
    return sectors != 0 && costs.shape_number == access.shape->number ? sectors
                                                                      : learn_sectors(access);
  }
  [[gnu::always_inline]] BankPasses passes_of(const MemoryAccess& access) {
    const ShapeCosts& costs = slots_[access.shape->slot()];
    const auto [passes, conflicts] = costs.passes[pass_index(access)];
    return passes != 0 && costs.shape_number == access.shape->number ? BankPasses{passes, conflicts}
                                                                     : learn_passes(access);
  }

 private:
  // A cost of 0 has not been counted yet.
  struct ShapeCosts {
    std::uint64_t shape_number = 0;
    std::array<std::uint8_t, bytes_per_sector> sectors{};
    std::array<std::pair<std::uint8_t, std::uint8_t>, bytes_per_bank> passes{};
  };

  static std::size_t sector_index(const MemoryAccess& access) {
    return (access.allocation->address + access.first_offset()) % bytes_per_sector;
  }
  // Only narrow accesses can start within a word, and only wide loads can cost less than stores.
  static std::size_t pass_index(const MemoryAccess& access) {
    if (access.bytes < bytes_per_bank) return sector_index(access) % bytes_per_bank;
    return access.kind == AccessKind::read ? 0 : 1;
  }
  ShapeCosts& renewed(const MemoryAccess& access) {
    ShapeCosts& costs = slots_[access.shape->slot()];
    if (costs.shape_number != access.shape->number) costs = {access.shape->number};
    return costs;
  }
  [[gnu::noinline]] int learn_sectors(const MemoryAccess& access) {
    const int sectors = count_sectors(request_of(access));
    renewed(access).sectors[sector_index(access)] = static_cast<std::uint8_t>(sectors);
    return sectors;
  }
  [[gnu::noinline]] BankPasses learn_passes(const MemoryAccess& access) {
    const BankPasses cost = count_bank_passes(request_of(access));
    renewed(access).passes[pass_index(access)] = {static_cast<std::uint8_t>(cost.passes),
                                                  static_cast<std::uint8_t>(cost.conflicts)};
    return cost;
  }

  std::array<ShapeCosts, shape_slots> slots_;
};

}  // namespace warpscope
