#include "analysis/checks/finished_blocks.h"

namespace warpscope {

void FinishedBlocks::add(std::uint64_t block, AccessHistory& history) {
  if (empty()) {
    first_block_ = block;
    // A large block's vectors would need twice their memory while they grow.
    const std::size_t lines = std::min(history.max_lines(), history.record_count());
    lines_.reserve(lines);
    values_.reserve(lines);
    records_.reserve(history.record_count());
  }
  end_block_ = block + 1;
  history.for_each_line([&](const LineHistory& line) {
    shards_[shard_of(*line.allocation, line.number)].push_back(
        static_cast<std::uint32_t>(lines_.size()));
    lines_.push_back(
        {block, line.allocation, line.number, static_cast<std::uint32_t>(records_.size()),
         static_cast<std::uint32_t>(line.records.size()),
         static_cast<std::uint32_t>(values_.size()), line.values != nullptr, line.has_writes});
    for (const AccessRecord& record : line.records) records_.push_back(record);
    if (line.values != nullptr) values_.push_back(*line.values);
  });
}

void FinishedBlocks::clear() {
  first_block_ = end_block_ = 0;
  lines_.clear();
  records_.clear();
  values_.clear();
  for (std::vector<std::uint32_t>& shard : shards_) shard.clear();
}

}  // namespace warpscope
