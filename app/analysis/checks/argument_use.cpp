#include "analysis/checks/argument_use.h"

#include <cstring>

#include "sim/code/kernel_reach.h"
#include "sim/code/register_uses.h"

namespace warpscope {
namespace {

using ParameterSet = std::uint64_t;
constexpr ParameterSet any_parameter = ~ParameterSet{0};

// Later parameters share the bits of earlier ones.
ParameterSet parameter_bit(std::size_t index) { return ParameterSet{1} << index % 64; }

const PtxOperand* address_operand_of(const PtxInstruction& instruction) {
  const auto found =
      std::ranges::find(instruction.operands, PtxOperand::Kind::address, &PtxOperand::kind);
  return found == instruction.operands.end() ? nullptr : &*found;
}

// True if it could put a pointer together from narrower parts.
bool may_join_halves(const PtxInstruction& instruction) {
  const PtxOperand& last = instruction.operands.back();
  if (instruction.opcode == "shl")
    return last.kind != PtxOperand::Kind::integer || last.value >= 32;
  return instruction.opcode == "bfi" || last.kind == PtxOperand::Kind::vector;
}

// The parameters that each 64-bit register may be computed from, anywhere in the kernel.
class PointerOrigins {
 public:
  explicit PointerOrigins(const PtxFunction& kernel)
      : kernel_(kernel), uses_(kernel), origins_(uses_.all().size()) {
    for (const PtxInstruction& instruction : kernel.body) {
      if (instruction.operands.size() < 2 || instruction.opcode == "call" ||
          instruction.operands[0].kind == PtxOperand::Kind::address) {
        continue;
      }
      for_each_wide(instruction.operands[0], [&](std::size_t result) { add(instruction, result); });
    }
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (const auto& [source, result] : flows_) {
        has_changed = has_changed || (origins_[source] & ~origins_[result]) != 0;
        origins_[result] |= origins_[source];
      }
    }
  }

  [[nodiscard]] ParameterSet of(const PtxOperand& operand) const {
    ParameterSet origins = 0;
    for_each_wide(operand, [&](std::size_t index) { origins |= origins_[index]; });
    return origins;
  }

 private:
  template <class Visit>
  void for_each_wide(const PtxOperand& operand, const Visit& visit) const {
    if (const std::optional<std::size_t> index = uses_.index_of(operand.name);
        index && bytes_of(uses_.all()[*index].declaration->type) >= 8) {
      visit(*index);
    }
    for (const PtxOperand& element : operand.elements) for_each_wide(element, visit);
  }

  void add(const PtxInstruction& instruction, std::size_t result) {
    if (const PtxOperand* const address = address_operand_of(instruction)) {
      origins_[result] |= loaded_by(instruction, *address);
    } else if (may_join_halves(instruction)) {
      origins_[result] = any_parameter;
    } else {
      for (const PtxOperand& source : std::span(instruction.operands).subspan(1)) {
        for_each_wide(source, [&](std::size_t index) { flows_.emplace_back(index, result); });
      }
    }
  }

  [[nodiscard]] ParameterSet loaded_by(const PtxInstruction& load,
                                       const PtxOperand& address) const {
    if (std::ranges::none_of(load.types(), [](PtxType type) { return bytes_of(type) >= 8; })) {
      return 0;
    }
    const std::vector<PtxVariable>& parameters = kernel_.signature.parameters;
    const auto found = std::ranges::find(parameters, address.name, &PtxVariable::name);
    return found == parameters.end() ? any_parameter : parameter_bit(found - parameters.begin());
  }

  const PtxFunction& kernel_;
  RegisterUses uses_;
  std::vector<ParameterSet> origins_;
  std::vector<std::pair<std::size_t, std::size_t>> flows_;
};

bool may_be_fence(const PtxInstruction& instruction) {
  const std::string& opcode = instruction.opcode;
  return opcode == "fence" || opcode == "membar" || opcode == "mbarrier" || opcode == "cp" ||
         instruction.has("release") || instruction.has("acq_rel");
}

bool calls_code(const PtxModule& module, const PtxInstruction& call) {
  const std::size_t index = callee_index(call);
  const PtxFunction* const callee =
      index < call.operands.size() ? module.find_function(call.operands[index].name) : nullptr;
  return callee == nullptr || callee->has_body;
}

// The parameters that hold a pointer from which an index could lead into the allocation.
ParameterSet parameters_near(const Allocation& allocation, const Launch& launch) {
  constexpr std::uint64_t reach = std::uint64_t{1} << 36;
  ParameterSet parameters = 0;
  for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
    const std::vector<std::byte>& bytes = launch.arguments[index];
    for (std::size_t at = 0; at + sizeof(DeviceAddress) <= bytes.size();
         at += sizeof(DeviceAddress)) {
      DeviceAddress word = 0;
      std::memcpy(&word, &bytes[at], sizeof word);
      if (word - (allocation.address - reach) < allocation.bytes + 2 * reach) {
        parameters |= parameter_bit(index);
      }
    }
  }
  return parameters;
}

}  // namespace

ArgumentUse::ArgumentUse(const PtxModule& module, const PtxFunction& kernel) {
  const PointerOrigins origins(kernel);
  for (const PtxInstruction& instruction : kernel.body) {
    const std::string& opcode = instruction.opcode;
    const bool is_unknown = opcode == "call" && calls_code(module, instruction);
    if (is_unknown) stored_ = any_parameter;
    may_fence_ = may_fence_ || is_unknown || may_be_fence(instruction);
    const PtxOperand* const address = address_operand_of(instruction);
    const StateSpace space = instruction.space();
    if (address == nullptr ||
        (space != StateSpace::global && space != StateSpace::generic && opcode != "cp")) {
      continue;
    }
    if (opcode == "ld" || opcode == "ldu") {
      read_ |= origins.of(*address);
    } else if (opcode == "st") {
      stored_ |= origins.of(*address);
    } else if (opcode == "atom" || opcode == "red") {
      const bool is_for_block = instruction.has("cta") || instruction.has("cluster");
      (is_for_block ? stored_ : changed_atomically_) |= origins.of(*address);
    } else if (opcode == "tex" || (opcode == "cp" && !instruction.has("bulk"))) {
      read_ = any_parameter;
    } else {
      stored_ = any_parameter;
    }
  }
}

bool ArgumentUse::may_race_in(const Allocation& allocation, const Launch& launch) const {
  // Code can reach other kinds of memory by name, or from a neighbour.
  if (allocation.kind != MemoryKind::device) return true;
  const ParameterSet parameters = parameters_near(allocation, launch);
  return parameters == 0 || (parameters & stored_) != 0 ||
         ((parameters & changed_atomically_) != 0 && (parameters & read_) != 0);
}

}  // namespace warpscope
