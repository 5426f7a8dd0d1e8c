// Finds reads of bytes that nothing wrote, in global, shared and local memory.
#pragma once

#include <atomic>
#include <mutex>
#include <unordered_map>

#include "analysis/accesses/access_pattern.h"
#include "analysis/checks/evidence_log.h"
#include "analysis/checks/line_table.h"
#include "analysis/checks/written_bytes.h"

namespace warpscope {

// The written bytes of all global memory, from one launch to the next.
class WrittenMemory {
 public:
  // Returns null for memory that always counts as written.
  WrittenBytes* of(const Allocation& allocation);
  void forget(const Allocation& allocation) { allocations_.erase(allocation.id); }

 private:
  std::unordered_map<std::uint32_t, WrittenBytes> allocations_;  // by Allocation::id
};

// What the blocks of one launch share. Any thread may use it.
class GridWrites {
 public:
  explicit GridWrites(WrittenMemory& memory) : memory_(memory) {}

  // Returns null if every byte is written.
  WrittenBytes* incomplete(const Allocation& allocation);

  // Atomics on unwritten bytes count as writes for other atomics only after the launch. Otherwise
  // the evidence would be that of whichever block happened to come first.
  void add_atomic(const Allocation& allocation, LineNumber line, ByteMask bytes);
  ByteMask atomics_in(const Allocation& allocation, LineNumber line);

  void finish();

 private:
  WrittenMemory& memory_;
  std::mutex mutex_;
  std::unordered_map<const Allocation*, WrittenBytes*> used_;
  LineTable<ByteMask> atomics_;
  std::atomic<bool> has_atomics_ = false;
};

// Follows one block at a time.
class UnwrittenReads {
 public:
  UnwrittenReads(GridWrites& grid, EvidenceLog& log) : grid_(grid), log_(log) {}

  void begin_block(std::uint64_t number);
  // `written` is what GridWrites::incomplete gave for the allocation.
  void on_global(const MemoryAccess& access, const DescribedAccess& described,
                 AccessPattern& pattern, WrittenBytes& written);
  // The host writes pinned and managed memory unseen, so what still holds the pattern of fresh
  // memory counts as unwritten.
  void on_host_visible(const MemoryAccess& access, const DescribedAccess& described,
                       AccessPattern& pattern);
  void on_shared(const MemoryAccess& access, const DescribedAccess& described,
                 AccessPattern& pattern) {
    const std::uint32_t id = access.allocation->id;
    if (id >= shared_.size() || !shared_[id].is_complete) check_shared(access, described, pattern);
  }
  void on_local(const MemoryAccess& access, const DescribedAccess& described,
                AccessPattern& pattern);
  // Threads that have faulted leave their work undone, so later reads would only follow from that.
  void stop_reporting() { has_faulted_ = true; }

 private:
  using LanesByByte = std::array<LaneMask, memory_line_bytes>;

  struct SharedArray {
    std::vector<ByteMask> written;  // for each line; empty until the block uses the array
    std::uint64_t written_bytes = 0;
    bool is_complete = false;
  };

  void check_shared(const MemoryAccess& access, const DescribedAccess& described,
                    AccessPattern& pattern);
  // Returns the place for the written prefix, if the example is kept.
  std::uint64_t* report(const MemoryAccess& access, const DescribedAccess& described,
                        const LineAccess& part, ByteMask written);
  LanesByByte& local_writers(int warp, LineNumber line) {
    return local_.at(nullptr, line * max_warps_per_block + warp);
  }
  void report_local(const MemoryAccess& access, const DescribedAccess& described, int lane,
                    DeviceAddress address);

  static constexpr int max_warps_per_block = thread_ids_per_block / warp_size;

  GridWrites& grid_;
  EvidenceLog& log_;
  std::uint64_t block_ = 0;
  bool has_faulted_ = false;
  std::vector<SharedArray> shared_;  // by Allocation::id
  LineTable<LanesByByte> local_;
};

}  // namespace warpscope
