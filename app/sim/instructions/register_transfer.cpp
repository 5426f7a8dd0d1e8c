#include "sim/instructions/register_transfer.h"

#include <cstring>
#include <stdexcept>

#include "sim/instructions/instructions.h"

namespace warpscope {
namespace {

template <class Memory, class Register>
void load_each_lane(const std::byte* memory, const Lanes<std::uint32_t>& offsets, std::byte* values,
                    LaneMask lanes) {
  for_each_lane(lanes, [&](int lane) {
    Memory value = 0;
    std::memcpy(&value, memory + offsets[lane], sizeof value);
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): a signed type is meant to extend its sign
    reinterpret_cast<Register*>(values)[lane] = static_cast<Register>(value);
  });
}

template <class Memory, class Register>
void store_each_lane(std::byte* memory, const Lanes<std::uint32_t>& offsets,
                     const std::byte* values, LaneMask lanes) {
  for_each_lane(lanes, [&](int lane) {
    const auto value = static_cast<Memory>(reinterpret_cast<const Register*>(values)[lane]);
    std::memcpy(memory + offsets[lane], &value, sizeof value);
  });
}

}  // namespace

RegisterTransfer::RegisterTransfer(const PtxOperand& operand, PtxType type, AccessKind kind,
                                   FrameLayout& layout) {
  for (const PtxOperand& part : parts_of(operand)) {
    const PtxType declared = layout.type_of(part).value_or(type);
    if (declared == PtxType::pred || bytes_of(declared) < bytes_of(type)) {
      throw std::out_of_range(part.name);
    }
    add(kind == AccessKind::read ? layout.scalar_destination(part, type)
                                 : layout.scalar_source(part, type),
        type);
  }
  if (bytes_ > max_bytes || !std::has_single_bit(bytes_)) throw std::out_of_range("");
}

template <class Memory>
void RegisterTransfer::add(ScalarOperand place) {
  using std::uint32_t, std::uint64_t;
  const auto load =
      place.is_wide ? load_each_lane<Memory, uint64_t> : load_each_lane<Memory, uint32_t>;
  const auto store =
      place.is_wide ? store_each_lane<Memory, uint64_t> : store_each_lane<Memory, uint32_t>;
  Element element{bytes_, place.offset, {load, load, load, load}, store, store};
  const bool fills_register = sizeof(Memory) == (place.is_wide ? 8 : 4);
  if (fills_register) {
    const LaneTransfers& vectors = lane_transfers();
    element.load = place.is_wide ? vectors.load_64 : vectors.load_32;
    element.store_many = place.is_wide ? vectors.store_64 : vectors.store_32;
  }
  is_already_packed_ = fills_register && elements_.empty();
  elements_.push_back(element);
  bytes_ += sizeof(Memory);
}

void RegisterTransfer::add(ScalarOperand place, PtxType type) {
  if (type == PtxType::s8) return add<std::int8_t>(place);
  if (type == PtxType::s16) return add<std::int16_t>(place);
  if (type == PtxType::s32) return add<std::int32_t>(place);
  if (bytes_of(type) == 1) return add<std::uint8_t>(place);
  if (bytes_of(type) == 2) return add<std::uint16_t>(place);
  if (bytes_of(type) == 4) return add<std::uint32_t>(place);
  add<std::uint64_t>(place);
  if (type != PtxType::b128) return;
  add<std::uint64_t>({place.offset + RegisterOffset{sizeof(Lanes<std::uint64_t>)}, true});
}

[[gnu::noinline]] void RegisterTransfer::load_elements(const std::byte* memory,
                                                       const Lanes<std::uint32_t>& offsets,
                                                       std::byte* registers, LaneMask lanes,
                                                       Spread spread) const {
  // One of a lane's several elements does not lie next to the next lane's.
  if (spread == Spread::halves_consecutive) spread = Spread::any;
  for (const Element& element : elements_) {
    element.load[static_cast<std::size_t>(spread)](memory + element.position, offsets,
                                                   registers + element.place, lanes);
  }
}

const std::byte* RegisterTransfer::values(const std::byte* registers, LaneMask lanes,
                                          Packed& room) const {
  if (is_already_packed_) return registers + elements_.front().place;
  auto* const packed = reinterpret_cast<std::byte*>(&room);
  store(packed, evenly_spaced_offsets(0, bytes_), registers, lanes);
  return packed;
}

Lanes<std::uint32_t> evenly_spaced_offsets(std::uint32_t first, std::uint32_t stride) {
  Lanes<std::uint32_t> offsets;
  for (std::uint32_t lane = 0; lane < warp_size; ++lane) offsets[lane] = first + lane * stride;
  return offsets;
}

}  // namespace warpscope
