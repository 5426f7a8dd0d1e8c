// What a compiler can tell about a function's registers without running it.
#pragma once

#include <unordered_map>
#include <vector>

#include "ptx/tree.h"

namespace warpscope {

using RegisterNumber = std::uint32_t;

class DataFlow {
 public:
  // Variables and special registers are numbered too. Nothing writes them.
  struct Register {
    int writes = 0;
    std::size_t writer = 0;            // the last one, as an index into the function's body
    std::vector<std::size_t> readers;  // the same
    bool is_uniform = true;            // all lanes of a warp have the same value
    int zero_bits = 0;                 // the value is a multiple of 2 to this power
  };
  struct Operands {
    std::vector<RegisterNumber> results;
    std::vector<RegisterNumber> sources;  // with the guard
  };

  // The function must outlive it.
  explicit DataFlow(const PtxFunction& function);

  [[nodiscard]] const std::vector<Register>& registers() const { return registers_; }
  [[nodiscard]] const Operands& operands(std::size_t index) const { return operands_[index]; }
  // The register of a name or an address. Null for a number.
  [[nodiscard]] const Register* find(const PtxOperand& operand) const;

 private:
  void add_names(const PtxOperand& operand, std::vector<RegisterNumber>& numbers);
  void find_uniform_registers();
  void find_zero_bits();
  [[nodiscard]] int zero_bits_of(const PtxOperand& operand) const;
  [[nodiscard]] int zero_bits_after(const PtxInstruction& instruction) const;

  const PtxFunction& function_;
  std::unordered_map<std::string_view, RegisterNumber> numbers_;
  std::vector<Register> registers_;
  std::vector<Operands> operands_;
};

// Null if the instruction has none.
const PtxOperand* address_operand(const PtxInstruction& instruction);

}  // namespace warpscope
