#include "analysis/timing/timed_code.h"

#include "analysis/timing/fitted_constants.h"
#include "analysis/timing/folding.h"
#include "sim/code/flow_graph.h"

namespace warpscope {
namespace {

using Role = TimedInstruction::Role;

Role role_of(const PtxInstruction& instruction, const FoldedInstruction& folded) {
  const std::string& opcode = instruction.opcode;
  if (folded.expansion.instructions() == 0 || instruction.space() == StateSpace::param)
    return Role::arithmetic;
  if (opcode == "ld" || opcode == "ldu" || opcode == "tex" || opcode == "tld4" || opcode == "suld")
    return Role::load;
  if (address_operand(instruction) != nullptr) return Role::store;
  const bool is_boundary = opcode == "bra" || opcode == "brx" || opcode == "membar" ||
                           opcode == "fence" || folded.expansion.has_slow_path;
  return is_boundary ? Role::boundary : Role::arithmetic;
}

AtomicForm atomic_form_of(const PtxInstruction& atomic, const DataFlow& flow) {
  const std::vector<PtxType> types = atomic.types();
  if (types.empty() || atomic.has("cas") || atomic.has("exch")) return AtomicForm::plain;
  if (is_real_type(types.back())) return AtomicForm::real;
  const DataFlow::Register* const base = flow.find(*address_operand(atomic));
  if (base == nullptr || base->is_uniform) return AtomicForm::merged;
  if (bytes_of(types.back()) > 4) return AtomicForm::wide;
  const PtxOperand& amount = atomic.operands.back();
  const bool adds_one =
      atomic.has("add") && amount.kind == PtxOperand::Kind::integer && amount.value == 1;
  return adds_one ? AtomicForm::counting : AtomicForm::plain;
}

void describe_access(TimedInstruction& timed, const PtxInstruction& access, const DataFlow& flow) {
  const PtxOperand* const address = address_operand(access);
  if (address == nullptr) return;
  if (const DataFlow::Register* const base = flow.find(*address))
    timed.base = static_cast<RegisterNumber>(base - flow.registers().data());
  timed.is_shared = access.space() == StateSpace::shared;
  timed.is_read_only =
      access.has("nc") || access.opcode == "tex" || access.space() == StateSpace::constant;
  timed.skips_l1 = access.has("cg") || access.has("cv");
  if (access.opcode == "atom" || access.opcode == "red")
    timed.atomic_form = atomic_form_of(access, flow);
}

class FunctionTimer {
 public:
  FunctionTimer(const GpuSpec& gpu, const Calibration& speeds)
      : speeds_(speeds),
        schedulers_(gpu.capability == ComputeCapability{6, 0} ? 2 : schedulers_of_most_sms) {}

  [[nodiscard]] TimedFunction time(const PtxFunction& function, InstructionId first) const {
    const DataFlow flow(function);
    const std::vector<FoldedInstruction> all = fold_instructions(function, flow);
    TimedFunction result{
        .first = first, .cycles_before = {PipeCycles{}}, .register_count = flow.registers().size()};
    for (std::size_t index = 0; index < all.size(); ++index) {
      const PtxInstruction& instruction = function.body[index];
      const FoldedInstruction& folded = all[index];
      PipeCycles cycles = cycles_of(instruction, folded);
      const auto& sources = folded.merged_into ? flow.operands(*folded.merged_into).results
                                               : flow.operands(index).sources;
      const auto& results = flow.operands(index).results;
      TimedInstruction timed{
          .issue_cycles = static_cast<float>(schedulers_ * std::ranges::max(cycles)),
          .latency = static_cast<float>(latency_of(instruction, folded.expansion)),
          .first_register = static_cast<std::uint32_t>(result.registers.size()),
          .sources = static_cast<std::uint16_t>(folded.is_removed_branch ? 0 : sources.size()),
          .results = static_cast<std::uint16_t>(results.size()),
          .role = role_of(instruction, folded),
          .merged_bytes = static_cast<std::uint8_t>(folded.merged_bytes),
          .unrolling = static_cast<std::uint8_t>(folded.unrolling)};
      describe_access(timed, instruction, flow);
      result.instructions.push_back(timed);
      std::copy_n(sources.begin(), timed.sources, std::back_inserter(result.registers));
      std::copy_n(results.begin(), timed.results, std::back_inserter(result.registers));
      cycles.add(result.cycles_before.back());
      result.cycles_before.push_back(cycles);
    }
    return result;
  }

