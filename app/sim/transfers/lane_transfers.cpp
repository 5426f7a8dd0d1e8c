#include "sim/transfers/lane_transfers.h"

#include <cstring>
#include <optional>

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
using std::int32_t, std::int64_t, std::size_t, std::uint32_t, std::uint64_t;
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

template <class Tag>
HWY_INLINE hn::Mask<Tag> mask_of_lanes(Tag tag, LaneMask lanes) {
  const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(lanes),
                                          static_cast<std::uint8_t>(lanes >> 8)};
  return hn::LoadMaskBits(tag, bytes.data());
}

// Returns the first lane's offset if the addresses are as expected. They are signed, so that 32-bit
// distances extend to their width.
template <class Address, bool has_all_lanes>
HWY_INLINE std::optional<uint32_t> matching_offset(const std::byte* addresses,
                                                   const ExpectedAddresses& expected) {
  const AccessShape& shape = expected.shape;
  const auto* const values = reinterpret_cast<const Address*>(addresses);
  const Address first = values[has_all_lanes ? 0 : shape.first_lane];
  const auto offset = static_cast<std::make_unsigned_t<Address>>(first - expected.origin);
  if (offset - expected.lowest > expected.room || (offset & (shape.bytes - 1)) != 0) {
    return std::nullopt;
  }

  const hn::ScalableTag<Address> tag;
  auto errors = hn::Zero(tag);
  HWY_UNROLL(8)
  for (size_t lane = 0; lane < warp_size; lane += hn::MaxLanes(tag)) {
    const auto distances = hn::Load(hn::Rebind<int32_t, decltype(tag)>(), &shape.distances[lane]);
    auto error = hn::Sub(hn::Load(tag, values + lane), hn::Set(tag, first));
    if constexpr (sizeof(Address) == 8) {
      error = hn::Xor(error, hn::PromoteTo(tag, distances));
    } else {
      error = hn::Xor(error, distances);
    }
    if (!has_all_lanes) error = hn::IfThenElseZero(mask_of_lanes(tag, shape.lanes >> lane), error);
    errors = hn::Or(errors, error);
  }
  if (!hn::AllTrue(tag, hn::Eq(errors, hn::Zero(tag)))) return std::nullopt;
  return static_cast<uint32_t>(offset);
}

template <class Address>
HWY_FLATTEN bool match_shape(const std::byte* addresses, const ExpectedAddresses& expected,
                             Offsets& offsets) {
  const std::optional<uint32_t> first = expected.shape.lanes == all_lanes
                                            ? matching_offset<Address, true>(addresses, expected)
                                            : matching_offset<Address, false>(addresses, expected);
  if (!first) return false;
  const hn::ScalableTag<uint32_t> tag;
  const auto* const distances = reinterpret_cast<const uint32_t*>(expected.shape.distances.data());
  HWY_UNROLL(4)
  for (size_t lane = 0; lane < warp_size; lane += hn::MaxLanes(tag)) {
    hn::Store(hn::Add(hn::Set(tag, *first), hn::Load(tag, distances + lane)), tag, &offsets[lane]);
  }
  return true;
}

HWY_FLATTEN uint32_t find_distances(const Offsets& offsets, LaneMask lanes,
                                    warpscope::Lanes<int32_t>& distances) {
  const hn::ScalableTag<uint32_t> tag;
  const auto first = hn::Set(tag, offsets[std::countr_zero(lanes)]);
  auto sums = hn::Zero(tag);
  HWY_UNROLL(4)
  for (size_t lane = 0; lane < warp_size; lane += hn::MaxLanes(tag)) {
    const auto found = hn::IfThenElseZero(mask_of_lanes(tag, lanes >> lane),
                                          hn::Sub(hn::Load(tag, &offsets[lane]), first));
    hn::Store(found, tag, reinterpret_cast<uint32_t*>(&distances[lane]));
    sums = hn::MulAdd(found, hn::Iota(tag, lane), sums);
  }
  return hn::ReduceSum(tag, sums);
}

