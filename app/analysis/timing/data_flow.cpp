#include "analysis/timing/data_flow.h"

#include <bit>

namespace warpscope {
namespace {

// No access is wider than 16 bytes, so more zero bits than this make no difference.
constexpr int enough_zero_bits = 4;

bool writes_first_operand(const PtxInstruction& instruction) {
  const std::string& opcode = instruction.opcode;
  if (instruction.operands.empty() || instruction.operands[0].kind == PtxOperand::Kind::address)
    return false;
  if (opcode == "bar" || opcode == "barrier") return instruction.has("red");
  return opcode != "bra" && opcode != "brx" && opcode != "call" && opcode != "nanosleep";
}

bool gives_lanes_own_values(const PtxInstruction& instruction) {
  const std::string& opcode = instruction.opcode;
  if (opcode == "ld") {
    return instruction.space() != StateSpace::param && instruction.space() != StateSpace::constant;
  }
  return opcode == "atom" || opcode == "shfl";
}

}  // namespace

const PtxOperand* address_operand(const PtxInstruction& instruction) {
  const auto found =
      std::ranges::find(instruction.operands, PtxOperand::Kind::address, &PtxOperand::kind);
  return found == instruction.operands.end() ? nullptr : &*found;
}

DataFlow::DataFlow(const PtxFunction& function)
    : function_(function), operands_(function.body.size()) {
  for (std::size_t index = 0; index < function.body.size(); ++index) {
    const PtxInstruction& instruction = function.body[index];
    auto& [results, sources] = operands_[index];
    for (const PtxOperand& operand : instruction.operands) {
      const bool is_result =
          &operand == instruction.operands.data() && writes_first_operand(instruction);
      add_names(operand, is_result ? results : sources);
    }
    if (instruction.guard) add_names(*instruction.guard, sources);
    for (const RegisterNumber source : sources) registers_[source].readers.push_back(index);
    for (const RegisterNumber result : results) {
      ++registers_[result].writes;
      registers_[result].writer = index;
    }
  }
  find_uniform_registers();
  find_zero_bits();
}

const DataFlow::Register* DataFlow::find(const PtxOperand& operand) const {
  const auto found = numbers_.find(operand.name);
  return found == numbers_.end() ? nullptr : &registers_[found->second];
}

void DataFlow::add_names(const PtxOperand& operand, std::vector<RegisterNumber>& numbers) {
  for_each_name(operand, [&](const std::string& name) {
    const auto [entry, is_new] =
        numbers_.try_emplace(name, static_cast<RegisterNumber>(registers_.size()));
    if (is_new) registers_.emplace_back();
    numbers.push_back(entry->second);
  });
}

void DataFlow::find_uniform_registers() {
  for (const auto& [name, number] : numbers_) {
    registers_[number].is_uniform =
        registers_[number].writes <= 1 && !name.starts_with("%tid") && !name.starts_with("%lane");
  }
  const auto is_uniform = [&](RegisterNumber number) { return registers_[number].is_uniform; };
  for (std::size_t index = 0; index < operands_.size(); ++index) {
    if (!gives_lanes_own_values(function_.body[index]) &&
        std::ranges::all_of(operands_[index].sources, is_uniform))
      continue;
    for (const RegisterNumber result : operands_[index].results)
      registers_[result].is_uniform = false;
  }
}

// It starts from the best case, so that a pointer stays aligned through a loop that advances it.
void DataFlow::find_zero_bits() {
  for (const auto& [name, number] : numbers_) {
    const bool is_special = registers_[number].writes == 0 && name.starts_with('%');
    registers_[number].zero_bits = is_special ? 0 : enough_zero_bits;
  }
  constexpr int passes = 3;
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t index = 0; index < operands_.size(); ++index) {
      for (const RegisterNumber result : operands_[index].results) {
        int& bits = registers_[result].zero_bits;
        if (bits > 0) bits = std::min(bits, zero_bits_after(function_.body[index]));
      }
    }
  }
}

int DataFlow::zero_bits_of(const PtxOperand& operand) const {
  const int of_number =
      std::min(std::countr_zero(static_cast<std::uint64_t>(operand.value)), enough_zero_bits);
  if (operand.kind == PtxOperand::Kind::integer) return of_number;
  const Register* const known = find(operand);
  return known != nullptr ? std::min(known->zero_bits, of_number) : 0;
}

int DataFlow::zero_bits_after(const PtxInstruction& instruction) const {
  const std::string& opcode = instruction.opcode;
  const auto of = [&](std::size_t at) {
    return at < instruction.operands.size() ? zero_bits_of(instruction.operands[at]) : 0;
  };
  if (instruction.has("hi")) return 0;
  if (opcode == "mov" || opcode == "cvt" || opcode == "cvta") return of(1);
  if (opcode == "add" || opcode == "sub" || opcode == "or") return std::min(of(1), of(2));
  if (opcode == "and") return std::max(of(1), of(2));
  if (opcode == "mul") return of(1) + of(2);
  if (opcode == "mad") return std::min(of(1) + of(2), of(3));
  if (opcode != "shl") return 0;
  return of(1) + static_cast<int>(std::clamp<std::int64_t>(instruction.operands.back().value, 0,
                                                           enough_zero_bits));
}

}  // namespace warpscope
