// The loops of a warp's memory access, with the host's vector instructions.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/access_shape.h"

namespace warpscope {

// The offsets that an access may use: multiples of its size, up to `last`.
struct OffsetRange {
  std::uint32_t last = 0;
  std::uint32_t bytes = 0;  // a power of two
};

// Valid addresses that have a known shape, anywhere in one allocation.
struct ExpectedAddresses {
  AccessShape shape;
  std::byte* memory = nullptr;  // of the allocation
  std::uint64_t origin = 0;     // the address with the offset 0
  // The first lane's offset must be `lowest`, or at most `room` more.
  std::uint64_t lowest = 0;
  std::uint64_t room = 0;
  // The accesses that observers have not been told of, by their first offset.
  std::uint32_t counted_places = 0;  // a bit for each count that is not 0
  std::array<std::uint64_t, counted_alignment> counts{};

  void count(std::uint32_t first_offset) {
    ++counts[first_offset % counted_alignment];
    counted_places |= 1U << first_offset % counted_alignment;
  }
};

// Each takes a register of the width in its name. Inactive lanes' offsets are arbitrary.
struct LaneTransfers {
  // Subtracts `origin` from the addresses. Returns false if an active lane is out of range.
  using FindOffsets = bool (*)(const std::byte* addresses, std::uint64_t origin, OffsetRange range,
                               LaneMask lanes, Lanes<std::uint32_t>& offsets);
  // Returns true if the addresses are as expected. Then it has written their offsets.
  using MatchShape = bool (*)(const std::byte* addresses, const ExpectedAddresses& expected,
                              Lanes<std::uint32_t>& offsets);
  // If the addresses are as expected, it counts the access, loads, and returns true.
  using CountedLoad = bool (*)(const std::byte* addresses, ExpectedAddresses& expected,
                               std::byte* values);
  using CountedLoads = std::array<CountedLoad, spread_count>;
  using Load = void (*)(const std::byte* memory, const Lanes<std::uint32_t>& offsets,
                        std::byte* values, LaneMask lanes);
  // Of several lanes that write to one address, the highest wins.
  using Store = void (*)(std::byte* memory, const Lanes<std::uint32_t>& offsets,
                         const std::byte* values, LaneMask lanes);

  FindOffsets find_offsets_32;
  FindOffsets find_offsets_64;
  MatchShape match_shape_32;
  MatchShape match_shape_64;
  // Works out AccessShape::distances, and returns a hash of them.
  std::uint32_t (*find_distances)(const Lanes<std::uint32_t>& offsets, LaneMask lanes,
                                  Lanes<std::int32_t>& distances);
  // Sets the lowest and the highest distance.
  void (*find_extent)(AccessShape& shape);
  std::array<Load, spread_count> load_32;  // by the Spread that it needs
  std::array<Load, spread_count> load_64;
  Store store_32;
  Store store_64;
  // By whether the addresses have 64 bits, and then by whether the values have.
  std::array<std::array<CountedLoads, 2>, 2> counted_loads;
};

// For the best instruction set of this processor.
const LaneTransfers& lane_transfers();

}  // namespace warpscope
