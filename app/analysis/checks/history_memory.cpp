#include "analysis/checks/history_memory.h"

#include <algorithm>

namespace warpscope {

void HistoryMemory::clear() {
  used_chunks_ = 0;
  unused_ = {};
  for (std::vector<AccessRecord*>& lists : outgrown_) lists.clear();
}

void HistoryMemory::grow(RecordList& list) {
  const std::size_t level = std::bit_width(list.capacity);
  if (level >= outgrown_.size()) outgrown_.resize(level + 1);
  RecordList larger{.size = list.size, .capacity = 1U << level};
  if (std::vector<AccessRecord*>& spare = outgrown_[level]; !spare.empty()) {
    larger.first = spare.back();
    spare.pop_back();
  } else {
    larger.first = static_cast<AccessRecord*>(allocate(larger.capacity * sizeof(AccessRecord)));
  }
  if (level > 0) {
    std::uninitialized_copy_n(list.first, list.size, larger.first);
    outgrown_[level - 1].push_back(list.first);
  }
  list = larger;
}

void HistoryMemory::use_next_chunk(std::size_t bytes) {
  constexpr std::size_t smallest_chunk = 4 << 10;
  constexpr std::size_t largest_chunk = 1 << 20;
  while (used_chunks_ < chunks_.size() && chunks_[used_chunks_].bytes < bytes) ++used_chunks_;
  if (used_chunks_ == chunks_.size()) {
    const std::size_t size = std::max(bytes, std::clamp(bytes_, smallest_chunk, largest_chunk));
    chunks_.push_back({std::make_unique_for_overwrite<ByteMask[]>(size / sizeof(ByteMask)), size});
    bytes_ += size;
  }
  const Chunk& chunk = chunks_[used_chunks_++];
  unused_ = {reinterpret_cast<std::byte*>(chunk.start.get()), chunk.bytes};
}

}  // namespace warpscope
