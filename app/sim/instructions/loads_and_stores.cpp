// ld, ldu, st and isspacep.
#include "sim/execution/memory_access.h"
#include "sim/instructions/instructions.h"
#include "sim/instructions/register_transfer.h"

namespace warpscope {
namespace {

OperandAccess access_of(const PtxInstruction& instruction, const PtxOperand& address,
                        const RegisterTransfer& transfer, AccessKind kind, FrameLayout& layout) {
  return {{.space = instruction.space(),
           .bytes = transfer.bytes(),
           .kind = kind,
           .order = memory_order_of(instruction, MemoryOrder::weak),
           .scope = memory_scope_of(
               instruction, instruction.has("volatile") ? MemoryScope::system : MemoryScope::gpu)},
          layout.address(address, instruction.space())};
}

bool lies_within(const PtxOperand& address, const RegisterTransfer& transfer, std::uint64_t bytes) {
  return address.value >= 0 &&
         static_cast<std::uint64_t>(address.value) + transfer.bytes() <= bytes;
}

// Where each lane's bytes lie among the registers, if the address names a place in a parameter of a
// call or a device function.
std::optional<Lanes<std::uint32_t>> parameter_offsets(const PtxOperand& address,
                                                      const RegisterTransfer& transfer,
                                                      FrameLayout& layout) {
  const std::optional<ParameterSlot> slot = layout.parameter(address.name);
  if (!slot || !lies_within(address, transfer, slot->bytes)) return std::nullopt;
  return evenly_spaced_offsets(slot->offset + static_cast<std::uint32_t>(address.value),
                               slot->bytes);
}

// Returns null unless the address names a place in a parameter.
OwnedOperation load_from_parameter(const PtxOperand& address, const RegisterTransfer& transfer,
                                   FrameLayout& layout) {
  if (const auto offsets = parameter_offsets(address, transfer, layout)) {
    return make_operation([transfer, offsets = *offsets](RunningWarp& warp, LaneMask lanes) {
      transfer.load(warp.registers(), offsets, warp.registers(), lanes);
    });
  }
  const std::optional<std::size_t> index = layout.kernel_parameter(address.name);
  if (!index ||
      !lies_within(address, transfer, layout.function().signature.parameters[*index].bytes())) {
    return nullptr;
  }
  const auto offsets = evenly_spaced_offsets(static_cast<std::uint32_t>(address.value), 0);
  return make_operation([transfer, offsets, index = *index](RunningWarp& warp, LaneMask lanes) {
    transfer.load(warp.launch().launch.arguments[index].data(), offsets, warp.registers(), lanes,
                  lanes == all_lanes ? Spread::halves_uniform : Spread::any);
  });
}

class LoadOperation {
 public:
  LoadOperation(RegisterTransfer transfer, const OperandAccess& access)
      : access_(access), transfer_(std::move(transfer)) {
    const std::optional<ScalarOperand> result = transfer_.only_register();
    if (!result || access.form().order != MemoryOrder::weak) return;
    result_ = result->offset;
    counted_loads_ =
        &lane_transfers().counted_loads[access.address().base.is_wide][result->is_wide];
  }

  // Most loads of most kernels end here, so it does no more than it must.
  void operator()(RunningWarp& warp, LaneMask lanes) const {
    RecentAccess* const recent = access_.recent(warp, lanes);
    if (recent != nullptr && recent->report == RecentAccess::Report::count &&
        counted_loads_ != nullptr) {
      const auto load = (*counted_loads_)[static_cast<std::size_t>(recent->expected.shape.spread)];
      std::byte* const registers = warp.registers();
      if (load(registers + access_.address().base.offset, recent->expected, registers + result_)) {
        return;
      }
    }
    run_observed(warp, lanes);
  }

 private:
  [[gnu::noinline]] void run_observed(RunningWarp& warp, LaneMask lanes) const {
    const auto load = [&](const std::byte* memory, const Lanes<std::uint32_t>& offsets,
                          LaneMask valid) {
      transfer_.load(memory, offsets, warp.registers(), valid);
    };
    if (access_.form().order != MemoryOrder::weak) [[unlikely]] {
      warp.note_poll();
      access_.run(warp, lanes, nullptr, load);
    } else if (const RecentAccess* const recent = access_.repeat(warp, lanes, nullptr)) {
      transfer_.load(recent->expected.memory, *recent->event.offsets, warp.registers(), lanes,
                     recent->expected.shape.spread);
    } else {
      access_.run_anew(warp, lanes, nullptr, load);
    }
  }

  const LaneTransfers::CountedLoads* counted_loads_ = nullptr;  // null if none suits this load
  RegisterOffset result_ = 0;
  OperandAccess access_;
  RegisterTransfer transfer_;
};

}  // namespace

OwnedOperation decode_load(const PtxInstruction& instruction, FrameLayout& layout) {
  const RegisterTransfer transfer(instruction.operands.at(0), instruction.types().at(0),
                                  AccessKind::read, layout);
  const PtxOperand& address = instruction.operands.at(1);
  if (OwnedOperation load = load_from_parameter(address, transfer, layout)) return load;
  return make_operation(
      LoadOperation{transfer, access_of(instruction, address, transfer, AccessKind::read, layout)});
}

OwnedOperation decode_store(const PtxInstruction& instruction, FrameLayout& layout) {
  if (instruction.has("async") || instruction.has("bulk")) return nullptr;
  const RegisterTransfer transfer(instruction.operands.at(1), instruction.types().at(0),
                                  AccessKind::write, layout);
  const PtxOperand& address = instruction.operands.at(0);
  if (const auto offsets = parameter_offsets(address, transfer, layout)) {
    return make_operation([transfer, offsets = *offsets](RunningWarp& warp, LaneMask lanes) {
      transfer.store(warp.registers(), offsets, warp.registers(), lanes);
    });
  }
  const OperandAccess access = access_of(instruction, address, transfer, AccessKind::write, layout);
  return make_operation([transfer, access](RunningWarp& warp, LaneMask lanes) {
    warp.block().note_change();
    RegisterTransfer::Packed room;
    const bool is_observed = !warp.block().observers().accesses.empty();
    access.run(warp, lanes, is_observed ? transfer.values(warp.registers(), lanes, room) : nullptr,
               [&](std::byte* memory, const Lanes<std::uint32_t>& offsets, LaneMask valid) {
                 transfer.store(memory, offsets, warp.registers(), valid);
               });
  });
}

OwnedOperation decode_space_test(const PtxInstruction& instruction, FrameLayout& layout) {
  const PredicateOperand result = layout.predicate(instruction.operands.at(0));
  const ScalarOperand source = layout.scalar_source(instruction.operands.at(1), PtxType::u64);
  return make_operation([=, space = instruction.space()](RunningWarp& warp, LaneMask lanes) {
    LaneMask matches = 0;
    for_each_lane(lanes, [&](int lane) {
      const DeviceAddress address = source.read(warp.registers(), lane);
      StateSpace found = window_of(address);
      if (found == StateSpace::global) {
        const Allocation* const allocation = region_near(warp, address).allocation;
        if (allocation != nullptr && allocation->kind == MemoryKind::constant) {
          found = StateSpace::constant;
        }
      }
      // The window of the kernel's parameters lies within the global one.
      if (found == space || (found == StateSpace::param && space == StateSpace::global)) {
        matches |= LaneMask{1} << lane;
      }
    });
    result.write(warp.registers(), lanes, matches);
  });
}

}  // namespace warpscope
