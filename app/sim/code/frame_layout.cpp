#include "sim/code/frame_layout.h"

#include <stdexcept>
#include <utility>

#include "sim/arithmetic/float_format.h"
#include "sim/code/module_image.h"
#include "sim/execution/running_block.h"
#include "sim/instructions/special_registers.h"

namespace warpscope {
namespace {

constexpr std::uint64_t register_alignment = alignof(Lanes<std::uint32_t>);
constexpr std::uint64_t max_register_file_bytes = 1 << 28;

[[noreturn]] void refuse_operand(const PtxOperand& operand) {
  throw std::out_of_range(operand.name);
}

std::uint32_t bytes_per_lane(const PtxVariable& variable) {
  return static_cast<std::uint32_t>(std::min(variable.bytes() + 3, max_register_file_bytes) & ~3U);
}

std::uint64_t bytes_in_register_file(const PtxVariable& variable) {
  if (variable.type == PtxType::pred) return sizeof(LaneMask);
  return std::uint64_t{bytes_per_lane(variable)} * warp_size;
}

bool is_wide_type(PtxType type) { return bytes_of(type) >= 8; }

}  // namespace

std::uint64_t literal_bits(const PtxOperand& literal, PtxType type) {
  const auto bits = static_cast<std::uint64_t>(literal.value);
  if (type == PtxType::pred) return bits != 0 ? all_lanes : 0;
  const bool is_exact = (type == PtxType::f32 && literal.kind == PtxOperand::Kind::f32) ||
                        (type == PtxType::f64 && literal.kind == PtxOperand::Kind::f64);
  const std::optional<FloatFormat> format = format_of(type);
  if (is_exact || !format || is_packed(type)) return bits;
  const double value = literal.kind == PtxOperand::Kind::integer
                           ? static_cast<double>(literal.value)
                       : literal.kind == PtxOperand::Kind::f32 ? FloatMode().read(bits)
                                                               : std::bit_cast<double>(bits);
  return FloatMode{*format}.write({value});
}

FrameLayout::FrameLayout(const ModuleImage& module, const PtxFunction& function,
                         DecodedFunction& decoded)
    : module_(module),
      function_(function),
      decoded_(decoded),
      uses_(function),
      places_(uses_.all().size()),
      // A caller and its callee should not use the same entries of a block's recent accesses.
      next_address_number_(static_cast<std::uint32_t>(std::hash<std::string>()(function.name))) {
  place_lasting_registers();
  place_signature();
  const bool is_for_debugging = std::ranges::count(module.module().ptx().target, "debug") > 0;
  if (is_for_debugging && decoded.use == DecodedFor::warps) keep_all_registers();
  for (const PtxVariable& variable : function.variables) {
    if (variable.space == StateSpace::reg || variable.space == StateSpace::param) continue;
    variables_[variable.name] = &variable;
    if (variable.space == StateSpace::local) add_local_array(variable);
  }
}

void FrameLayout::place_lasting_registers() {
  for (std::size_t index = 0; index < places_.size(); ++index) {
    const RegisterUse& use = uses_.all()[index];
    if (use.is_temporary) continue;
    const RegisterOffset place = place_of(index);
    const PtxVariable& variable = *use.declaration;
    if (!use.steers || variable.space != StateSpace::reg) continue;
    if (variable.type == PtxType::pred) {
      decoded_.steering_predicates.push_back({place});
    } else {
      decoded_.steering_registers.push_back({place, is_wide_type(variable.type)});
    }
  }
  decoded_.lasting_bytes = decoded_.register_bytes;
}

// An observer may ask for a register after its last use, so none gives up its place.
void FrameLayout::keep_all_registers() {
  for (const auto& [name, index] : uses_.names()) {
    const PtxVariable& variable = *uses_.all()[index].declaration;
    if (variable.space != StateSpace::reg) continue;
    decoded_.named_registers[std::string(name)] = {{place_of(index), is_wide_type(variable.type)},
                                                   variable.type == PtxType::pred};
  }
  temporaries_by_last_use_.clear();
}

void FrameLayout::place_signature() {
  const auto place = [&](const PtxVariable& variable) {
    return signature_[variable.name] = {add_place(bytes_in_register_file(variable)),
                                        bytes_per_lane(variable)};
  };
  for (const PtxVariable& parameter : function_.signature.parameters) {
    variables_[parameter.name] = &parameter;
    if (!function_.is_kernel) decoded_.parameters.push_back({place(parameter)});
  }
  for (const PtxVariable& result : function_.signature.results) {
    decoded_.results.push_back(place(result));
  }
}

std::size_t FrameLayout::add_local_array(const PtxVariable& variable) {
  const auto [found, is_new] = local_indices_.emplace(&variable, decoded_.local_arrays.size());
  if (is_new) {
    decoded_.local_arrays.push_back({.bytes = variable.bytes(),
                                     .kind = MemoryKind::local,
                                     .id = module_.number_of(variable),
                                     .name = variable.name});
    decoded_.local_bytes += variable.bytes();
  }
  return found->second;
}

RegisterOffset FrameLayout::add_place(std::uint64_t bytes) {
  if (bytes == sizeof(LaneMask)) {
    // Predicates share a line.
    if (next_predicate_ % register_alignment == 0) next_predicate_ = add_place(register_alignment);
    return std::exchange(next_predicate_, next_predicate_ + RegisterOffset{sizeof(LaneMask)});
  }
  if (decoded_.register_bytes + bytes > max_register_file_bytes) {
    throw InputError("{} has more registers and parameters than the simulator has room for",
                     name_as_written(function_.name));
  }
  return std::exchange(decoded_.register_bytes,
                       static_cast<RegisterOffset>(decoded_.register_bytes + bytes));
}

RegisterOffset FrameLayout::place_of(std::size_t index) {
  std::optional<RegisterOffset>& place = places_[index];
  if (place) return *place;
  const RegisterUse& use = uses_.all()[index];
  const std::uint64_t bytes = bytes_in_register_file(*use.declaration);
  std::vector<RegisterOffset>& free = free_places_[bytes];
  if (free.empty()) free.push_back(add_place(bytes));
  place = free.back();
  free.pop_back();
  if (use.is_temporary) temporaries_by_last_use_.emplace(use.last, index);
  return *place;
}

std::vector<OwnedOperation> FrameLayout::finish_instruction(std::size_t index) {
  auto& temporaries = temporaries_by_last_use_;
  while (!temporaries.empty() && temporaries.begin()->first <= index) {
    const std::size_t use = temporaries.extract(temporaries.begin()).mapped();
    free_places_[bytes_in_register_file(*uses_.all()[use].declaration)].push_back(*places_[use]);
  }
  return std::exchange(before_instruction_, {});
}

RegisterOffset FrameLayout::constant(std::uint64_t bits, PtxType type) {
  const bool is_wide = is_wide_type(type);
  const auto [found, is_new] = constants_.emplace(std::pair(bits, is_wide), 0);
  if (is_new) {
    found->second =
        add_place(is_wide ? sizeof(Lanes<std::uint64_t>) : sizeof(Lanes<std::uint32_t>));
    decoded_.constants.push_back({{found->second, is_wide}, bits});
  }
  return found->second;
}

RegisterOffset FrameLayout::source(const PtxOperand& operand, PtxType type) {
  using enum PtxOperand::Kind;
  if (type_of(operand)) return place_of(*uses_.index_of(operand.name));
  if (type == PtxType::b128) refuse_operand(operand);
  if (operand.kind == name) return named_value(operand, type);
  if (operand.kind != integer && operand.kind != f32 && operand.kind != f64) {
    refuse_operand(operand);
  }
  return constant(literal_bits(operand, type), type);
}

RegisterOffset FrameLayout::named_value(const PtxOperand& operand, PtxType type) {
  const auto offset = static_cast<std::uint64_t>(operand.value);
  const auto own = variables_.find(operand.name);
  const PtxVariable* const variable =
      own != variables_.end() ? own->second : module_.declaration_of(operand.name);
  if (variable != nullptr && variable->space != StateSpace::shared && !is_wide_type(type)) {
    refuse_operand(operand);
  }
  if (const auto address = module_.fixed_address_of(variable, operand.name)) {
    return constant(*address + offset, type);
  }

  const bool is_wide = is_wide_type(type);
  const auto [input, is_new] = inputs_.emplace(std::tuple(operand.name, operand.value, is_wide), 0);
  if (is_new) {
    input->second =
        add_place(is_wide ? sizeof(Lanes<std::uint64_t>) : sizeof(Lanes<std::uint32_t>));
  }
  const ScalarOperand place{input->second, is_wide};
  if (OwnedOperation read = read_clock_register(operand.name, place)) {
    before_instruction_.push_back(std::move(read));
  } else if (is_new) {
    OwnedOperation fill = variable != nullptr ? address_input(*variable, place, offset)
                                              : read_special_register(operand.name, place);
    if (fill == nullptr) refuse_operand(operand);
    decoded_.on_entry.push_back(std::move(fill));
  }
  return place.offset;
}

OwnedOperation FrameLayout::address_input(const PtxVariable& variable, ScalarOperand place,
                                          std::uint64_t offset) {
  const auto fill_with = [=](auto address_in) {
    return make_operation([=](RunningWarp& warp, LaneMask) {
      place.fill(warp.registers(), address_in(warp) + offset);
    });
  };
  if (variable.space == StateSpace::shared) {
    return fill_with([number = module_.number_of(variable)](RunningWarp& warp) {
      return warp.launch().shared.address_of(number);
    });
  }
  if (const std::optional<std::size_t> index = kernel_parameter(variable.name)) {
    return fill_with([index](RunningWarp&) { return parameter_slots.address_of(*index); });
  }
  if (variable.space != StateSpace::local && variable.space != StateSpace::param) return nullptr;
  const std::size_t index = add_local_array(variable);
  if (variable.space == StateSpace::param) {
    decoded_.parameters.at(&variable - function_.signature.parameters.data()).local_copy = index;
  }
  return fill_with(
      [index](RunningWarp& warp) { return warp.frame().locals[index].allocation.address; });
}

RegisterOffset FrameLayout::destination(const PtxOperand& operand, PtxType type) {
  if (type_of(operand)) return source(operand, type);
  if (operand.kind != PtxOperand::Kind::sink) refuse_operand(operand);
  if (!sink_) sink_ = add_place(2 * sizeof(Lanes<std::uint64_t>));
  return *sink_;
}

std::optional<PtxType> FrameLayout::type_of(const PtxOperand& operand) const {
  if (operand.kind != PtxOperand::Kind::name) return std::nullopt;
  const std::optional<std::size_t> use = uses_.index_of(operand.name);
  if (!use) return std::nullopt;
  const PtxVariable& variable = *uses_.all()[*use].declaration;
  if (variable.space != StateSpace::reg || variable.vector_width != 1) return std::nullopt;
  return variable.type;
}

RegisterOffset FrameLayout::carry() {
  if (!carry_) carry_ = add_place(sizeof(LaneMask));
  return *carry_;
}

ScalarOperand FrameLayout::scalar_source(const PtxOperand& operand, PtxType type) {
  return {source(operand, type), is_wide_type(type_of(operand).value_or(type))};
}

ScalarOperand FrameLayout::scalar_destination(const PtxOperand& operand, PtxType type) {
  return {destination(operand, type), is_wide_type(type_of(operand).value_or(type))};
}

PredicateOperand FrameLayout::predicate(const PtxOperand& operand) {
  const bool is_sink = operand.kind == PtxOperand::Kind::sink;
  return {is_sink ? destination(operand, PtxType::pred) : source(operand, PtxType::pred),
          operand.is_negated ? all_lanes : 0};
}

AddressOperand FrameLayout::address(const PtxOperand& operand, StateSpace space) {
  if (operand.kind != PtxOperand::Kind::address) refuse_operand(operand);
  const PtxOperand base{
      .kind = operand.name.empty() ? PtxOperand::Kind::integer : PtxOperand::Kind::name,
      .name = operand.name};
  const auto own = variables_.find(base.name);
  const PtxVariable* const variable =
      own != variables_.end() ? own->second : module_.declaration_of(base.name);
  const bool is_shared = (variable != nullptr ? variable->space : space) == StateSpace::shared;
  return {scalar_source(base, is_shared ? PtxType::u32 : PtxType::u64),
          static_cast<std::uint64_t>(operand.value), is_shared, next_address_number_++};
}

std::optional<ParameterSlot> FrameLayout::parameter(const std::string& name) {
  if (const std::optional<std::size_t> use = uses_.index_of(name)) {
    const PtxVariable& variable = *uses_.all()[*use].declaration;
    if (variable.space != StateSpace::param) return std::nullopt;
    return ParameterSlot{place_of(*use), bytes_per_lane(variable)};
  }
  const auto found = signature_.find(name);
  return found == signature_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> FrameLayout::kernel_parameter(const std::string& name) const {
  const std::vector<PtxVariable>& parameters = function_.signature.parameters;
  const auto found = std::ranges::find(parameters, name, &PtxVariable::name);
  if (!function_.is_kernel || found == parameters.end()) return std::nullopt;
  return found - parameters.begin();
}

bool FrameLayout::is_read(const PtxOperand& operand) const {
  const std::optional<std::size_t> use = uses_.index_of(operand.name);
  return use && uses_.all()[*use].is_read;
}

}  // namespace warpscope
