// What limits a kernel's modelled time.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/message.h"

namespace warpscope {

enum class Bottleneck : std::uint8_t {
  launch,
  instructions,
  idle_lanes,
  f64,
  special_functions,
  shared_memory,
  bank_conflicts,
  constant_memory,
  l1_cache,
  l2_cache,
  dram,
  uncoalesced,
  host_memory,
  atomics,
  latency,
  occupancy,
  too_few_threads,
  block_starts,
  uneven_blocks,
};

constexpr std::array<std::string_view, 19> names_of(Bottleneck) {
  return {
      "launch",        "instructions",    "idle-lanes",      "f64",          "special-functions",
      "shared-memory", "bank-conflicts",  "constant-memory", "l1-cache",     "l2-cache",
      "dram",          "uncoalesced",     "host-memory",     "atomics",      "latency",
      "occupancy",     "too-few-threads", "block-starts",    "uneven-blocks"};
}

// Such as "Limited by bank conflicts".
Message describe_bottleneck(Bottleneck bottleneck);
// A sentence that says what to try.
Message advice_for(Bottleneck bottleneck);

}  // namespace warpscope
