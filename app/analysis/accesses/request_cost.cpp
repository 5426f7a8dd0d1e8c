#include "analysis/accesses/request_cost.h"

#include <algorithm>
#include <vector>

namespace warpscope {
namespace {

// Calls visit(address / Unit, is_new) for each lane. `is_new` is true once for each such value.
template <std::uint32_t Unit, class Visit>
void for_each_unit(const WarpRequest& request, LaneMask lanes, Visit visit) {
  // An open hash table of lanes plus 1. It is nearly empty, so the branches are predictable.
  std::array<std::uint8_t, 256> table{};
  for_each_lane(lanes, [&](int lane) {
    const DeviceAddress unit = request.addresses[lane] / Unit;
    auto slot = static_cast<std::uint8_t>(unit * 0x9E3779B97F4A7C15 >> 56);
    table[slot] = table[slot] == 0 ? static_cast<std::uint8_t>(lane + 1) : table[slot];
    while (request.addresses[table[slot] - 1] / Unit != unit) {
      if (table[++slot] == 0) table[slot] = static_cast<std::uint8_t>(lane + 1);
    }
    visit(unit, table[slot] == lane + 1);
  });
}

// Wide elements are aligned, so their first words conflict just as their other words do.
int most_words_in_one_bank(const WarpRequest& request, LaneMask lanes) {
  std::uint32_t banks = 0;
  for_each_lane(lanes, [&](int lane) {
    banks |= 1U << request.addresses[lane] / bytes_per_bank % shared_memory_banks;
  });
  if (lanes != 0 && count_lanes(banks) == count_lanes(lanes)) return 1;

  std::array<std::uint8_t, shared_memory_banks> words{};
  for_each_unit<bytes_per_bank>(request, lanes, [&](DeviceAddress word, bool is_new) {
    words[word % shared_memory_banks] += static_cast<std::uint8_t>(is_new);
  });
  return std::ranges::max(words);
}

// True if each lane has the same address as lane ^ `distance`, wherever both are active.
bool lanes_are_paired(const WarpRequest& request, int distance) {
  bool are_paired = true;
  for_each_lane(request.lanes, [&](int lane) {
    const int partner = lane ^ distance;
    if ((request.lanes >> partner & 1) != 0)
      are_paired = are_paired && request.addresses[lane] == request.addresses[partner];
  });
  return are_paired;
}

// One pass moves 128 bytes, so 64-bit requests go by half-warps and 128-bit requests by
// quarter-warps. A load whose lanes share their addresses in pairs serves twice as many at a time.
int lanes_served_together(const WarpRequest& request) {
  if (request.bytes <= bytes_per_bank) return warp_size;
  const auto lanes = static_cast<int>(shared_memory_banks * bytes_per_bank / request.bytes);
  const bool is_merged = request.kind == AccessKind::read &&
                         (lanes_are_paired(request, 1) || lanes_are_paired(request, 2));
  return is_merged ? 2 * lanes : lanes;
}

}  // namespace

WarpRequest request_of(const MemoryAccess& access) {
  WarpRequest request{.lanes = access.at.lanes, .bytes = access.bytes, .kind = access.kind};
  const DeviceAddress start = access.allocation->address;
  const Lanes<std::uint32_t>& offsets = *access.offsets;
  for (int lane = 0; lane < warp_size; ++lane) request.addresses[lane] = start + offsets[lane];
  return request;
}

int count_sectors(const WarpRequest& request) {
  int sectors = 0;
  for_each_unit<bytes_per_sector>(request, request.lanes,
                                  [&](DeviceAddress, bool is_new) { sectors += is_new ? 1 : 0; });
  return sectors;
}

Lanes<int> pass_of_each_lane(const WarpRequest& request) {
  const int group_size = lanes_served_together(request);
  Lanes<int> passes{};
  for (int first = 0, first_pass = 0; first < warp_size; first += group_size) {
    const LaneMask group = request.lanes & (all_lanes >> (warp_size - group_size) << first);
    std::array<std::vector<DeviceAddress>, shared_memory_banks> queues;
    for_each_lane(group, [&](int lane) {
      const DeviceAddress word = request.addresses[lane] / bytes_per_bank;
      std::vector<DeviceAddress>& queue = queues[word % shared_memory_banks];
      if (std::ranges::count(queue, word) == 0) queue.push_back(word);
      passes[lane] = first_pass + static_cast<int>(std::ranges::find(queue, word) - queue.begin());
    });
    first_pass += most_words_in_one_bank(request, group);
  }
  return passes;
}

BankPasses count_bank_passes(const WarpRequest& request) {
  const int group_size = lanes_served_together(request);
  BankPasses result;
  for (int first = 0; first < warp_size; first += group_size) {
    const LaneMask group = request.lanes & (all_lanes >> (warp_size - group_size) << first);
    if (group == 0) continue;
    const int passes = most_words_in_one_bank(request, group);
    result.passes += passes;
    result.conflicts += passes - 1;
  }
  return result;
}

}  // namespace warpscope
