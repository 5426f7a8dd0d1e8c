#include "sim/arithmetic/vector_forms.h"

#include <algorithm>
#include <string>

#include "sim/arithmetic/condition.h"
#include "sim/arithmetic/rounded_math.h"

#include "base/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/arithmetic/vector_forms.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warpscope::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;
#include "sim/lane_mask_of.inc"
using std::int32_t, std::int64_t, std::size_t, std::uint32_t, std::uint64_t;

template <class Value>
HWY_INLINE Value* lanes_at(std::byte* registers, RegisterOffset offset) {
  return reinterpret_cast<Value*>(registers + offset);
}

template <class Tag>
HWY_INLINE hn::Mask<Tag> mask_from(Tag tag, LaneMask lanes) {
  const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(lanes),
                                          static_cast<std::uint8_t>(lanes >> 8)};
  return hn::LoadMaskBits(tag, bytes.data());
}

// Stores `compute(lane)` for each vector of lanes, up to the last that has an active lane.
template <class Tag, class Compute>
HWY_INLINE void store_active(Tag tag, hn::TFromD<Tag>* result, LaneMask active, Compute compute) {
  constexpr size_t step = hn::MaxLanes(Tag());
  if (HWY_LIKELY(active == all_lanes)) {
    HWY_UNROLL(4)
    for (size_t lane = 0; lane < warp_size; lane += step) {
      hn::Store(compute(lane), tag, result + lane);
    }
    return;
  }
  for (size_t lane = 0; active != 0; lane += step, active >>= step) {
    const auto old = hn::Load(tag, result + lane);
    hn::Store(hn::IfThenElse(mask_from(tag, active), compute(lane), old), tag, result + lane);
  }
}

template <class Function, class Result, class... Sources, size_t... index>
HWY_INLINE void run_on_vectors(const LaneOperation& operation, std::byte* registers,
                               LaneMask active, std::index_sequence<index...>) {
  constexpr bool has_64_bits = std::max({sizeof(Result), sizeof(Sources)...}) == 8;
  using Widest = hn::ScalableTag<std::conditional_t<has_64_bits, uint64_t, uint32_t>>;
  const hn::Rebind<Result, Widest> tag;
  const std::array sources{registers + operation.operands[1 + index]...};
  store_active(tag, lanes_at<Result>(registers, operation.operands[0]), active,
               [&](size_t lane) HWY_ATTR {
                 return Function()(tag, hn::Load(hn::Rebind<Sources, Widest>(),
                                                 lanes_at<Sources>(sources[index], 0) + lane)...);
               });
}

template <class Function, class Result, class... Sources>
HWY_FLATTEN void run_vector_form(const LaneOperation& operation, std::byte* registers,
                                 LaneMask active) {
  run_on_vectors<Function, Result, Sources...>(operation, registers, active,
                                               std::index_sequence_for<Sources...>());
}

// The function takes the tag of its result, and then one vector for each source.
template <class Result, class... Sources, class Function>
constexpr LaneFunction form(Function) {
  return run_vector_form<Function, Result, Sources...>;
}
template <class Value, class Function>
constexpr LaneFunction unary(Function function) {
  return form<Value, Value>(function);
}
template <class Value, class Function>
constexpr LaneFunction binary(Function function) {
  return form<Value, Value, Value>(function);
}
template <class Value, class Function>
constexpr LaneFunction ternary(Function function) {
  return form<Value, Value, Value, Value>(function);
}

template <class Bits>
HWY_FLATTEN void run_selp(const LaneOperation& operation, std::byte* registers, LaneMask active) {
  const hn::ScalableTag<Bits> tag;
  const Bits* a = lanes_at<Bits>(registers, operation.operands[1]);
  const Bits* b = lanes_at<Bits>(registers, operation.operands[2]);
  const auto chosen = load_lane<LaneMask>(registers + operation.operands[3], 0);
  store_active(tag, lanes_at<Bits>(registers, operation.operands[0]), active,
               [&](size_t lane) HWY_ATTR {
                 return hn::IfThenElse(mask_from(tag, chosen >> lane), hn::Load(tag, a + lane),
                                       hn::Load(tag, b + lane));
               });
}

