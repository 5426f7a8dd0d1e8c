// What the measuring kernels and their host agree on.
#pragma once

#include <cstdint>

namespace warpscope {

// What an instrumented kernel records about one block.
struct BlockClock {
  unsigned long long start_ns;
  unsigned long long end_ns;
  std::uint32_t sm;
  std::uint32_t sm_count;
};

// How CUB shares out a reduction among blocks.
struct CubPlan {
  std::int32_t blocks;
  std::uint32_t share[16];  // a cub::GridEvenShare, which the host only passes on
};

// For the kernel only_fma.
constexpr int fmas_per_thread = 1 << 16;

}  // namespace warpscope
