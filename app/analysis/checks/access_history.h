// The earlier accesses that a later one could race with, line by line. It keeps the last write to
// each byte, and enough of the reads and atomics that any thread finds one that is not its own.
#pragma once

#include "analysis/checks/block_order.h"
#include "analysis/checks/evidence_log.h"
#include "analysis/checks/flag_clocks.h"
#include "analysis/checks/history_memory.h"
#include "analysis/checks/line_table.h"

namespace warpscope {

// The block whose accesses are being checked.
struct CheckedBlock {
  std::uint64_t number = 0;
  // Both are null for accesses that were made before the block synchronised with any other.
  const BlockOrder* order = nullptr;
  const BlockFlags* flags = nullptr;
  EvidenceLog* log = nullptr;
};

// All that one block did to one line.
struct LineHistory {
  const Allocation* allocation = nullptr;
  LineNumber number = 0;
  bool has_writes = false;
  std::span<const AccessRecord> records;
  const LineValues* values = nullptr;  // null if no write was exclusive
};

class AccessHistory {
 public:
  enum class Reach : std::uint8_t { within_block, between_blocks };

  // A history that is one of several `parts` has that share of the room for records.
  explicit AccessHistory(Reach reach, std::size_t parts = 1);

  // Reports the access's races and records it. `values` holds what an exclusive write stores.
  void add(const CheckedBlock& block, const Allocation& allocation, LineNumber number,
           const AccessRecord& access, const LineValues& values) {
    Line& line = lines_.at(&allocation, number);
    if (is_settled(block, line, access)) return;
    if (line.has_writes || access.access_class.writes)
      report_races(block, {allocation, number}, line, access, &values);
    record(block, line, access);
    if (access.access_class.is_exclusive()) store_values(line, access, values);
  }

  // The same for all that one block did to a line.
  void add_line(const CheckedBlock& block, const LineHistory& added, bool has_block_finished);
  // Starts to load what add_line will need, so that the waits for several lines overlap.
  void prefetch(const LineHistory& added) {
    const Line& line = lines_.at(added.allocation, added.number);
    __builtin_prefetch(line.records.first);
    __builtin_prefetch(line.values);
  }
  // From now on, a block's accesses may come in several pieces.
  void expect_unfinished_blocks() { has_unfinished_blocks_ = true; }

  // Calls `visit` with each LineHistory.
  template <class Visit>
  void for_each_line(Visit visit) {
    lines_.for_each([&](const Allocation* allocation, LineNumber number, const Line& line) {
      visit(LineHistory{allocation, number, line.has_writes, line.records.all(), line.values});
    });
  }

  void clear() {
    lines_.clear();
    memory_.clear();
    record_count_ = 0;
    has_unfinished_blocks_ = false;
  }
  [[nodiscard]] std::size_t max_lines() const { return lines_.max_lines(); }
  [[nodiscard]] std::size_t record_count() const { return record_count_; }
  // The memory that it holds, even when it is cleared.
  [[nodiscard]] std::size_t bytes() const { return lines_.bytes() + memory_.bytes(); }

 private:
  struct Line {
    // Accesses of one class to these bytes neither race nor add anything, until the next barrier.
    ByteMask settled = 0;
    BlockTime settled_since = 0;
    AccessClass settled_class;
    bool has_writes = false;
    RecordList records;
    LineValues* values = nullptr;  // of the last exclusive writes
  };

  struct LinePlace {
    const Allocation& allocation;
    LineNumber number;
  };

  [[nodiscard]] BlockTime last_barrier(const CheckedBlock& block) const {
    return is_between_blocks_ ? 0 : block.order->last_barrier();
  }
  // After an irregular synchronisation, any one reader may be the only one that is not ordered.
  static bool needs_every_reader(const CheckedBlock& block) {
    return block.order != nullptr && block.order->is_irregular();
  }
  [[nodiscard]] bool is_settled(const CheckedBlock& block, const Line& line,
                                const AccessRecord& access) const {
    return (access.bytes & ~line.settled) == 0 && line.settled_class == access.access_class &&
           line.settled_since == last_barrier(block) && !needs_every_reader(block);
  }

  void report_races(const CheckedBlock& block, LinePlace place, const Line& line,
                    const AccessRecord& access, const LineValues* values) const;
  void report_races_with(const CheckedBlock& block, LinePlace place, const AccessRecord& earlier,
                         const AccessRecord& access,
                         std::pair<const LineValues*, const LineValues*> values) const;
  void record(const CheckedBlock& block, Line& line, AccessRecord access);
  // Forgets what the access makes redundant, and returns those of its bytes that are worth keeping.
  ByteMask make_room(const CheckedBlock& block, Line& line, const AccessRecord& access);
  void store_values(Line& line, const AccessRecord& access, const LineValues& values);

  bool is_between_blocks_;
  // Until then each block comes in one piece, so one reader from an earlier block is enough.
  bool has_unfinished_blocks_ = false;
  LineTable<Line> lines_;
  HistoryMemory memory_;
  std::size_t record_count_ = 0;
  std::size_t max_unlimited_records_;
};

}  // namespace warpscope