 private:
  static constexpr double schedulers_of_most_sms = 4;

  [[nodiscard]] PipeCycles cycles_of(const PtxInstruction& instruction,
                                     const FoldedInstruction& folded) const {
    const Expansion& parts = folded.expansion;
    const bool is_arithmetic = address_operand(instruction) == nullptr && !ends_run(instruction);
    PipeCycles cycles{};
    double slots = parts.instructions() + (fitted::f64_slots - 1) * parts.f64;
    if (instruction.opcode == "bra") slots *= fitted::branch_slots / folded.unrolling;
    if (instruction.opcode.starts_with("bar")) slots *= fitted::barrier_slots;
    cycles[Pipe::issue] =
        (folded.is_predicated ? 0 : slots + folded.predicated_instructions) / schedulers_;
    cycles[Pipe::f32] = parts.f32 * speeds_.f32_cycles;
    cycles[Pipe::f64] = parts.f64 * speeds_.f64_cycles;
    cycles[Pipe::logic] =
        (parts.logic + parts.wide + (is_arithmetic ? fitted::logic_share * parts.other : 0)) *
        speeds_.logic_cycles;
    cycles[Pipe::multiply] =
        (parts.multiply + fitted::wide_multiplication * parts.wide) * speeds_.multiply_cycles;
    cycles[Pipe::special] = parts.special * speeds_.special_cycles;
    if (instruction.opcode == "shfl") cycles[Pipe::l1] = speeds_.shuffle_cycles;
    return cycles;
  }

  [[nodiscard]] double latency_of(const PtxInstruction& instruction, const Expansion& parts) const {
    const std::string& opcode = instruction.opcode;
    if (parts.instructions() == 0) return 0;
    if (opcode == "bra" || opcode == "brx") return fitted::branch_latency;
    if (opcode == "shfl" || opcode == "redux") return speeds_.shared_latency;
    if (opcode == "membar" || opcode == "fence")
      return instruction.has("cta") ? speeds_.shared_latency : 2 * speeds_.l2_latency;
    // About half of a long expansion's simple instructions lie beside its longest chain.
    const double simple = parts.logic + parts.multiply + parts.wide + parts.other;
    return (parts.f32 + std::ceil(simple / 2)) * speeds_.f32_latency +
           parts.f64 * speeds_.f64_latency + parts.special * speeds_.special_latency;
  }

  const Calibration& speeds_;
  double schedulers_;
};

}  // namespace

TimedCode::TimedCode(const LoadedModule& module, const GpuSpec& gpu)
    : module_(module), gpu_(gpu), speeds_(calibration_of(gpu)) {}

const TimedFunction& TimedCode::function_at(InstructionId id) {
  const std::scoped_lock lock(mutex_);
  if (const auto next = functions_.upper_bound(id); next != functions_.begin()) {
    if (const TimedFunction& known = std::prev(next)->second; known.contains(id)) return known;
  }
  const PtxInstruction* const instruction = module_.instructions()[id];
  const auto holds_it = [&](const PtxFunction& function) {
    return std::less_equal<>()(function.body.data(), instruction) &&
           std::less<>()(instruction, function.body.data() + function.body.size());
  };
  const PtxFunction& function = *std::ranges::find_if(module_.module().ptx().functions, holds_it);
  const auto first = static_cast<InstructionId>(id - (instruction - function.body.data()));
  return functions_[first] = FunctionTimer(gpu_, speeds_).time(function, first);
}

}  // namespace warpscope
