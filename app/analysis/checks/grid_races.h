// Finds the races between blocks. A block that never synchronises with another hands in its history
// when it ends, and those are compared in the order of the blocks' numbers, so the evidence does
// not depend on how the blocks were spread over cores. Any thread may use it.
#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

#include "analysis/checks/finished_blocks.h"

namespace warpscope {

// One launch leaves this to the next, because fresh memory is slow to get and to give back.
struct GridRaceMemory {
  struct alignas(64) Shard {
    std::mutex mutex;
    AccessHistory history{AccessHistory::Reach::between_blocks, shard_count};
    EvidenceLog log;
  };

  std::array<Shard, shard_count> shards;
  std::vector<std::unique_ptr<FinishedBlocks>> spare_batches;
};

class GridRaces {
 public:
  // It takes the memory if there is some, and leaves it there again in finish().
  explicit GridRaces(std::unique_ptr<GridRaceMemory>& spare_memory);

  [[nodiscard]] GridFlags& flags() { return flags_; }

  // Every block must come here in some batch. It takes the batch, and leaves an empty one.
  void add_finished_blocks(std::unique_ptr<FinishedBlocks>& batch);

  // A block that synchronises with others adds its history so far, and then each further access.
  void add_running_block(std::uint64_t block, AccessHistory& history);
  void add_access(CheckedBlock block, const Allocation& allocation, LineNumber line,
                  const AccessRecord& access, const LineValues& values);

  // Call it once, when no block is running.
  EvidenceLog finish();

 private:
  struct EarlyBlocks {
    std::uint64_t end_block = 0;
    std::unique_ptr<FinishedBlocks> batch;  // null if it has no lines
  };
  // A place in the sequence of the batches whose turn has come.
  struct Position {
    std::size_t batches = 0;
    std::size_t lines = 0;
  };
  struct ShardProgress {
    Position compared;
    bool is_busy = false;
  };

  // These need the lock of mutex_.
  void put_in_order();
  [[nodiscard]] bool is_due(const ShardProgress& shard) const;
  void compare_ready_lines(std::unique_lock<std::mutex>& lock);
  void compare_in_shard(std::size_t index, std::unique_lock<std::mutex>& lock);
  void drop_compared_batches();
  void wait_for_room(std::uint64_t own_block, std::unique_lock<std::mutex>& lock);

  GridFlags flags_;
  std::unique_ptr<GridRaceMemory>& spare_memory_;
  std::unique_ptr<GridRaceMemory> memory_;
  std::once_flag first_meeting_;

  std::mutex mutex_;  // for the members below, and for the spare batches
  std::condition_variable has_changed_;
  std::map<std::uint64_t, EarlyBlocks> early_;  // by their first block; they wait for lower ones
  std::size_t early_lines_ = 0;
  std::uint64_t next_block_ = 0;
  std::deque<std::unique_ptr<FinishedBlocks>> ready_;  // some shard has not compared them yet
  Position ready_begin_;
  Position ready_end_;
  std::array<ShardProgress, shard_count> progress_;
  bool compares_at_once_ = false;
};

}  // namespace warpscope
