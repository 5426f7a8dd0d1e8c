// The cache lines that one block has used lately.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace warpscope {

struct UsedLine {
  std::uint64_t line = 0;      // its address ÷ its size; 0 for an empty place of the table
  std::uint32_t last_use = 0;  // by its owner's count
  std::uint8_t owner = 0;      // the warp that used it first
  std::uint8_t loaded = 0;     // a bit for each sector
  std::uint8_t stored = 0;
};

// A hash table with no allocation per line, since a block may use a new line at every access.
class UsedLines {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  // With the empty places.
  [[nodiscard]] std::span<const UsedLine> places() const { return places_; }

  // The result is valid until the next call.
  UsedLine& find_or_add(const UsedLine& fresh) {
    if (3 * size_ >= places_.size()) grow();
    UsedLine& place = place_of(fresh.line);
    if (place.line == 0) {
      place = fresh;
      ++size_;
    }
    return place;
  }

  void clear() {
    places_.assign(places_.size(), {});
    size_ = 0;
  }

 private:
  UsedLine& place_of(std::uint64_t line) {
    const std::size_t mask = places_.size() - 1;
    // Neighbouring lines get neighbouring places, which the CPU then has in its own cache.
    constexpr std::uint64_t row = 16;
    std::size_t at = ((line / row * 0x9E37'79B9'7F4A'7C15 >> 40) + line % row) & mask;
    while (places_[at].line != line && places_[at].line != 0) at = (at + row + 1) & mask;
    return places_[at];
  }

  void grow() {
    const std::size_t size = places_.empty() ? 64 : 4 * places_.size();
    for (const UsedLine& used : std::exchange(places_, std::vector<UsedLine>(size))) {
      if (used.line != 0) place_of(used.line) = used;
    }
  }

  std::vector<UsedLine> places_;
  std::size_t size_ = 0;
};

}  // namespace warpscope
