// Finds the races within one block at a time, and passes its global accesses on to the grid's
// check.
#pragma once

#include "analysis/checks/deferred_accesses.h"
#include "analysis/checks/grid_races.h"

namespace warpscope {

class BlockRaces {
 public:
  BlockRaces(const Launch& launch, GridRaces& grid, EvidenceLog& log);
  ~BlockRaces() { hand_in_blocks(); }
  BlockRaces(const BlockRaces&) = delete;
  BlockRaces& operator=(const BlockRaces&) = delete;

  void begin_block(std::uint64_t number);
  void end_block(bool is_next_block_coming);
  // Call it before anything else of an access, since it still needs the last access's pattern.
  void begin_access() { flags_.finish_read(); }
  // Takes shared and global memory.
  void on_access(const MemoryAccess& access, const AccessSite& site, AccessPattern& pattern);
  // For an array that cannot have a race. Its accesses may still order others.
  void on_harmless_access(const MemoryAccess& access, const AccessPattern& pattern);
  void on_barrier(std::span<const WarpAt> arrivals, bool is_whole_block);
  void on_warp_sync(const WarpAt& at);
  void on_fence(const WarpAt& at, MemoryScope scope);
  // Threads that have faulted miss their synchronisation, so later races would only follow from
  // that.
  void stop_reporting() { block_.log = &ignored_; }

  [[nodiscard]] bool has_met_other_blocks() const { return has_met_other_blocks_; }

 private:
  // `store` is the access itself, which only an exclusive one needs.
  void check(const Allocation& allocation, const AccessSite& site, int warp, AccessPattern& pattern,
             const MemoryAccess* store);
  // Call it before the order of the block's threads changes.
  void check_deferred();
  void meet_other_blocks();
  void hand_in_blocks();
  void gather_values(const MemoryAccess& access, const LineAccess& part);
  void report_lanes_that_share(const MemoryAccess& access, const LineAccess& part,
                               const AccessRecord& record) const;

  GridRaces& grid_;
  EvidenceLog& log_;
  EvidenceLog ignored_;
  bool is_only_block_;
  BlockOrder order_;
  BlockFlags flags_;
  CheckedBlock block_;
  AccessHistory shared_{AccessHistory::Reach::within_block};
  DeferredAccesses deferred_;  // to shared memory
  AccessHistory global_{AccessHistory::Reach::within_block};
  std::unique_ptr<FinishedBlocks> finished_ = std::make_unique<FinishedBlocks>();
  bool has_met_other_blocks_ = false;
  LineValues values_{};  // of the write that is being checked
};

}  // namespace warpscope
