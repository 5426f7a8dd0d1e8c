// Floating-point arithmetic. Every format is computed in doubles and rounded once.
#include <cmath>

#include "sim/arithmetic/decoders.h"
#include "sim/arithmetic/float_format.h"
#include "sim/arithmetic/rounded_math.h"

namespace warpscope {
namespace {

struct FloatForm {
  PtxType type;
  FloatMode mode;
};

// Takes the type, and .ftz where the type allows it.
std::optional<FloatForm> take_float_form(InstructionReader& reader) {
  const auto type = reader.take_type();
  const auto format = type ? format_of(*type) : std::nullopt;
  if (!format) return std::nullopt;
  const bool may_flush = format == FloatFormat::f32 || format == FloatFormat::f16;
  return FloatForm{*type,
                   {.format = *format, .flushes_subnormals = may_flush && reader.take("ftz")}};
}

bool has_16_bits(FloatMode mode) { return width_of_format(mode.format) == 16; }

// Returns whether the instruction names a rounding mode.
bool take_rounding(InstructionReader& reader, FloatMode& mode) {
  if (has_16_bits(mode)) return reader.take("rn");
  const auto name = reader.take_one_of({"rn", "rz", "rm", "rp"});
  if (name) mode.rounding = rounding_named(*name);
  return name.has_value();
}

void take_saturation(InstructionReader& reader, FloatMode& mode) {
  const bool is_allowed = mode.format == FloatFormat::f32 || mode.format == FloatFormat::f16;
  mode.clamps_to_unit = is_allowed && reader.take("sat");
}

template <class Function, std::size_t... index>
DecodedOperation bind_elements(InstructionReader& reader, PtxType type, Function function,
                               std::index_sequence<index...>) {
  const std::initializer_list<PtxType> types{type, Repeated<PtxType, index>(type)...};
  if (is_packed(type)) {
    return reader.per_lane(
        [function](Repeated<std::uint32_t, index>... bits) {
          return static_cast<std::uint32_t>(function((bits & 0xffff)...) | function((bits >> 16)...)
                                                                               << 16);
        },
        types);
  }
  return with_storage_type(type, [&]<class Bits>(Bits) {
    return reader.per_lane(
        [function](Repeated<Bits, index>... bits) { return static_cast<Bits>(function(bits...)); },
        types);
  });
}

// Applies a function of bits to each lane, or to both halves of each lane for a packed type.
template <std::size_t sources, class Function>
DecodedOperation per_element(InstructionReader& reader, PtxType type, Function function) {
  return bind_elements(reader, type, function, std::make_index_sequence<sources>());
}

// The same for a function of the mode and of doubles, whose result is then rounded.
template <std::size_t sources, class Function>
DecodedOperation per_number(InstructionReader& reader, FloatForm form, Function) {
  return per_element<sources>(reader, form.type, [mode = form.mode](auto... bits) {
    return mode.write(Function()(mode, mode.read(bits)...));
  });
}

// Replaces the host's choice of NaN with the GPU's, which prefers the operands in this order.
NearestDouble with_nan_from(std::initializer_list<double> operands, NearestDouble result) {
  return std::isnan(result.value) ? NearestDouble{propagated_nan(operands)} : result;
}

// ptxas may fuse a mul and an add that name no rounding mode. Here each is rounded on its own.
DecodedOperation decode_float_add_sub_or_mul(InstructionReader& reader) {
  auto form = take_float_form(reader);
  if (!form) return std::nullopt;
  take_rounding(reader, form->mode);
  take_saturation(reader, form->mode);
  if (reader.opcode() == "add") {
    return per_number<2>(reader, *form, [](FloatMode mode, double a, double b) {
      return with_nan_from({b, a}, fused_multiply_add(mode, a, 1, b));
    });
  }
  if (reader.opcode() == "sub") {
    return per_number<2>(reader, *form, [](FloatMode mode, double a, double b) {
      return with_nan_from({b, a}, fused_multiply_add(mode, a, 1, -b));
    });
  }
  return per_number<2>(reader, *form, [](FloatMode mode, double a, double b) {
    const double zero = std::signbit(a) == std::signbit(b) ? 0.0 : -0.0;
    return with_nan_from({b, a}, fused_multiply_add(mode, a, b, zero));
  });
}

DecodedOperation decode_fma(InstructionReader& reader) {
  auto form = take_float_form(reader);
  if (!form || !take_rounding(reader, form->mode)) return std::nullopt;
  form->mode.clamps_negative = has_16_bits(form->mode) && reader.take("relu");
  if (!form->mode.clamps_negative) take_saturation(reader, form->mode);
  return per_number<3>(reader, *form, [](FloatMode mode, double a, double b, double c) {
    return with_nan_from({b, c, a}, fused_multiply_add(mode, a, b, c));
  });
}

DecodedOperation decode_float_div(InstructionReader& reader) {
  auto form = take_float_form(reader);
  if (!form || has_16_bits(form->mode)) return std::nullopt;
  const bool is_f32 = form->type == PtxType::f32;
  if (is_f32 && reader.take("approx")) {
    return per_number<2>(reader, *form, [](FloatMode mode, double a, double b) {
      // A GPU multiplies by the reciprocal, and flushes a subnormal reciprocal to zero.
      return std::abs(b) > 0x1p126 ? NearestDouble{a * std::copysign(0.0, b)} : divide(mode, a, b);
    });
  }
  if (!(is_f32 && reader.take("full")) && !take_rounding(reader, form->mode)) return std::nullopt;
  return per_number<2>(reader, *form, [](FloatMode mode, double a, double b) {
    return with_nan_from({a, b}, divide(mode, a, b));
  });
}

// rcp.approx.ftz.f64 and rsqrt.approx.ftz.f64 read and write only the upper 32 bits.
DecodedOperation decode_coarse_f64(InstructionReader& reader) {
  return reader.per_lane(
      [takes_root = reader.opcode() == "rsqrt"](std::uint64_t bits) {
        constexpr FloatMode mode{.format = FloatFormat::f64, .flushes_subnormals = true};
        constexpr std::uint64_t upper = 0xffff'ffff'0000'0000;
        const double a = mode.read(bits & upper);
        const double result = 1 / (takes_root ? std::sqrt(a) : a);
        return (std::isnan(result) ? ~sign_bit_of(mode.format) : mode.write({result})) & upper;
      },
      {PtxType::f64, PtxType::f64});
}

DecodedOperation decode_root_or_reciprocal(InstructionReader& reader) {
  auto form = take_float_form(reader);
  if (!form || has_16_bits(form->mode)) return std::nullopt;
  const std::string_view opcode = reader.opcode();
  if (!reader.take("approx")) {
    if (opcode == "rsqrt" || !take_rounding(reader, form->mode)) return std::nullopt;
  } else if (form->type == PtxType::f64) {
    if (opcode != "sqrt" && reader.take("ftz")) return decode_coarse_f64(reader);
    if (opcode != "rsqrt") return std::nullopt;
  }
  if (opcode == "rcp") {
    return per_number<1>(reader, *form, [](FloatMode mode, double a) {
      return with_nan_from({a}, divide(mode, 1, a));
    });
  }
  if (opcode == "sqrt") {
    return per_number<1>(reader, *form, [](FloatMode mode, double a) {
      return with_nan_from({a}, square_root(mode, a));
    });
  }
  return per_number<1>(reader, *form,
                       [](FloatMode, double a) { return with_nan_from({a}, {1 / std::sqrt(a)}); });
}

// Hosts may differ in the last bit of a double, which almost never shows after rounding to f32.
struct Approximation {
  std::string_view opcode;
  double (*compute)(double);
  bool has_16_bit_forms = false;
};
constexpr std::array<Approximation, 5> approximations{
    {{"sin", [](double x) { return std::sin(x); }},
     {"cos", [](double x) { return std::cos(x); }},
     {"lg2", [](double x) { return std::log2(x + 0.0); }},  // Wine gives +infinity for -0
     {"ex2", [](double x) { return std::exp2(x); }, true},
     {"tanh", [](double x) { return std::tanh(x); }, true}}};

DecodedOperation decode_approximation(InstructionReader& reader) {
  const auto found = std::ranges::find(approximations, reader.opcode(), &Approximation::opcode);
  auto form = take_float_form(reader);
  if (!form || form->type == PtxType::f64 || !reader.take("approx")) return std::nullopt;
  if (has_16_bits(form->mode) && !found->has_16_bit_forms) return std::nullopt;
  if (reader.take("ftz")) form->mode.flushes_subnormals = true;
  const auto index = static_cast<std::uint8_t>(found - approximations.begin());
  return per_element<1>(reader, form->type, [mode = form->mode, index](std::uint64_t a) {
    return mode.write({approximations[index].compute(mode.read(a))});
  });
}

DecodedOperation decode_float_abs_or_neg(InstructionReader& reader) {
  const auto form = take_float_form(reader);
  if (!form) return std::nullopt;
  if (reader.opcode() == "abs") {
    return per_number<1>(reader, *form,
                         [](FloatMode, double a) { return with_nan_from({a}, {std::abs(a)}); });
  }
  return per_number<1>(reader, *form, [](FloatMode, double a) { return with_nan_from({a}, {-a}); });
}

DecodedOperation decode_copysign(InstructionReader& reader) {
  const auto type = reader.take_type({PtxType::f32, PtxType::f64});
  return with_storage_type(type, [&]<class Bits>(Bits) {
    constexpr Bits magnitude = ~Bits{0} >> 1;
    return reader.per_lane(
        [](Bits a, Bits b) -> Bits { return (a & ~magnitude) | (b & magnitude); },
        {*type, *type, *type});
  });
}

struct FloatExtremum {
  FloatMode mode;
  bool is_max;
  bool propagates_nan;
  bool ignores_signs;
  bool combines_signs;

