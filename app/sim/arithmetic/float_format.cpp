#include "sim/arithmetic/float_format.h"

#include <array>
#include <bit>
#include <cmath>

#include "sim/arithmetic/integer_math.h"

// The analyser does not read the table of formats, so it cannot bound the shifts.
// NOLINTBEGIN(clang-analyzer-core.BitwiseShift)
namespace warpscope {
namespace {

struct FloatFields {
  unsigned exponent_bits;
  unsigned fraction_bits;
  unsigned padding_bits = 0;
  bool has_infinity = true;

  [[nodiscard]] constexpr int min_exponent() const { return 2 - (1 << (exponent_bits - 1)); }
  [[nodiscard]] constexpr unsigned magnitude_bits() const { return exponent_bits + fraction_bits; }
  // The bits of infinity, or of the only NaN in a format that has no infinity.
  [[nodiscard]] constexpr std::uint64_t first_special() const {
    return has_infinity ? low_bits(exponent_bits) << fraction_bits : low_bits(magnitude_bits());
  }
};

constexpr std::array<FloatFields, 7> float_fields{
    {{4, 3, 0, false}, {5, 2}, {5, 10}, {8, 7}, {8, 10, 13}, {8, 23}, {11, 52}}};

constexpr FloatFields fields_of(FloatFormat format) {
  return float_fields[static_cast<std::size_t>(format)];
}

constexpr FloatFields double_fields = fields_of(FloatFormat::f64);
constexpr int double_bias = 1 - double_fields.min_exponent();

double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + double_bias)
                               << double_fields.fraction_bits);
}

double magnitude_from_bits(FloatFields fields, std::uint64_t bits) {
  const std::uint64_t fraction = bits & low_bits(fields.fraction_bits);
  if (bits >= fields.first_special()) {
    return std::bit_cast<double>(double_fields.first_special() |
                                 fraction << (double_fields.fraction_bits - fields.fraction_bits));
  }
  const auto biased = static_cast<int>(bits >> fields.fraction_bits);
  const std::uint64_t significand = biased == 0 ? fraction : fraction | 1U << fields.fraction_bits;
  const int exponent = fields.min_exponent() + std::max(biased, 1) - 1;
  return static_cast<double>(static_cast<std::int64_t>(significand)) *
         power_of_two(exponent - static_cast<int>(fields.fraction_bits));
}

double value_from_bits(FloatFormat format, std::uint64_t bits) {
  if (format == FloatFormat::f64) return std::bit_cast<double>(bits);
  if (format == FloatFormat::f32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  const FloatFields fields = fields_of(format);
  bits >>= fields.padding_bits;
  const double magnitude = magnitude_from_bits(fields, bits & low_bits(fields.magnitude_bits()));
  return (bits >> fields.magnitude_bits() & 1) != 0 ? -magnitude : magnitude;
}

// The rounding of a magnitude, for which only `up` means away from zero.
Rounding rounding_of_magnitude(Rounding rounding, bool is_negative) {
  if (rounding != Rounding::up && rounding != Rounding::down) return rounding;
  return (rounding == Rounding::down) == is_negative ? Rounding::up : Rounding::toward_zero;
}

std::uint64_t shift_and_round(std::uint64_t significand, unsigned shift, Rounding rounding) {
  const std::uint64_t half = std::uint64_t{1} << (shift - 1);
  if (rounding == Rounding::nearest_even) significand += half - 1 + (significand >> shift & 1);
  if (rounding == Rounding::up) significand += 2 * half - 1;
  return significand >> shift;
}

// The bits of a number that is not negative, in a format narrower than f64.
std::uint64_t narrow_magnitude(FloatFields fields, NearestDouble number, Rounding rounding) {
  if (number.value == 0) return 0;
  if (std::isinf(number.value)) return fields.first_special();
  auto bits = std::bit_cast<std::uint64_t>(number.value);
  // Of the two doubles around an inexact result, the odd one is never mistaken for a tie.
  if (number.error != 0 && bits % 2 == 0) bits += number.error > 0 ? 1 : -1;

  constexpr unsigned precision = double_fields.fraction_bits;
  const std::uint64_t significand = (bits & low_bits(precision)) | std::uint64_t{1} << precision;
  const int above_min = static_cast<int>(bits >> precision) - double_bias - fields.min_exponent();
  const unsigned shift = std::min(precision - fields.fraction_bits + std::max(-above_min, 0), 63U);
  // The leading 1 of the significand, and any carry out of it, add to the exponent's field.
  const std::uint64_t result =
      (static_cast<std::uint64_t>(std::max(above_min, 0)) << fields.fraction_bits) +
      shift_and_round(significand, shift, rounding);
  return std::min(result, fields.first_special() - (rounding == Rounding::toward_zero ? 1 : 0));
}

std::uint64_t double_magnitude(NearestDouble number, Rounding rounding) {
  const auto bits = std::bit_cast<std::uint64_t>(number.value);
  if (rounding == Rounding::up && number.error > 0) return bits + 1;
  if (rounding == Rounding::toward_zero && number.error < 0) return bits - 1;
  return bits;
}

// Whether a magnitude, when rounded to the format's full precision, is below every normal number.
bool is_tiny(FloatFormat format, NearestDouble number, Rounding rounding) {
  if (number.value > smallest_normal(format)) return false;
  if (format == FloatFormat::f64) return number.value < smallest_normal(format);
  const FloatFields fields = fields_of(format);
  const std::uint64_t doubled =
      narrow_magnitude(fields, {2 * number.value, number.error}, rounding);
  return doubled >> fields.fraction_bits < 2;
}

}  // namespace

