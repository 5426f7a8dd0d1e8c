// atom, red and the fences.
#include <cmath>
#include <cstring>

#include "sim/arithmetic/float_format.h"
#include "sim/execution/memory_access.h"
#include "sim/instructions/instructions.h"
#include "sim/instructions/register_transfer.h"

namespace warpscope {
namespace {

// A warp's atomics on one allocation, which is in global memory unless `is_shared`.
struct AtomicLanes {
  std::byte* memory;
  const Lanes<std::uint32_t>& offsets;
  LaneMask lanes;
  // These three have `bytes` for each lane, lane after lane.
  const std::byte* operands;
  const std::byte* replacements;  // of a compare-and-swap
  std::byte* old_values;
  std::uint32_t bytes;
  bool is_shared;
};

// Returns true if memory has changed.
using AtomicUpdate = bool (*)(const AtomicLanes& atomic);

template <bool compares>
bool swap_bytes(const AtomicLanes& atomic) {
  bool has_changed = false;
  for_each_lane(atomic.lanes, [&](std::size_t lane) {
    std::byte* const target = atomic.memory + atomic.offsets[lane];
    const std::size_t own = lane * atomic.bytes;
    std::memcpy(atomic.old_values + own, target, atomic.bytes);
    if (compares && std::memcmp(target, atomic.operands + own, atomic.bytes) != 0) return;
    const std::byte* const value = (compares ? atomic.replacements : atomic.operands) + own;
    if (std::memcmp(target, value, atomic.bytes) == 0) return;
    std::memcpy(target, value, atomic.bytes);
    has_changed = true;
  });
  return has_changed;
}

// Takes a function of the old value, the operand and `is_shared`, for each element of a vector.
template <class Bits, class Combine>
AtomicUpdate update_with(Combine) {
  return [](const AtomicLanes& given) {
    const AtomicLanes atomic = given;  // which no write to memory can change
    bool has_changed = false;
    for (std::size_t element = 0; element < atomic.bytes; element += sizeof(Bits)) {
      for_each_lane(atomic.lanes, [&](std::size_t lane) {
        std::byte* const target = atomic.memory + atomic.offsets[lane] + element;
        const std::size_t own = lane * atomic.bytes + element;
        Bits old = 0;
        Bits operand = 0;
        std::memcpy(&old, target, sizeof old);
        std::memcpy(&operand, atomic.operands + own, sizeof operand);
        std::memcpy(atomic.old_values + own, &old, sizeof old);
        const auto result = static_cast<Bits>(Combine()(old, operand, atomic.is_shared));
        std::memcpy(target, &result, sizeof result);
        has_changed |= result != old;
      });
    }
    return has_changed;
  };
}

template <class Value>
AtomicUpdate integer_update(const PtxInstruction& instruction) {
  using Bits = std::make_unsigned_t<Value>;
  if (instruction.has("min")) {
    return update_with<Value>([](Value a, Value b, bool) { return std::min(a, b); });
  }
  if (instruction.has("max")) {
    return update_with<Value>([](Value a, Value b, bool) { return std::max(a, b); });
  }
  if (instruction.has("add")) return update_with<Bits>([](Bits a, Bits b, bool) { return a + b; });
  if (instruction.has("and")) return update_with<Bits>([](Bits a, Bits b, bool) { return a & b; });
  if (instruction.has("or")) return update_with<Bits>([](Bits a, Bits b, bool) { return a | b; });
  if (instruction.has("xor")) return update_with<Bits>([](Bits a, Bits b, bool) { return a ^ b; });
  if (instruction.has("inc")) {
    return update_with<Bits>([](Bits a, Bits b, bool) { return a >= b ? 0 : a + 1; });
  }
  if (instruction.has("dec")) {
    return update_with<Bits>([](Bits a, Bits b, bool) { return a == 0 || a > b ? b : a - 1; });
  }
  return nullptr;
}

template <FloatFormat format>
AtomicUpdate half_update(const PtxInstruction& instruction) {
  const auto with = []<class Combine>(Combine) {
    return update_with<std::uint16_t>([](std::uint16_t a, std::uint16_t b, bool) {
      constexpr FloatMode mode{format};
      return mode.write({Combine()(mode.read(a), mode.read(b))});
    });
  };
  if (instruction.has("min")) return with([](double a, double b) { return std::fmin(a, b); });
  if (instruction.has("max")) return with([](double a, double b) { return std::fmax(a, b); });
  return instruction.has("add") ? with(std::plus<>()) : nullptr;
}

// Only in global memory does it flush subnormal numbers to zero.
constexpr auto atomic_f32_sum = [](std::uint32_t a, std::uint32_t b, bool is_shared) {
  const auto flushed = [&](std::uint32_t bits) {
    return !is_shared && (bits & 0x7F800000) == 0 ? bits & 0x80000000 : bits;
  };
  const float sum = std::bit_cast<float>(flushed(a)) + std::bit_cast<float>(flushed(b));
  return std::isnan(sum) ? 0x7FFFFFFF : flushed(std::bit_cast<std::uint32_t>(sum));
};

// Global memory passes a NaN on unchanged, the operand first. Shared memory makes it quiet, and
// takes the old value first.
constexpr auto atomic_f64_sum = [](std::uint64_t a, std::uint64_t b, bool is_shared) {
  constexpr std::uint64_t quiet_bit = std::uint64_t{1} << 51;
  for (const std::uint64_t bits : {is_shared ? a : b, is_shared ? b : a}) {
    if (std::isnan(std::bit_cast<double>(bits))) return is_shared ? bits | quiet_bit : bits;
  }
  return std::bit_cast<std::uint64_t>(std::bit_cast<double>(a) + std::bit_cast<double>(b));
};

AtomicUpdate update_of(const PtxInstruction& instruction, PtxType type) {
  using enum PtxType;
  if (instruction.has("exch")) return swap_bytes<false>;
  if (instruction.has("cas")) return swap_bytes<true>;
  if (type == s32) return integer_update<std::int32_t>(instruction);
  if (type == s64) return integer_update<std::int64_t>(instruction);
  if (type == u32 || type == b32) return integer_update<std::uint32_t>(instruction);
  if (type == u64 || type == b64) return integer_update<std::uint64_t>(instruction);
  if (type == f16 || type == f16x2) return half_update<FloatFormat::f16>(instruction);
  if (type == bf16 || type == bf16x2) return half_update<FloatFormat::bf16>(instruction);
  if (!instruction.has("add")) return nullptr;
  if (type == f32) return update_with<std::uint32_t>(atomic_f32_sum);
  return type == f64 ? update_with<std::uint64_t>(atomic_f64_sum) : nullptr;
}

struct AtomicOperation {
  AtomicUpdate update;
  OperandAccess access;
  AddressOperand address;
  RegisterTransfer operand;
  std::optional<RegisterTransfer> replacement;
  std::optional<RegisterTransfer> result;  // only if some instruction reads it

