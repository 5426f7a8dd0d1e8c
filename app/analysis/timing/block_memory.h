// Follows one block's accesses through shared memory and the caches.
#pragma once

#include "analysis/accesses/request_cost.h"
#include "analysis/timing/block_profile.h"
#include "analysis/timing/used_lines.h"

namespace warpscope {

class BlockMemory {
 public:
  // It adds to `profile`, and remembers no more than `max_lines` cache lines.
  BlockMemory(const Calibration& speeds, const Residency& residency, std::size_t max_lines,
              BlockProfile& profile);

  AccessDelay add(const MemoryAccess& access, const TimedInstruction& instruction);
  // Fills in BlockProfile::pieces.
  void list_pieces();

 private:
  struct LineUse {
    std::uint64_t line = 0;
    unsigned sectors = 0;  // a bit for each
  };
  // The passes of an instruction's latest request, which the next one nearly always repeats.
  struct KnownPasses {
    InstructionId instruction = UINT32_MAX;
    LaneMask lanes = 0;
    std::array<std::uint32_t, warp_size> distances{};
    int passes = 0;
  };

  AccessDelay add_shared(const MemoryAccess& access, const TimedInstruction& instruction);
  AccessDelay add_shared_atomic(const MemoryAccess& access, AtomicForm form);
  AccessDelay add_global(const MemoryAccess& access, const TimedInstruction& instruction);
  AccessDelay add_private(const MemoryAccess& access);
  void add_atomic_steps(const MemoryAccess& access, AtomicForm form);
  static std::span<LineUse> lines_of(const MemoryAccess& access, std::span<LineUse> room);
  // Returns the chance that the warp has to wait for the L2 cache.
  double load_line(const MemoryAccess& access, LineUse use, bool skips_l1, ArrayTraffic& array);
  void store_line(const MemoryAccess& access, LineUse use, ArrayTraffic& array);
  void add_l2_traffic(int sectors, double one_sector_cycles, double line_cycles, double times = 1);
  UsedLine& line_at(std::uint64_t line, int warp);
  int bank_passes(const MemoryAccess& access, std::uint32_t bytes);

  const Calibration& speeds_;
  const Residency& residency_;
  std::size_t max_lines_;
  BlockProfile& profile_;
  UsedLines lines_;
  std::array<LineUse, warp_size> line_uses_;           // room for those of one request
  std::array<std::uint32_t, 32> uses_of_own_lines_{};  // for each warp
  std::array<KnownPasses, 64> known_passes_;
};

}  // namespace warpscope
