// What some blocks with consecutive numbers did to global memory, sorted for the grid's check.
#pragma once

#include <array>
#include <vector>

#include "analysis/checks/access_history.h"

namespace warpscope {

// The grid's history is split by address, so that several cores can work on it at once.
constexpr int shard_bits = 4;
constexpr std::size_t shard_count = std::size_t{1} << shard_bits;

// It does not depend on where the host has put the allocation.
inline std::size_t shard_of(const Allocation& allocation, LineNumber line) {
  const std::uint64_t page = (line - allocation.address / memory_line_bytes) / table_page_lines;
  return (page + allocation.id) * 0xC2B2AE3D27D4EB4F >> (64 - shard_bits);
}

class FinishedBlocks {
 public:
  // Unless it is the first, the block's number must be end_block().
  void add(std::uint64_t block, AccessHistory& history);
  void clear();

  [[nodiscard]] bool empty() const { return first_block_ == end_block_; }
  [[nodiscard]] std::uint64_t first_block() const { return first_block_; }
  [[nodiscard]] std::uint64_t end_block() const { return end_block_; }
  [[nodiscard]] std::size_t line_count() const { return lines_.size(); }

  // Calls visit(block, LineHistory) for the lines of one shard, block after block.
  template <class Visit>
  void for_each_line(std::size_t shard, Visit visit) const {
    for (const std::uint32_t index : shards_[shard]) {
      const Line& line = lines_[index];
      visit(line.block, LineHistory{line.allocation, line.number, line.has_writes,
                                    std::span(records_).subspan(line.first_record, line.records),
                                    line.has_values ? &values_[line.values] : nullptr});
    }
  }

 private:
  struct Line {
    std::uint64_t block;
    const Allocation* allocation;
    LineNumber number;
    std::uint32_t first_record;
    std::uint32_t records;
    std::uint32_t values;
    bool has_values;
    bool has_writes;
  };

  std::uint64_t first_block_ = 0;
  std::uint64_t end_block_ = 0;
  std::vector<Line> lines_;
  std::vector<AccessRecord> records_;
  std::vector<LineValues> values_;
  std::array<std::vector<std::uint32_t>, shard_count> shards_;  // indices of lines
};

}  // namespace warpscope