// The options are the Condition. Integers of 16 bits have 16 unused bits above them.
template <class Value, int unused_bits = 0>
HWY_FLATTEN void run_setp(const LaneOperation& operation, std::byte* registers, LaneMask active) {
  const hn::ScalableTag<Value> tag;
  LaneMask less = 0;
  LaneMask equal = 0;
  LaneMask greater = 0;
  HWY_UNROLL(4)
  for (size_t lane = 0; lane < warp_size; lane += hn::MaxLanes(tag)) {
    auto a = hn::Load(tag, lanes_at<Value>(registers, operation.operands[1]) + lane);
    auto b = hn::Load(tag, lanes_at<Value>(registers, operation.operands[2]) + lane);
    if constexpr (unused_bits > 0) {
      a = hn::ShiftLeft<unused_bits>(a);
      b = hn::ShiftLeft<unused_bits>(b);
    }
    less |= lane_mask_of(tag, hn::Lt(a, b)) << lane;
    greater |= lane_mask_of(tag, hn::Gt(a, b)) << lane;
    if constexpr (std::is_floating_point_v<Value>) {
      equal |= lane_mask_of(tag, hn::Eq(a, b)) << lane;
    }
    if (active == 1) break;
  }
  if constexpr (std::is_integral_v<Value>) equal = ~(less | greater);
  const auto keep = [&](Condition outcome, LaneMask lanes) {
    return (operation.options & outcome) != 0 ? lanes : 0;
  };
  const LaneMask result = keep(when_less, less) | keep(when_equal, equal) |
                          keep(when_greater, greater) |
                          keep(when_unordered, ~(less | equal | greater));
  std::byte* predicate = registers + operation.operands[0];
  store_lane(predicate, 0, (result & active) | (load_lane<LaneMask>(predicate, 0) & ~active));
}

