#include <cfenv>
#include <cmath>

#include "sim/arithmetic/decoders.h"
#include "sim/arithmetic/test_registers.h"
#include "support/system.h"

namespace warpscope::testing {
namespace {

// Volatile values keep the computation between the two changes of the host's rounding mode.
template <class Real>
Real host_result(std::string_view opcode, int rounding, const std::array<Real, 3>& operands) {
  const volatile Real a = operands[0];
  const volatile Real b = operands[1];
  const volatile Real c = operands[2];
  volatile Real result = 0;
  std::fesetround(rounding);
  if (opcode == "add") result = a + b;
  if (opcode == "sub") result = a - b;
  if (opcode == "mul") result = a * b;
  if (opcode == "div") result = a / b;
  if (opcode == "fma") result = std::fma(a, b, c);
  if (opcode == "sqrt") result = std::sqrt(a);
  std::fesetround(FE_TONEAREST);
  return result;
}

template <class Real>
void compare_with_host(std::string_view opcode, std::string_view modifier, int rounding) {
  using Bits = LaneStorage<Real>;
  const auto name = [](int index) {
    return fmt::format("%{}{}", sizeof(Real) == 4 ? 'r' : 'd', index);
  };
  const std::array names{name(0), name(1), name(2), name(3)};
  std::string ptx = fmt::format("{}.{}.f{} {}", opcode, modifier, 8 * sizeof(Real), names[3]);
  const int sources = opcode == "fma" ? 3 : opcode == "sqrt" ? 1 : 2;
  for (int index = 0; index < sources; ++index) ptx += ", " + names[index];
  TestRegisters registers;
  const auto operation = decode_scalar_arithmetic(parse_instructions(ptx).at(0), registers);
  ASSERT_TRUE(operation) << ptx;

  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int trial = 0; trial < 4000; ++trial) {
    std::array<Real, 3> operands{};
    for (Real& operand : operands) operand = std::bit_cast<Real>(random_float_bits<Real>(random));
    if (trial % 4 == 0) operands[2] = -operands[0] * operands[1];  // leaves the product's error
    for (int index = 0; index < sources; ++index) {
      registers.set(names[index], 0, std::bit_cast<Bits>(operands[index]));
    }
    registers.run(*operation, 1);
    const auto result = std::bit_cast<Real>(static_cast<Bits>(registers.get(names[3], 0)));
    const Real expected = host_result(opcode, rounding, operands);
    ASSERT_TRUE(std::isnan(expected) ? std::isnan(result)
                                     : std::bit_cast<Bits>(result) == std::bit_cast<Bits>(expected))
        << fmt::format("{} of {:a}, {:a}, {:a} is {:a}, not {:a}", ptx, operands[0], operands[1],
                       operands[2], result, expected);
  }
}

TEST(ArithmeticRounding, EveryModeAgreesWithTheHostsHardware) {
  SKIP_ON_WINDOWS("an exact fma, and Wine's is wrong where the result underflows");
  const std::map<std::string_view, int> modes{
      {"rn", FE_TONEAREST}, {"rz", FE_TOWARDZERO}, {"rm", FE_DOWNWARD}, {"rp", FE_UPWARD}};
  for (const std::string_view opcode : {"add", "sub", "mul", "div", "fma", "sqrt"}) {
    for (const auto& [modifier, rounding] : modes) {
      compare_with_host<float>(opcode, modifier, rounding);
      compare_with_host<double>(opcode, modifier, rounding);
    }
  }
}

}  // namespace
}  // namespace warpscope::testing
