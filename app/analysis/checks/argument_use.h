// Finds the arrays that a launch only reads, or only changes with atomics. They cannot have a race,
// so the check need not keep a history of them.
#pragma once

#include <cstdint>

#include "ptx/tree.h"
#include "sim/address_space.h"

namespace warpscope {

// What a kernel does through the pointers in each of its parameters.
class ArgumentUse {
 public:
  ArgumentUse(const PtxModule& module, const PtxFunction& kernel);

  [[nodiscard]] bool may_race_in(const Allocation& allocation, const Launch& launch) const;
  // If not, no thread can order another's accesses through a flag in memory.
  [[nodiscard]] bool may_fence() const { return may_fence_; }

 private:
  // Each has a bit for each parameter. A pointer of unknown origin sets them all.
  std::uint64_t read_ = 0;
  std::uint64_t stored_ = 0;  // by a store, or by an atomic that only its own block respects
  std::uint64_t changed_atomically_ = 0;
  bool may_fence_ = false;
};

}  // namespace warpscope