HWY_FLATTEN void find_extent(AccessShape& shape) {
  const hn::ScalableTag<int32_t> tag;
  auto lowest = hn::Zero(tag);
  auto highest = hn::Zero(tag);
  HWY_UNROLL(4)
  for (size_t lane = 0; lane < warp_size; lane += hn::MaxLanes(tag)) {
    lowest = hn::Min(lowest, hn::Load(tag, &shape.distances[lane]));
    highest = hn::Max(highest, hn::Load(tag, &shape.distances[lane]));
  }
  shape.lowest_distance = hn::ReduceMin(tag, lowest);
  shape.highest_distance = hn::ReduceMax(tag, highest);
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
void load_first_lane(const std::byte* memory, const Offsets& offsets, std::byte* values, LaneMask) {
  std::memcpy(values, memory + offsets[0], sizeof(Value));
}

constexpr size_t half_warp = warp_size / 2;

template <class Value, Spread spread>
HWY_INLINE void load_halves_from(std::array<const std::byte*, 2> sources, std::byte* values) {
  const hn::ScalableTag<Value> tag;
  HWY_UNROLL(8)
  for (size_t lane = 0; lane < warp_size; lane += hn::MaxLanes(tag)) {
    const std::byte* const source = sources[lane / half_warp];
    hn::Store(spread == Spread::halves_uniform
                  ? hn::Set(tag, value_at<Value>(source))
                  : hn::LoadU(tag, reinterpret_cast<const Value*>(source) + lane % half_warp),
              tag, reinterpret_cast<Value*>(values) + lane);
  }
}

template <class Value, Spread spread>
HWY_FLATTEN void load_halves(const std::byte* memory, const Offsets& offsets, std::byte* values,
                             LaneMask) {
  load_halves_from<Value, spread>({memory + offsets[0], memory + offsets[half_warp]}, values);
}

template <class Address, class Value, Spread spread>
HWY_FLATTEN bool count_and_load_halves(const std::byte* addresses, ExpectedAddresses& expected,
                                       std::byte* values) {
  const std::optional<uint32_t> offset = matching_offset<Address, true>(addresses, expected);
  if (!offset) return false;
  const std::byte* const first = expected.memory + *offset;
  expected.count(*offset);
  load_halves_from<Value, spread>({first, first + expected.shape.distances[half_warp]}, values);
  return true;
}

template <class Address, class Value>
HWY_FLATTEN bool count_and_load(const std::byte* addresses, ExpectedAddresses& expected,
                                std::byte* values) {
  Offsets offsets;
  if (!match_shape<Address>(addresses, expected, offsets)) return false;
  expected.count(offsets[expected.shape.first_lane]);
  load_lanes<Value>(expected.memory, offsets, values, expected.shape.lanes);
  return true;
}

template <class Address, class Value>
constexpr LaneTransfers::CountedLoads counted_loads{
    count_and_load<Address, Value>, count_and_load<Address, Value>,
    count_and_load_halves<Address, Value, Spread::halves_consecutive>,
    count_and_load_halves<Address, Value, Spread::halves_uniform>};

template <class Value>
constexpr std::array<LaneTransfers::Load, spread_count> loads{
    load_lanes<Value>, load_first_lane<Value>, load_halves<Value, Spread::halves_consecutive>,
    load_halves<Value, Spread::halves_uniform>};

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

constexpr LaneTransfers transfers{
    .find_offsets_32 = find_offsets<uint32_t>,
    .find_offsets_64 = find_offsets<uint64_t>,
    .match_shape_32 = match_shape<int32_t>,
    .match_shape_64 = match_shape<int64_t>,
    .find_distances = find_distances,
    .find_extent = find_extent,
    .load_32 = loads<uint32_t>,
    .load_64 = loads<uint64_t>,
    .store_32 = store_lanes<uint32_t>,
    .store_64 = store_lanes<uint64_t>,
    .counted_loads = {{{counted_loads<int32_t, uint32_t>, counted_loads<int32_t, uint64_t>},
                       {counted_loads<int64_t, uint32_t>, counted_loads<int64_t, uint64_t>}}}};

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
