// Moves the registers of a load or a store, such as {%f1, %f2}, from or to each lane's bytes.
#pragma once

#include <vector>

#include "sim/code/frame_layout.h"
#include "sim/transfers/lane_transfers.h"

namespace warpscope {

class RegisterTransfer {
 public:
  // The widest access of one lane.
  static constexpr std::size_t max_bytes = 32;
  using Packed = Lanes<std::array<std::byte, max_bytes>>;

  // Throws std::out_of_range if the operand does not fit the type, or is too wide.
  RegisterTransfer(const PtxOperand& operand, PtxType type, AccessKind kind, FrameLayout& layout);

  [[nodiscard]] std::uint32_t bytes() const { return bytes_; }
  // The register, if each lane's bytes fill exactly one.
  [[nodiscard]] std::optional<ScalarOperand> only_register() const {
    if (!is_already_packed_) return std::nullopt;
    return ScalarOperand{elements_.front().place, bytes_ == 8};
  }

  void load(const std::byte* memory, const Lanes<std::uint32_t>& offsets, std::byte* registers,
            LaneMask lanes) const {
    load(memory, offsets, registers, lanes, lanes == 1 ? Spread::first_lane_only : Spread::any);
  }
  void load(const std::byte* memory, const Lanes<std::uint32_t>& offsets, std::byte* registers,
            LaneMask lanes, Spread spread) const {
    if (!is_already_packed_) return load_elements(memory, offsets, registers, lanes, spread);
    const Element& only = elements_.front();
    only.load[static_cast<std::size_t>(spread)](memory, offsets, registers + only.place, lanes);
  }
  void store(std::byte* memory, const Lanes<std::uint32_t>& offsets, const std::byte* registers,
             LaneMask lanes) const {
    for (const Element& element : elements_) {
      (lanes == 1 ? element.store_few : element.store_many)(memory + element.position, offsets,
                                                            registers + element.place, lanes);
    }
  }
  // What a store would write, as in MemoryAccess::values. It may use `room` for that.
  const std::byte* values(const std::byte* registers, LaneMask lanes, Packed& room) const;

 private:
  struct Element {
    std::uint32_t position = 0;  // within a lane's bytes
    RegisterOffset place = 0;
    std::array<LaneTransfers::Load, spread_count> load{};
    LaneTransfers::Store store_few = nullptr;
    LaneTransfers::Store store_many = nullptr;
  };

  void load_elements(const std::byte* memory, const Lanes<std::uint32_t>& offsets,
                     std::byte* registers, LaneMask lanes, Spread spread) const;
  template <class Memory>
  void add(ScalarOperand place);
  void add(ScalarOperand place, PtxType type);

  std::vector<Element> elements_;
  std::uint32_t bytes_ = 0;
  bool is_already_packed_ = false;
};

// The offsets of lanes that lie `stride` bytes apart.
Lanes<std::uint32_t> evenly_spaced_offsets(std::uint32_t first, std::uint32_t stride);

}  // namespace warpscope
