#include "sim/transfers/lane_transfers.h"

#include <cstring>

#include "base/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/transfers/lane_transfers.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warpscope::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;
#include "sim/lane_mask_of.inc"
using std::size_t, std::uint32_t, std::uint64_t;
using Offsets = warpscope::Lanes<uint32_t>;

template <class Address>
HWY_FLATTEN bool find_offsets(const std::byte* addresses, uint64_t origin, OffsetRange range,
                              LaneMask lanes, Offsets& offsets) {
  const hn::ScalableTag<uint32_t> tag;
  const hn::ScalableTag<Address> address_tag;
  const auto* const values = reinterpret_cast<const Address*>(addresses);
  const auto from_origin = [&](size_t lane) HWY_ATTR {
    return hn::BitCast(tag, hn::Sub(hn::Load(address_tag, values + lane),
                                    hn::Set(address_tag, static_cast<Address>(origin))));
  };
  LaneMask bad = 0;
  HWY_UNROLL(4)
  for (size_t lane = 0; lane < warp_size; lane += hn::MaxLanes(tag)) {
    auto low = from_origin(lane);
    auto high = hn::Zero(tag);
    if constexpr (sizeof(Address) == 8) {
      const auto upper_lanes = from_origin(lane + hn::MaxLanes(address_tag));
      high = hn::ConcatOdd(tag, upper_lanes, low);
      low = hn::ConcatEven(tag, upper_lanes, low);
    }
    hn::Store(low, tag, offsets.data() + lane);
    const auto beyond = hn::Xor(hn::Min(low, hn::Set(tag, range.last)), low);
    const auto wrong_bits = hn::OrAnd(hn::Or(high, beyond), low, hn::Set(tag, range.bytes - 1));
    bad |= lane_mask_of(tag, hn::Ne(wrong_bits, hn::Zero(tag))) << lane;
  }
  return (bad & lanes) == 0;
}

// True if each of a vector's lanes is `step` bytes after the one before.
template <class Tag>
HWY_INLINE bool has_step(Tag, const uint32_t* offsets, uint32_t step) {
  const hn::Rebind<uint32_t, Tag> tag;
  const auto expected = hn::MulAdd(hn::Iota(tag, 0), hn::Set(tag, step), hn::Set(tag, offsets[0]));
  return hn::AllTrue(tag, hn::Eq(hn::Load(tag, offsets), expected));
}

template <class Value>
HWY_INLINE Value value_at(const std::byte* memory) {
  Value value = 0;
  std::memcpy(&value, memory, sizeof value);
  return value;
}

template <class Value>
HWY_FLATTEN void load_lanes(const std::byte* memory, const Offsets& offsets, std::byte* values,
                            LaneMask lanes) {
  const hn::ScalableTag<Value> tag;
  constexpr size_t step = hn::MaxLanes(tag);
  constexpr LaneMask whole_vector = (LaneMask{1} << step) - 1;
  auto* const results = reinterpret_cast<Value*>(values);
  HWY_UNROLL(2)
  for (size_t first = 0; first < warp_size; first += step) {
    const LaneMask active = lanes >> first & whole_vector;
    const uint32_t* const own = offsets.data() + first;
    if (active != whole_vector) {
      for_each_lane(active,
                    [&](int lane) { results[first + lane] = value_at<Value>(memory + own[lane]); });
    } else if (has_step(tag, own, sizeof(Value))) {
      hn::Store(hn::LoadU(tag, reinterpret_cast<const Value*>(memory + own[0])), tag,
                results + first);
    } else if (has_step(tag, own, 0)) {
      hn::Store(hn::Set(tag, value_at<Value>(memory + own[0])), tag, results + first);
    } else {
      for (size_t lane = 0; lane < step; ++lane)
        results[first + lane] = value_at<Value>(memory + own[lane]);
    }
  }
}

template <class Value>
HWY_FLATTEN void store_lanes(std::byte* memory, const Offsets& offsets, const std::byte* values,
                             LaneMask lanes) {
  const hn::ScalableTag<Value> tag;
  constexpr size_t step = hn::MaxLanes(tag);
  constexpr LaneMask whole_vector = (LaneMask{1} << step) - 1;
  const auto* const sources = reinterpret_cast<const Value*>(values);
  for (size_t first = 0; first < warp_size; first += step) {
    const LaneMask active = lanes >> first & whole_vector;
    const uint32_t* const own = offsets.data() + first;
    if (active == whole_vector && has_step(tag, own, sizeof(Value))) {
      hn::StoreU(hn::Load(tag, sources + first), tag, reinterpret_cast<Value*>(memory + own[0]));
    } else {
      for_each_lane(active, [&](int lane) {
        std::memcpy(memory + own[lane], sources + first + lane, sizeof(Value));
      });
    }
  }
}

constexpr LaneTransfers transfers{find_offsets<uint32_t>, find_offsets<uint64_t>,
                                  load_lanes<uint32_t>,   load_lanes<uint64_t>,
                                  store_lanes<uint32_t>,  store_lanes<uint64_t>};

}  // namespace

const LaneTransfers& transfers_of_target() { return transfers; }

}  // namespace warpscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warpscope {
namespace {

// NOLINTNEXTLINE(readability-identifier-naming): Highway names this table
HWY_EXPORT(transfers_of_target);

}  // namespace

const LaneTransfers& lane_transfers() { return HWY_DYNAMIC_DISPATCH(transfers_of_target)(); }

}  // namespace warpscope
#endif