  void operator()(RunningWarp& warp, LaneMask lanes) const {
    std::byte* const registers = warp.registers();
    const std::uint32_t bytes = operand.bytes();
    RegisterTransfer::Packed operand_room;
    RegisterTransfer::Packed replacement_room;
    RegisterTransfer::Packed old_room;
    const std::byte* const operands = operand.values(registers, lanes, operand_room);
    const std::byte* const replacements =
        replacement ? replacement->values(registers, lanes, replacement_room) : operands;
    bool has_changed = false;
    const auto apply = [&](std::byte* memory, const Lanes<std::uint32_t>& offsets, LaneMask valid) {
      const bool is_shared =
          window_of(address.generic(registers, std::countr_zero(valid))) == StateSpace::shared;
      auto* const old_values = reinterpret_cast<std::byte*>(&old_room);
      has_changed |=
          update({memory, offsets, valid, operands, replacements, old_values, bytes, is_shared});
      if (result) result->load(old_values, evenly_spaced_offsets(0, bytes), registers, valid);
    };
    access.run(warp, lanes, nullptr, std::ref(apply));
    if (has_changed) warp.block().note_change();
    if (!has_changed && result) warp.note_poll();
  }
};

}  // namespace

OwnedOperation decode_atomic(const PtxInstruction& instruction, FrameLayout& layout) {
  const PtxType type = instruction.types().at(0);
  const AtomicUpdate update = update_of(instruction, type);
  if (update == nullptr || instruction.has("async")) return nullptr;
  const std::vector<PtxOperand>& operands = instruction.operands;
  const bool has_result = instruction.opcode == "atom";
  const std::size_t first = has_result ? 1 : 0;
  const AddressOperand address = layout.address(operands.at(first), instruction.space());
  const RegisterTransfer operand(operands.at(first + 1), type, AccessKind::write, layout);
  AtomicOperation atomic{update,
                         {{.space = instruction.space(),
                           .bytes = operand.bytes(),
                           .kind = AccessKind::atomic,
                           .order = memory_order_of(instruction, MemoryOrder::relaxed),
                           .scope = memory_scope_of(instruction, MemoryScope::gpu)},
                          address},
                         address,
                         operand};
  if (instruction.has("cas")) {
    atomic.replacement.emplace(operands.at(first + 2), type, AccessKind::write, layout);
    if (atomic.replacement->bytes() != operand.bytes()) return nullptr;
  }
  const auto is_read = [&](const PtxOperand& part) { return layout.is_read(part); };
  if (has_result && std::ranges::any_of(parts_of(operands.front()), is_read)) {
    atomic.result.emplace(operands.front(), type, AccessKind::read, layout);
  }
  return make_operation(std::move(atomic));
}

OwnedOperation decode_fence(const PtxInstruction& instruction, FrameLayout&) {
  // There is only one way to reach memory here.
  if (instruction.has("proxy") || instruction.has("mbarrier_init")) return no_operation();
  const MemoryScope scope = memory_scope_of(instruction, MemoryScope::gpu);
  return make_operation([scope](RunningWarp& warp, LaneMask lanes) {
    for (BlockObserver* observer : warp.block().observers().synchronisation) {
      observer->on_fence(warp.at(lanes), scope);
    }
    if (scope != MemoryScope::block) std::atomic_thread_fence(std::memory_order_seq_cst);
  });
}

}  // namespace warpscope
