// What one warp's request costs in global and in shared memory, as Nsight Compute counts it.
#pragma once

#include "sim/observer.h"

namespace warpscope {

constexpr std::uint32_t bytes_per_sector = 32;
constexpr std::uint32_t shared_memory_banks = 32;
constexpr std::uint32_t bytes_per_bank = 4;

struct WarpRequest {
  Lanes<DeviceAddress> addresses{};
  LaneMask lanes = 0;
  std::uint32_t bytes = 0;  // for each lane; the addresses are aligned to it
  AccessKind kind = AccessKind::read;
};

WarpRequest request_of(const MemoryAccess& access);

int count_sectors(const WarpRequest& request);

struct BankPasses {
  int passes = 0;
  int conflicts = 0;  // the passes beyond the fewest that a request so wide could take
};

BankPasses count_bank_passes(const WarpRequest& request);
// The pass in which each lane is served, from 0.
Lanes<int> pass_of_each_lane(const WarpRequest& request);

}  // namespace warpscope
