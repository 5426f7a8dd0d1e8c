// Gives each operand of one function its place, while the function is decoded.
#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "sim/code/address_windows.h"
#include "sim/code/decoded_function.h"
#include "sim/code/register_uses.h"

namespace warpscope {

class ModuleImage;

struct AddressOperand {
  ScalarOperand base;
  std::uint64_t offset = 0;
  bool is_shared = false;
  std::uint32_t number = 0;  // counts up through a function

  [[nodiscard]] DeviceAddress generic(std::byte* registers, int lane) const {
    const DeviceAddress address = base.read(registers, lane) + offset;
    return is_shared ? shared_window + static_cast<std::uint32_t>(address) : address;
  }
};

// Its members throw std::out_of_range for an operand that they cannot place.
class FrameLayout final : public RegisterLayout {
 public:
  // The layout is written into `decoded`, whose graph must be ready.
  FrameLayout(const ModuleImage& module, const PtxFunction& function, DecodedFunction& decoded);

  RegisterOffset source(const PtxOperand& operand, PtxType type) override;
  RegisterOffset destination(const PtxOperand& operand, PtxType type) override;
  [[nodiscard]] std::optional<PtxType> type_of(const PtxOperand& operand) const override;
  RegisterOffset carry() override;

  ScalarOperand scalar_source(const PtxOperand& operand, PtxType type);
  ScalarOperand scalar_destination(const PtxOperand& operand, PtxType type);
  PredicateOperand predicate(const PtxOperand& operand);
  AddressOperand address(const PtxOperand& operand, StateSpace space);
  // A parameter or result of a device function, or a .param variable of a call.
  std::optional<ParameterSlot> parameter(const std::string& name);
  [[nodiscard]] std::optional<std::size_t> kernel_parameter(const std::string& name) const;
  [[nodiscard]] bool is_read(const PtxOperand& operand) const;

  [[nodiscard]] const ModuleImage& module() const { return module_; }
  [[nodiscard]] const PtxFunction& function() const { return function_; }
  [[nodiscard]] const FlowGraph& graph() const { return decoded_.graph; }
  [[nodiscard]] DecodedFor use() const { return decoded_.use; }

  // Call it after each instruction. Returns what has to run just before that instruction.
  std::vector<OwnedOperation> finish_instruction(std::size_t index);

 private:
  void place_lasting_registers();
  void place_signature();
  void keep_all_registers();
  std::size_t add_local_array(const PtxVariable& variable);
  RegisterOffset add_place(std::uint64_t bytes);
  RegisterOffset place_of(std::size_t use);
  RegisterOffset constant(std::uint64_t bits, PtxType type);
  RegisterOffset named_value(const PtxOperand& operand, PtxType type);
  OwnedOperation address_input(const PtxVariable& variable, ScalarOperand place,
                               std::uint64_t offset);

  const ModuleImage& module_;
  const PtxFunction& function_;
  DecodedFunction& decoded_;
  RegisterUses uses_;
  std::vector<std::optional<RegisterOffset>> places_;  // by use
  std::multimap<std::size_t, std::size_t> temporaries_by_last_use_;
  std::map<std::uint64_t, std::vector<RegisterOffset>> free_places_;  // by their bytes
  RegisterOffset next_predicate_ = 0;
  std::uint32_t next_address_number_;
  std::optional<RegisterOffset> carry_;
  std::optional<RegisterOffset> sink_;
  std::unordered_map<std::string_view, const PtxVariable*> variables_;
  std::unordered_map<std::string_view, ParameterSlot> signature_;
  std::map<const PtxVariable*, std::size_t> local_indices_;
  std::map<std::pair<std::uint64_t, bool>, RegisterOffset> constants_;
  std::map<std::tuple<std::string, std::int64_t, bool>, RegisterOffset> inputs_;
  std::vector<OwnedOperation> before_instruction_;
};

// The bits of a literal as a value of this type.
std::uint64_t literal_bits(const PtxOperand& literal, PtxType type);

}  // namespace warpscope
