// Observers keep track of memory in aligned lines of 128 bytes, with one bit for each byte.
#pragma once

#include <bit>
#include <cstdint>

#include "gpu/launch.h"

namespace warpscope {

constexpr std::uint32_t memory_line_bytes = 128;

// An address divided by memory_line_bytes.
using LineNumber = std::uint64_t;
// Bit n stands for byte n of a line.
__extension__ using ByteMask = unsigned __int128;

// `count` bytes from `first` on. The count is at least 1, and they end within the line.
constexpr ByteMask byte_range(std::uint32_t first, std::uint32_t count) {
  return ~ByteMask{0} >> (memory_line_bytes - count) << first;
}

constexpr std::uint32_t first_byte_of(ByteMask bytes) {
  const auto low = static_cast<std::uint64_t>(bytes);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<std::uint64_t>(bytes >> 64));
}

constexpr std::uint32_t last_byte_of(ByteMask bytes) {
  const auto high = static_cast<std::uint64_t>(bytes >> 64);
  return high != 0 ? 127 - std::countl_zero(high)
                   : 63 - std::countl_zero(static_cast<std::uint64_t>(bytes));
}

constexpr int count_bytes(ByteMask bytes) {
  return std::popcount(static_cast<std::uint64_t>(bytes)) +
         std::popcount(static_cast<std::uint64_t>(bytes >> 64));
}

// Calls visit(line, bytes) for each line of a range of addresses.
template <class Visit>
void for_each_line(DeviceAddress first, std::uint64_t bytes, Visit visit) {
  while (bytes != 0) {
    const auto start = static_cast<std::uint32_t>(first % memory_line_bytes);
    const std::uint32_t room = memory_line_bytes - start;
    const std::uint32_t count = bytes < room ? static_cast<std::uint32_t>(bytes) : room;
    visit(first / memory_line_bytes, byte_range(start, count));
    first += count;
    bytes -= count;
  }
}

}  // namespace warpscope
