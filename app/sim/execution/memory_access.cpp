#include "sim/execution/memory_access.h"

namespace warpscope {
namespace {

std::optional<FaultKind> fault_of(const RunningWarp& warp, const AccessForm& form,
                                  const MemoryRegion& region, DeviceAddress address) {
  if (!may_use(warp, region, form.kinds)) {
    const bool is_read_only =
        may_use(warp, region, kinds_of(MemoryKind::constant, MemoryKind::parameter));
    return is_read_only && form.kind != AccessKind::read ? FaultKind::write_to_constant
                                                         : FaultKind::bad_address;
  }
  const std::uint64_t offset = address - region.allocation->address;
  if (offset >= region.allocation->bytes) return FaultKind::bad_address;
  // A host's processor takes any alignment.
  if (address % form.bytes != 0 && warp.launch().host == nullptr) return FaultKind::misaligned;
  if (form.bytes > region.allocation->bytes - offset) return FaultKind::bad_address;
  return std::nullopt;
}

}  // namespace

MemoryKinds kinds_in(StateSpace space, AccessKind kind) {
  using enum MemoryKind;
  const MemoryKinds global =
      kinds_of(device, variable, constant, device_heap, managed, pinned, host);
  MemoryKinds kinds = global | kinds_of(shared, local, parameter);
  if (space == StateSpace::global) kinds = global;
  if (space == StateSpace::shared) kinds = kinds_of(shared);
  if (space == StateSpace::local) kinds = kinds_of(local);
  if (space == StateSpace::constant) kinds = kinds_of(constant, host);
  if (space == StateSpace::param) kinds = kinds_of(parameter, local);
  if (kind != AccessKind::read) kinds &= static_cast<MemoryKinds>(~kinds_of(constant, parameter));
  return kinds;
}

MemoryRegion find_region(RunningWarp& warp, DeviceAddress address) {
  const LaunchContext& launch = warp.launch();
  if (window_of(address) == StateSpace::local) {
    LocalArray* const array = warp.frame().nearest_local(address);
    if (array == nullptr) return {};
    return {&array->allocation, array->storage.data(), array->lane_stride};
  }
  if (window_of(address) == StateSpace::param) {
    const std::uint64_t index = parameter_slots.slot_of(address);
    if (index >= launch.parameters.size()) return {};
    // No access may write to a parameter.
    return {&launch.parameters[index],
            const_cast<std::byte*>(launch.launch.arguments[index].data())};
  }
  const Allocation* const allocation = launch.gpu.memory.nearest(address);
  warp.block().recent_allocation(warp.instruction()) = allocation;
  return {allocation, allocation != nullptr ? allocation->data : nullptr};
}

std::span<std::byte> readable_bytes_from(RunningWarp& warp, DeviceAddress address, int lane) {
  const MemoryRegion region = region_near(warp, address);
  if (fault_of(warp, {.bytes = 1}, region, address)) return {};
  return std::span(region.data + std::size_t{region.lane_stride} * lane, region.allocation->bytes)
      .subspan(address - region.allocation->address);
}

MemoryAccess event_of(const RunningWarp& warp, const AccessForm& form, const ValidAccess& access) {
  const MemoryRegion& region = access.region;
  return {.at = warp.at(access.shape.lanes),
          .allocation = region.allocation,
          .offsets = &access.offsets,
          .bytes = form.bytes,
          .kind = form.kind,
          .order = form.order,
          .scope = form.scope,
          .continues_request = access.continues_request,
          .is_texture = form.is_texture,
          .memory = region.allocation->kind == MemoryKind::local ? nullptr : region.data,
          .values = access.values,
          .shape = &access.shape,
          .may_be_split = access.may_be_split};
}

std::unique_lock<SpinLock> begin_ordered_access(RunningWarp& warp, AccessKind kind,
                                                const Allocation& allocation, LaneMask lanes) {
  warp.note_synchronisation(lanes);
  if (allocation.data == nullptr) return {};  // no other block can reach it
  if (kind != AccessKind::write) warp.block().note_global_poll();
  return std::unique_lock(warp.launch().gpu.lock_of(allocation));
}

LaneMask access_addresses(RunningWarp& warp, const AccessForm& form,
                          const Lanes<DeviceAddress>& addresses, LaneMask lanes,
                          const std::byte* values, const ApplyAccess& apply) {
  std::array<MemoryRegion, warp_size> regions;
  std::array<std::optional<FaultKind>, warp_size> faults;
  Lanes<std::uint32_t> offsets{};
  for_each_lane(lanes, [&](int lane) {
    const MemoryRegion& region = regions[lane] = region_near(warp, addresses[lane]);
    faults[lane] = fault_of(warp, form, region, addresses[lane]);
    if (faults[lane]) return;
    offsets[lane] = static_cast<std::uint32_t>(addresses[lane] - region.allocation->address);
  });

  LaneMask valid = 0;
  while (lanes != 0) {
    const int first = std::countr_zero(lanes);
    LaneMask alike = 0;
    for_each_lane(lanes, [&](int lane) {
      if (regions[lane].allocation == regions[first].allocation && faults[lane] == faults[first]) {
        alike |= LaneMask{1} << lane;
      }
    });
    lanes &= ~alike;
    if (faults[first]) {
      warp.fail({.kind = *faults[first],
                 .at = warp.at(alike),
                 .addresses = &addresses,
                 .nearest = regions[first].allocation,
                 .space = form.space,
                 .access = form.kind,
                 .bytes = form.bytes});
    } else {
      Lanes<std::uint32_t> own_offsets = offsets;
      const AccessShape& shape = warp.block().shapes().find(offsets, alike, form.bytes);
      perform_access(warp, form, {regions[first], own_offsets, shape, values, valid != 0, true},
                     apply);
      valid |= alike;
    }
  }
  return valid;
}

const AccessShape* OperandAccess::find_shape(RunningWarp& warp, const MemoryRegion& region,
                                             DeviceAddress first, LaneMask lanes,
                                             Lanes<std::uint32_t>& offsets) const {
  if (!may_use(warp, region, form_.kinds)) return nullptr;
  const Allocation& allocation = *region.allocation;
  if (allocation.bytes < form_.bytes || ((allocation.address | first) & (form_.bytes - 1)) != 0) {
    return nullptr;
  }
  const auto last = static_cast<std::uint32_t>(allocation.bytes - form_.bytes);
  const DeviceAddress origin =
      allocation.address - address_.offset - (address_.is_shared ? shared_window : 0);
  if (lanes == 1) {
    if (first - allocation.address > last) return nullptr;
    offsets[0] = static_cast<std::uint32_t>(first - allocation.address);
  } else if (!find_offsets_(warp.registers() + address_.base.offset, origin, {last, form_.bytes},
                            lanes, offsets)) {
    return nullptr;
  }

  const AccessShape& shape = warp.block().shapes().find(offsets, lanes, form_.bytes);
  // A local array lasts only as long as its call, and observers are not told of parameters.
  if (allocation.kind == MemoryKind::local || allocation.kind == MemoryKind::parameter)
    return &shape;
  warp.block().recent_accesses().replace(this, address_.number,
                                         event_of(warp, form_, {region, offsets, shape, nullptr}),
                                         region.data, origin, warp.block().observers().accesses);
  return &shape;
}

Lanes<DeviceAddress> OperandAccess::addresses(const RunningWarp& warp, LaneMask lanes) const {
  Lanes<DeviceAddress> addresses{};
  for_each_lane(lanes,
                [&](int lane) { addresses[lane] = address_.generic(warp.registers(), lane); });
  return addresses;
}

}  // namespace warpscope