Rounding rounding_named(std::string_view name) {
  if (name.starts_with("rz")) return Rounding::toward_zero;
  if (name.starts_with("rm")) return Rounding::down;
  if (name.starts_with("rp")) return Rounding::up;
  return Rounding::nearest_even;
}

std::optional<FloatFormat> format_of(PtxType type) {
  if (type == PtxType::f16 || type == PtxType::f16x2) return FloatFormat::f16;
  if (type == PtxType::bf16 || type == PtxType::bf16x2) return FloatFormat::bf16;
  if (type == PtxType::f32) return FloatFormat::f32;
  if (type == PtxType::f64) return FloatFormat::f64;
  return std::nullopt;
}

unsigned width_of_format(FloatFormat format) {
  const FloatFields fields = fields_of(format);
  return 1 + fields.magnitude_bits() + fields.padding_bits;
}

double smallest_normal(FloatFormat format) {
  return power_of_two(fields_of(format).min_exponent());
}

double FloatMode::read(std::uint64_t bits) const {
  const double value = value_from_bits(format, bits);
  const bool flushes = flushes_subnormals && std::abs(value) < smallest_normal(format);
  return flushes ? std::copysign(0.0, value) : value;
}

std::uint64_t FloatMode::write(NearestDouble number) const {
  // The host can do the usual rounding of an ordinary f32.
  if (format == FloatFormat::f32 && rounding == Rounding::nearest_even && number.error == 0 &&
      !clamps_to_unit && !clamps_negative && std::abs(number.value) >= 0x1p-126 &&
      std::abs(number.value) <= 0x1p127) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(number.value));
  }
  const FloatFields fields = fields_of(format);
  if (std::isnan(number.value)) {
    if (clamps_to_unit) return 0;
    if (format == FloatFormat::f64) return nan_with_payload(format, number.value);
    return low_bits(fields.magnitude_bits()) << fields.padding_bits;
  }
  const bool is_negative = std::signbit(number.value);
  if (is_negative && (clamps_to_unit || clamps_negative)) return 0;
  if (clamps_to_unit && (number.value > 1 || (number.value == 1 && number.error > 0))) number = {1};
  if (is_negative) number = {-number.value, -number.error};

  const Rounding direction = rounding_of_magnitude(rounding, is_negative);
  std::uint64_t bits = format == FloatFormat::f64 ? double_magnitude(number, direction)
                                                  : narrow_magnitude(fields, number, direction);
  if (clamps_to_finite) bits = std::min(bits, fields.first_special() - 1);
  if (flushes_subnormals && is_tiny(format, number, direction)) bits = 0;
  return (std::uint64_t{is_negative} << fields.magnitude_bits() | bits) << fields.padding_bits;
}

std::uint64_t nan_with_payload(FloatFormat format, double nan) {
  const FloatFields fields = fields_of(format);
  const std::uint64_t payload =
      (std::bit_cast<std::uint64_t>(nan) & low_bits(double_fields.fraction_bits)) >>
      (double_fields.fraction_bits - fields.fraction_bits);
  const std::uint64_t quiet = std::uint64_t{1} << (fields.fraction_bits - 1);
  return (std::signbit(nan) ? sign_bit_of(format) : 0) | (fields.first_special() | quiet | payload)
                                                             << fields.padding_bits;
}

}  // namespace warpscope
// NOLINTEND(clang-analyzer-core.BitwiseShift)
