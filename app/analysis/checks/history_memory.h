// The memory of one AccessHistory. A launch can use millions of lines, so nothing is freed singly.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "analysis/checks/access_record.h"

namespace warpscope {

using LineValues = std::array<std::byte, memory_line_bytes>;

// Its room belongs to a HistoryMemory.
struct RecordList {
  AccessRecord* first = nullptr;
  std::uint32_t size = 0;
  std::uint32_t capacity = 0;  // a power of two

  [[nodiscard]] std::span<AccessRecord> all() const { return {first, size}; }
};

class HistoryMemory {
 public:
  void append(RecordList& list, const AccessRecord& record) {
    if (list.size == list.capacity) grow(list);
    std::construct_at(list.first + list.size++, record);
  }
  LineValues* copy(const LineValues& values) {
    return std::construct_at(static_cast<LineValues*>(allocate(sizeof values)), values);
  }
  // All its memory can then be used again.
  void clear();
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Chunk {
    std::unique_ptr<ByteMask[]> start;  // aligned for records
    std::size_t bytes = 0;
  };

  void grow(RecordList& list);
  void* allocate(std::size_t bytes) {
    if (bytes > unused_.size()) [[unlikely]]
      use_next_chunk(bytes);
    return std::exchange(unused_, unused_.subspan(bytes)).data();
  }
  void use_next_chunk(std::size_t bytes);

  std::vector<Chunk> chunks_;
  std::size_t used_chunks_ = 0;
  std::span<std::byte> unused_;  // of the last of those
  std::size_t bytes_ = 0;
  // The room of lists that have grown, by the logarithm of its capacity.
  std::vector<std::vector<AccessRecord*>> outgrown_;
};

}  // namespace warpscope