  std::uint64_t operator()(std::uint64_t a_bits, std::uint64_t b_bits) const {
    const double a = mode.read(a_bits);
    const double b = mode.read(b_bits);
    const double result = ignores_signs ? pick(std::abs(a), std::abs(b)) : pick(a, b);
    const bool negates = combines_signs && std::signbit(a) != std::signbit(b);
    return mode.write({negates ? -result : result});
  }

  std::uint64_t operator()(std::uint64_t a, std::uint64_t b, std::uint64_t c) const {
    return (*this)((*this)(a, b), c);
  }

  [[nodiscard]] double pick(double a, double b) const {
    if (std::isnan(a)) return propagates_nan ? a : b;
    if (std::isnan(b)) return propagates_nan ? b : a;
    const bool a_is_less = a == b ? std::signbit(a) : a < b;
    return a_is_less == is_max ? b : a;
  }
};

DecodedOperation decode_float_min_or_max(InstructionReader& reader) {
  const auto form = take_float_form(reader);
  if (!form) return std::nullopt;
  FloatExtremum extremum{.mode = form->mode, .is_max = reader.opcode() == "max"};
  if (form->type != PtxType::f64) {
    extremum.propagates_nan = reader.take("NaN");
    extremum.ignores_signs = reader.take("abs");
  }
  if (form->type == PtxType::f32 && reader.operand_count() == 4) {
    reader.note_extra_operand();
    return per_element<3>(reader, form->type, extremum);
  }
  if (extremum.ignores_signs && !reader.take("xorsign")) return std::nullopt;
  extremum.combines_signs = extremum.ignores_signs;
  return per_element<2>(reader, form->type, extremum);
}

}  // namespace

std::span<const OpcodeDecoder> floating_point_decoders() {
  static constexpr auto decoders = std::to_array<OpcodeDecoder>({
      {"add", decode_float_add_sub_or_mul},
      {"sub", decode_float_add_sub_or_mul},
      {"mul", decode_float_add_sub_or_mul},
      {"fma", decode_fma},
      {"mad", decode_fma},
      {"div", decode_float_div},
      {"rcp", decode_root_or_reciprocal},
      {"sqrt", decode_root_or_reciprocal},
      {"rsqrt", decode_root_or_reciprocal},
      {"sin", decode_approximation},
      {"cos", decode_approximation},
      {"lg2", decode_approximation},
      {"ex2", decode_approximation},
      {"tanh", decode_approximation},
      {"abs", decode_float_abs_or_neg},
      {"neg", decode_float_abs_or_neg},
      {"copysign", decode_copysign},
      {"min", decode_float_min_or_max},
      {"max", decode_float_min_or_max},
  });
  return decoders;
}

}  // namespace warpscope
