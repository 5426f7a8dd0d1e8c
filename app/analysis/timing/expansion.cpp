#include "analysis/timing/expansion.h"

#include <initializer_list>

namespace warpscope {
namespace {

bool is_among(std::string_view opcode, std::initializer_list<std::string_view> opcodes) {
  return std::ranges::find(opcodes, opcode) != opcodes.end();
}

bool is_signed_type(PtxType type) { return type >= PtxType::s8 && type <= PtxType::s64; }

Expansion of_f64(const PtxInstruction& instruction) {
  const std::string& opcode = instruction.opcode;
  if (opcode == "rcp" && instruction.has("approx")) return {.special = 1};
  if (is_among(opcode, {"div", "sqrt"}))
    return {.f64 = 8, .special = 1, .other = 13, .has_slow_path = true};
  if (is_among(opcode, {"rcp", "rsqrt"}))
    return {.f64 = 5, .special = 1, .other = 10, .has_slow_path = true};
  if (is_among(opcode, {"min", "max"})) return {.f64 = 1, .logic = 3};
  return {.f64 = 1};
}

Expansion of_narrower_real(const PtxInstruction& instruction) {
  const std::string& opcode = instruction.opcode;
  if (is_among(opcode, {"add", "sub", "mul", "fma", "mad"})) return {.f32 = 1};
  if (is_among(opcode, {"sin", "cos"})) return {.f32 = 1, .special = 1};
  if (!is_among(opcode, {"div", "rcp", "sqrt", "rsqrt", "ex2", "lg2", "tanh"})) return {.logic = 1};
  const float product = opcode == "div" ? 1 : 0;
  if (!instruction.has("approx") && !instruction.has("full"))
    return {.f32 = 4 + product, .special = 1 + product, .other = 5, .has_slow_path = true};
  // Unless they are flushed to zero, subnormal numbers are scaled before and after.
  if (instruction.has("ftz") || opcode == "tanh") return {.f32 = product, .special = 1};
  return {.f32 = 2 + product, .logic = 1, .special = 1};
}

Expansion of_integer(const PtxInstruction& instruction, PtxType type) {
  const std::string& opcode = instruction.opcode;
  const float words = bytes_of(type) > 4 ? 2 : 1;
  if (is_among(opcode, {"add", "sub", "addc", "subc", "neg", "shl"})) return {.other = words};
  if (is_among(opcode, {"mul", "mad", "madc", "mul24", "mad24", "dp4a", "dp2a"})) {
    if (words > 1) return {.multiply = 2, .wide = instruction.has("hi") ? 4.0F : 1.0F, .other = 1};
    return instruction.has("wide") || instruction.has("hi") ? Expansion{.wide = 1}
                                                            : Expansion{.multiply = 1};
  }
  if (is_among(opcode, {"div", "rem"})) {
    Expansion expansion = division_by_known_divisor(instruction);
    expansion.special += 3;
    expansion.wide += words * words;
    expansion.other += 5 * words * words;
    return expansion;
  }
  // A shift by 32 or more only takes the upper word.
  if (opcode == "shr" && instruction.operands.back().value >= 32) return {.logic = 1};
  if (is_among(opcode, {"popc", "clz", "bfind", "brev"})) return {.special = words};
  return {.logic = words};
}

Expansion of_conversion(const PtxInstruction& instruction, PtxType to, PtxType from) {
  if (!is_real_type(to) && !is_real_type(from)) {
    const bool extends_sign = is_signed_type(from) && bytes_of(to) > bytes_of(from);
    return {.logic = extends_sign ? 1.0F : 0.0F};
  }
  if (to == PtxType::f64 || from == PtxType::f64) return {.f64 = 1, .special = 1};
  const bool rounds_to_whole = instruction.has("rni") || instruction.has("rzi") ||
                               instruction.has("rmi") || instruction.has("rpi");
  if (rounds_to_whole || bytes_of(from) > 4) return {.special = 1};
  return is_real_type(from) ? Expansion{.f32 = 1} : Expansion{.logic = 1};
}

// The sizes of the block and the grid are constants, and can be any instruction's operand.
bool reads_special_register(const PtxInstruction& move) {
  const std::string& name = move.operands.back().name;
  return name.starts_with("%tid") || name.starts_with("%ctaid") || name == "%laneid" ||
         name.starts_with("%clock");
}

}  // namespace

bool is_real_type(PtxType type) { return type >= PtxType::f16; }

Expansion division_by_known_divisor(const PtxInstruction& instruction) {
  const PtxType type = instruction.types().back();
  if (bytes_of(type) > 4) return {.logic = 20, .wide = 10, .other = 20, .has_slow_path = true};
  const float signs = is_signed_type(type) ? 2 : 0;
  return {.logic = 3 + signs, .wide = 1, .other = 5 + signs};
}

Expansion expansion_of(const PtxInstruction& instruction) {
  const std::string& opcode = instruction.opcode;
  const std::vector<PtxType> types = instruction.types();
  if (opcode == "call") return {.other = 8, .has_slow_path = true};
  if (types.empty() || instruction.operands.empty()) return {.other = 1};
  const PtxType type = types.back();
  if (opcode == "mov") return {.other = reads_special_register(instruction) ? 1.0F : 0.0F};
  // Most parameters are operands, but an address has to be loaded.
  if (instruction.space() == StateSpace::param) return {.other = bytes_of(type) > 4 ? 1.0F : 0.0F};
  if (opcode == "cvta") return {};
  if (is_among(opcode, {"ld", "ldu", "st", "atom", "red", "shfl", "tex", "suld", "sust"}))
    return {.other = 1};
  if (opcode == "cvt") return of_conversion(instruction, types.front(), type);
  if (opcode == "selp") return {.logic = bytes_of(type) > 4 ? 2.0F : 1.0F};
  // Signs and negated predicates are modifiers of the next instruction's operands.
  if (is_real_type(type) && is_among(opcode, {"neg", "abs"})) return {};
  if (type == PtxType::pred && opcode == "not") return {};
  if (type == PtxType::f64) {
    // An instruction has room for only the upper half of a number, so two moves load any other.
    Expansion expansion = of_f64(instruction);
    for (const PtxOperand& operand : instruction.operands) {
      if (operand.kind == PtxOperand::Kind::f64 && static_cast<std::uint32_t>(operand.value) != 0)
        expansion.other += 2;
    }
    return expansion;
  }
  return is_real_type(type) ? of_narrower_real(instruction) : of_integer(instruction, type);
}

}  // namespace warpscope