// Replaces the host's choice of NaN with the GPU's. In f64, later operands are preferred.
template <class Tag, class... Operands>
HWY_INLINE hn::Vec<Tag> with_gpu_nans(Tag tag, hn::Vec<Tag> result, Operands... operands) {
  const hn::RebindToUnsigned<Tag> bits;
  const auto is_nan = hn::IsNaN(result);
  if constexpr (sizeof(hn::TFromD<Tag>) == 4) {
    return hn::IfThenElse(is_nan, hn::BitCast(tag, hn::Set(bits, 0x7fff'ffff)), result);
  } else {
    if (HWY_LIKELY(hn::AllFalse(tag, is_nan))) return result;
    auto nan = hn::BitCast(tag, hn::Set(bits, default_f64_nan));
    ((nan = hn::IfThenElse(hn::IsNaN(operands), operands, nan)), ...);
    const auto quiet = hn::BitCast(tag, hn::Set(bits, uint64_t{1} << 51));
    return hn::IfThenElse(is_nan, hn::Or(nan, quiet), result);
  }
}

template <class Tag, class Vector>
HWY_INLINE hn::Vec<Tag> widened(Tag tag, Vector narrow) {
  if constexpr (std::is_same_v<hn::TFromD<Tag>, hn::TFromV<Vector>>) {
    return narrow;
  } else {
    return hn::PromoteTo(tag, narrow);
  }
}

constexpr auto copy = [](auto, auto a) HWY_ATTR { return a; };
constexpr auto add = [](auto, auto a, auto b) HWY_ATTR { return hn::Add(a, b); };
constexpr auto subtract = [](auto, auto a, auto b) HWY_ATTR { return hn::Sub(a, b); };
constexpr auto negate = [](auto, auto a) HWY_ATTR { return hn::Neg(a); };
constexpr auto absolute = [](auto, auto a) HWY_ATTR { return hn::Abs(a); };
constexpr auto minimum = [](auto, auto a, auto b) HWY_ATTR { return hn::Min(a, b); };
constexpr auto maximum = [](auto, auto a, auto b) HWY_ATTR { return hn::Max(a, b); };
constexpr auto bit_and = [](auto, auto a, auto b) HWY_ATTR { return hn::And(a, b); };
constexpr auto bit_or = [](auto, auto a, auto b) HWY_ATTR { return hn::Or(a, b); };
constexpr auto bit_xor = [](auto, auto a, auto b) HWY_ATTR { return hn::Xor(a, b); };
constexpr auto bit_not = [](auto, auto a) HWY_ATTR { return hn::Not(a); };
constexpr auto multiply_high = [](auto, auto a, auto b) HWY_ATTR { return hn::MulHigh(a, b); };
constexpr auto multiply = [](auto tag, auto a, auto b)
                              HWY_ATTR { return hn::Mul(widened(tag, a), widened(tag, b)); };
constexpr auto multiply_add = [](auto tag, auto a, auto b, auto c)
                                  HWY_ATTR { return hn::Add(multiply(tag, a, b), c); };

template <bool is_remainder>
constexpr auto divide_integers = [](auto tag, auto a, auto b) HWY_ATTR {
  const auto all_ones = hn::Not(hn::Zero(tag));
  auto quotient = hn::Div(a, b);
  if constexpr (std::is_signed_v<hn::TFromD<decltype(tag)>>) {
    quotient = hn::IfThenElse(hn::Eq(b, all_ones), hn::Neg(a), quotient);
  }
  return hn::IfThenElse(hn::Eq(b, hn::Zero(tag)), all_ones,
                        is_remainder ? hn::Sub(a, hn::Mul(quotient, b)) : quotient);
};

template <bool is_left>
constexpr auto shift = [](auto tag, auto a, auto b) HWY_ATTR {
  using Value = hn::TFromD<decltype(tag)>;
  const auto count = hn::BitCast(tag, widened(hn::RebindToUnsigned<decltype(tag)>(), b));
  const auto top = hn::Set(tag, 8 * sizeof(Value) - 1);
  const auto fits = hn::Eq(hn::And(count, top), count);
  const auto limited = hn::IfThenElse(fits, count, top);
  const auto shifted = is_left ? hn::Shl(a, limited) : hn::Shr(a, limited);
  return std::is_signed_v<Value> ? shifted : hn::IfThenElseZero(fits, shifted);
};

constexpr auto float_add = [](auto tag, auto a, auto b)
                               HWY_ATTR { return with_gpu_nans(tag, hn::Add(a, b), a, b); };
constexpr auto float_subtract = [](auto tag, auto a, auto b)
                                    HWY_ATTR { return with_gpu_nans(tag, hn::Sub(a, b), a, b); };
constexpr auto float_multiply = [](auto tag, auto a, auto b)
                                    HWY_ATTR { return with_gpu_nans(tag, hn::Mul(a, b), a, b); };
// Where the processor cannot fuse, MulAdd would round twice.
#if HWY_NATIVE_FMA
constexpr auto float_fma = [](auto tag, auto a, auto b, auto c) HWY_ATTR {
  return with_gpu_nans(tag, hn::MulAdd(a, b, c), a, c, b);
};
#endif
constexpr auto float_divide = [](auto tag, auto a, auto b)
                                  HWY_ATTR { return with_gpu_nans(tag, hn::Div(a, b), b, a); };
constexpr auto float_reciprocal = [](auto tag, auto a)
                                      HWY_ATTR { return float_divide(tag, hn::Set(tag, 1), a); };
constexpr auto float_root = [](auto tag, auto a)
                                HWY_ATTR { return with_gpu_nans(tag, hn::Sqrt(a), a); };
constexpr auto float_negate = [](auto tag, auto a)
                                  HWY_ATTR { return with_gpu_nans(tag, hn::Neg(a), a); };
constexpr auto float_absolute = [](auto tag, auto a)
                                    HWY_ATTR { return with_gpu_nans(tag, hn::Abs(a), a); };

template <bool is_max>
constexpr auto float_extremum = [](auto tag, auto a, auto b) HWY_ATTR {
  const auto takes_b = hn::Or(is_max ? hn::Gt(b, a) : hn::Lt(b, a), hn::IsNaN(a));
  // Equal values may differ in the sign of zero.
  const auto tie = is_max ? hn::And(a, b) : hn::Or(a, b);
  return with_gpu_nans(tag, hn::IfThenElse(hn::Eq(a, b), tie, hn::IfThenElse(takes_b, b, a)), a, b);
};

constexpr auto promote = [](auto tag, auto a) HWY_ATTR { return hn::PromoteTo(tag, a); };
constexpr auto demote = [](auto tag, auto a) HWY_ATTR { return hn::DemoteTo(tag, a); };
constexpr auto truncate = [](auto tag, auto a) HWY_ATTR { return hn::TruncateTo(tag, a); };
constexpr auto to_float = [](auto tag, auto a) HWY_ATTR { return hn::ConvertTo(tag, a); };
constexpr auto to_integer = [](auto tag, auto a) HWY_ATTR {
  return hn::ConvertTo(tag, hn::IfThenZeroElse(hn::IsNaN(a), a));
};
template <int width>
constexpr auto extend =
    [](auto, auto a) HWY_ATTR { return hn::ShiftRight<32 - width>(hn::ShiftLeft<32 - width>(a)); };

// A form that serves both 16 and 32 bits is one whose low 16 bits depend on no higher bits.
constexpr std::string_view narrow = "u16 s16 u32 s32";
constexpr std::string_view wide = "u64 s64";
constexpr std::string_view any_narrow = "b16 u16 s16 b32 u32 s32 f32";
constexpr std::string_view any_wide = "b64 u64 s64 f64";

constexpr auto forms = std::to_array<VectorForm>({
    {"mov", any_narrow, unary<uint32_t>(copy)},
    {"mov", any_wide, unary<uint64_t>(copy)},
    {"selp", any_narrow, run_selp<uint32_t>},
    {"selp", any_wide, run_selp<uint64_t>},
    {"setp", "b16 u16", run_setp<uint32_t, 16>},
    {"setp", "s16", run_setp<int32_t, 16>},
    {"setp", "b32 u32", run_setp<uint32_t>},
    {"setp", "s32", run_setp<int32_t>},
    {"setp", "b64 u64", run_setp<uint64_t>},
    {"setp", "s64", run_setp<int64_t>},
    {"setp", "f32", run_setp<float>},
    {"setp", "f64", run_setp<double>},

    {"add", narrow, binary<uint32_t>(add)},
    {"add", wide, binary<uint64_t>(add)},
    {"sub", narrow, binary<uint32_t>(subtract)},
    {"sub", wide, binary<uint64_t>(subtract)},
    {"mul.lo", narrow, binary<uint32_t>(multiply)},
    {"mul.lo", wide, binary<uint64_t>(multiply)},
    {"mul.hi", "u32", binary<uint32_t>(multiply_high)},
    {"mul.hi", "s32", binary<int32_t>(multiply_high)},
    {"mul.wide", "u32", form<uint64_t, uint32_t, uint32_t>(multiply)},
    {"mul.wide", "s32", form<int64_t, int32_t, int32_t>(multiply)},
    {"mad.lo", narrow, ternary<uint32_t>(multiply_add)},
    {"mad.lo", wide, ternary<uint64_t>(multiply_add)},
    {"mad.wide", "u32", form<uint64_t, uint32_t, uint32_t, uint64_t>(multiply_add)},
    {"mad.wide", "s32", form<int64_t, int32_t, int32_t, int64_t>(multiply_add)},
    {"div", "u32", binary<uint32_t>(divide_integers<false>)},
    {"div", "s32", binary<int32_t>(divide_integers<false>)},
    {"rem", "u32", binary<uint32_t>(divide_integers<true>)},
    {"rem", "s32", binary<int32_t>(divide_integers<true>)},
    {"neg", "s16 s32", unary<int32_t>(negate)},
    {"neg", "s64", unary<int64_t>(negate)},
    {"abs", "s32", unary<int32_t>(absolute)},
    {"min", "u32", binary<uint32_t>(minimum)},
    {"min", "s32", binary<int32_t>(minimum)},
    {"max", "u32", binary<uint32_t>(maximum)},
    {"max", "s32", binary<int32_t>(maximum)},

    {"and", "b16 b32", binary<uint32_t>(bit_and)},
    {"and", "b64", binary<uint64_t>(bit_and)},
    {"or", "b16 b32", binary<uint32_t>(bit_or)},
    {"or", "b64", binary<uint64_t>(bit_or)},
    {"xor", "b16 b32", binary<uint32_t>(bit_xor)},
    {"xor", "b64", binary<uint64_t>(bit_xor)},
    {"not", "b16 b32", unary<uint32_t>(bit_not)},
    {"not", "b64", unary<uint64_t>(bit_not)},
    {"shl", "b16 b32", binary<uint32_t>(shift<true>)},
    {"shl", "b64", form<uint64_t, uint64_t, uint32_t>(shift<true>)},
    {"shr", "b32 u32", binary<uint32_t>(shift<false>)},
    {"shr", "s32", form<int32_t, int32_t, uint32_t>(shift<false>)},
    {"shr", "b64 u64", form<uint64_t, uint64_t, uint32_t>(shift<false>)},
    {"shr", "s64", form<int64_t, int64_t, uint32_t>(shift<false>)},

    {"add", "f32", binary<float>(float_add)},
    {"add", "f64", binary<double>(float_add)},
    {"sub", "f32", binary<float>(float_subtract)},
    {"sub", "f64", binary<double>(float_subtract)},
    {"mul", "f32", binary<float>(float_multiply)},
    {"mul", "f64", binary<double>(float_multiply)},
#if HWY_NATIVE_FMA
    {"fma", "f32", ternary<float>(float_fma)},
    {"fma", "f64", ternary<double>(float_fma)},
#endif
    {"div", "f32", binary<float>(float_divide)},
    {"div", "f64", binary<double>(float_divide)},
    {"rcp", "f32", unary<float>(float_reciprocal)},
    {"rcp", "f64", unary<double>(float_reciprocal)},
    {"sqrt", "f32", unary<float>(float_root)},
    {"sqrt", "f64", unary<double>(float_root)},
    {"neg", "f32", unary<float>(float_negate)},
    {"neg", "f64", unary<double>(float_negate)},
    {"abs", "f32", unary<float>(float_absolute)},
    {"abs", "f64", unary<double>(float_absolute)},
    {"min", "f32", binary<float>(float_extremum<false>)},
    {"max", "f32", binary<float>(float_extremum<true>)},

    {"cvt.u16", "u32", unary<uint32_t>(extend<16>)},
    {"cvt.u32", "u8", unary<uint32_t>(extend<8>)},
    {"cvt.s32", "s8", unary<int32_t>(extend<8>)},
    {"cvt.u32", "u16", unary<uint32_t>(extend<16>)},
    {"cvt.s32", "s16", unary<int32_t>(extend<16>)},
    {"cvt.u32", "u64", form<uint32_t, uint64_t>(truncate)},
    {"cvt.u64", "u32", form<uint64_t, uint32_t>(promote)},
    {"cvt.s64", "s32", form<int64_t, int32_t>(promote)},
    {"cvt.f32", "u32", form<float, uint32_t>(to_float)},
    {"cvt.f32", "s32", form<float, int32_t>(to_float)},
    {"cvt.f32", "f64", form<float, double>(demote)},
    {"cvt.f64", "s32", form<double, int32_t>(promote)},
    {"cvt.f64", "f32", form<double, float>(promote)},
    {"cvt.rzi.s32", "f32", form<int32_t, float>(to_integer)},
});

}  // namespace

std::span<const VectorForm> forms_of_target() { return forms; }

}  // namespace warpscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warpscope {
namespace {

// NOLINTNEXTLINE(readability-identifier-naming): Highway names this table
HWY_EXPORT(forms_of_target);

}  // namespace

std::span<const VectorForm> vector_forms() { return HWY_DYNAMIC_DISPATCH(forms_of_target)(); }

void use_vector_form(const PtxInstruction& instruction, LaneOperation& operation) {
  const std::vector<std::string>& modifiers = instruction.modifiers;
  const bool is_plain_setp = instruction.opcode == "setp" && modifiers.size() == 2;
  std::string stem = instruction.opcode;
  for (std::size_t index = is_plain_setp ? 1 : 0; index + 1 < modifiers.size(); ++index) {
    if (modifiers[index] != "rn") stem += "." + modifiers[index];
  }
  for (const VectorForm& form : vector_forms()) {
    if (form.stem != stem || form.types.find(modifiers.back()) == std::string_view::npos) continue;
    operation.run = form.run;
    if (is_plain_setp) operation.options = *condition_named(modifiers.front());
    return;
  }
}

}  // namespace warpscope
#endif
