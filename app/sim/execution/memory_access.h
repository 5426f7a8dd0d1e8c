// Checks the addresses of a warp's access, tells the observers, and finds the bytes.
#pragma once

#include <functional>
#include <mutex>

#include "sim/code/frame_layout.h"
#include "sim/execution/running_block.h"
#include "sim/transfers/lane_transfers.h"

namespace warpscope {

// A bit for each MemoryKind.
using MemoryKinds = std::uint16_t;

constexpr MemoryKinds kinds_of(std::same_as<MemoryKind> auto... kinds) {
  return static_cast<MemoryKinds>((... | (1U << static_cast<unsigned>(kinds))));
}

constexpr MemoryKinds kinds_for_hosts =
    kinds_of(MemoryKind::host, MemoryKind::pinned, MemoryKind::managed, MemoryKind::local);
constexpr auto kinds_for_kernels = static_cast<MemoryKinds>(~kinds_of(MemoryKind::host));

// The kinds that an access in this state space can use.
MemoryKinds kinds_in(StateSpace space, AccessKind kind);

struct AccessForm {
  StateSpace space = StateSpace::generic;
  std::uint32_t bytes = 0;
  AccessKind kind = AccessKind::read;
  MemoryOrder order = MemoryOrder::weak;
  MemoryScope scope = MemoryScope::gpu;
  bool is_texture = false;
  MemoryKinds kinds = kinds_in(space, kind);
};

// An allocation as one warp sees it.
struct MemoryRegion {
  const Allocation* allocation = nullptr;
  std::byte* data = nullptr;
  std::uint32_t lane_stride = 0;  // for local memory
};

MemoryRegion find_region(RunningWarp& warp, DeviceAddress address);

// What an address was probably computed from. It has no data if there is none, or that was freed.
inline MemoryRegion region_near(RunningWarp& warp, DeviceAddress address) {
  const Allocation* const recent = warp.block().recent_allocation(warp.instruction());
  if (recent != nullptr && address - recent->address < recent->bytes && recent->data != nullptr) {
    return {recent, recent->data};
  }
  if (window_of(address) != StateSpace::shared) return find_region(warp, address);
  const SharedLayout::Array* const array = warp.launch().shared.nearest(address);
  if (array == nullptr) return {};
  return {&array->allocation, warp.block().shared_memory() + array->offset};
}

inline bool may_use(const RunningWarp& warp, const MemoryRegion& region, MemoryKinds kinds) {
  kinds &= warp.launch().host != nullptr ? kinds_for_hosts : kinds_for_kernels;
  return region.data != nullptr && (kinds & kinds_of(region.allocation->kind)) != 0;
}

// The bytes from an address to the end of its allocation, which are none if the lane may not read
// them. The observers are not told.
std::span<std::byte> readable_bytes_from(RunningWarp& warp, DeviceAddress address, int lane);

// Lanes whose accesses to one region are valid.
struct ValidAccess {
  MemoryRegion region;
  Lanes<std::uint32_t>& offsets;
  const AccessShape& shape;
  const std::byte* values;  // as in MemoryAccess
  bool continues_request = false;
  bool may_be_split = false;
};

// For an access that is not weak. The lock makes it indivisible.
std::unique_lock<SpinLock> begin_ordered_access(RunningWarp& warp, AccessKind kind,
                                                const Allocation& allocation, LaneMask lanes);

MemoryAccess event_of(const RunningWarp& warp, const AccessForm& form, const ValidAccess& access);

template <class Apply>
void apply_in_order(RunningWarp& warp, const AccessForm& form, const MemoryRegion& region,
                    const Lanes<std::uint32_t>& offsets, LaneMask lanes, Apply&& apply) {
  std::unique_lock<SpinLock> lock;
  if (form.order != MemoryOrder::weak) [[unlikely]]
    lock = begin_ordered_access(warp, form.kind, *region.allocation, lanes);
  apply(region.data, offsets, lanes);
}

// `apply` takes the region's data, the lanes' offsets into that, and the lanes.
template <class Apply>
void perform_access(RunningWarp& warp, const AccessForm& form, const ValidAccess& access,
                    Apply&& apply) {
  const MemoryRegion& region = access.region;
  if (region.allocation->kind != MemoryKind::parameter) {
    const MemoryAccess event = event_of(warp, form, access);
    for (BlockObserver* observer : warp.block().observers().accesses) observer->on_access(event);
  }
  if (const std::uint32_t stride = region.lane_stride; stride != 0 && access.shape.lanes != 1) {
    for (std::uint32_t lane = 0; lane < warp_size; ++lane) access.offsets[lane] += lane * stride;
  }
  apply_in_order(warp, form, region, access.offsets, access.shape.lanes, apply);
}

using ApplyAccess = std::function<void(std::byte*, const Lanes<std::uint32_t>&, LaneMask)>;

// For any generic addresses. The lanes with a bad one fail. Returns the others.
LaneMask access_addresses(RunningWarp& warp, const AccessForm& form,
                          const Lanes<DeviceAddress>& addresses, LaneMask lanes,
                          const std::byte* values, const ApplyAccess& apply);

// The access that an instruction makes through an operand such as [%rd1+4].
class OperandAccess {
 public:
  OperandAccess(const AccessForm& form, const AddressOperand& address)
      : form_(form),
        address_(address),
        match_shape_(address.base.is_wide ? lane_transfers().match_shape_64
                                          : lane_transfers().match_shape_32),
        find_offsets_(address.base.is_wide ? lane_transfers().find_offsets_64
                                           : lane_transfers().find_offsets_32) {}

  [[nodiscard]] const AccessForm& form() const { return form_; }
  [[nodiscard]] Lanes<DeviceAddress> addresses(const RunningWarp& warp, LaneMask lanes) const;

  template <class Apply>
  void run(RunningWarp& warp, LaneMask lanes, const std::byte* values, Apply apply) const {
    if (const RecentAccess* const recent = repeat(warp, lanes, values)) [[likely]] {
      const MemoryAccess& event = recent->event;
      apply_in_order(warp, form_, {event.allocation, recent->expected.memory}, *event.offsets,
                     lanes, apply);
    } else {
      run_anew(warp, lanes, values, apply);
    }
  }

  [[nodiscard]] const AddressOperand& address() const { return address_; }
  [[nodiscard]] RecentAccess* recent(const RunningWarp& warp, LaneMask lanes) const {
    return warp.block().recent_accesses().find(this, address_.number, lanes);
  }

  // The two halves of run(). This returns null unless the access is valid, and differs from the
  // recent one only by its place in the array. Then it has seen to the observers.
  [[gnu::always_inline]] const RecentAccess* repeat(RunningWarp& warp, LaneMask lanes,
                                                    const std::byte* values) const {
    RecentAccess* const recent = this->recent(warp, lanes);
    RecentAccesses& all = warp.block().recent_accesses();
    if (recent == nullptr || !is_like(*recent, warp.registers(), all.offsets())) return nullptr;
    MemoryAccess& event = recent->event;
    event.at.warp = warp.index();
    event.at.calls = warp.calls();
    event.values = values;
    const RecentAccesses::Observers observers = warp.block().observers().accesses;
    // A host thread has no end at which to report a count.
    if (recent->report == RecentAccess::Report::undecided && warp.launch().host == nullptr) {
      all.decide_report(*recent, observers);
    }
    if (recent->report == RecentAccess::Report::count) {
      recent->expected.count(event.first_offset());
    } else {
      for (BlockObserver* observer : observers) observer->on_access(event);
    }
    return recent;
  }

  template <class Apply>
  [[gnu::noinline]] void run_anew(RunningWarp& warp, LaneMask lanes, const std::byte* values,
                                  Apply apply) const {
    const DeviceAddress first = address_.generic(warp.registers(), std::countr_zero(lanes));
    const MemoryRegion region = region_near(warp, first);
    Lanes<std::uint32_t> offsets;
    if (const AccessShape* const shape = find_shape(warp, region, first, lanes, offsets)) {
      perform_access(warp, form_, {region, offsets, *shape, values}, apply);
    } else {
      access_addresses(warp, form_, addresses(warp, lanes), lanes, values, apply);
    }
  }

 private:
  [[gnu::always_inline]] bool is_like(const RecentAccess& recent, std::byte* registers,
                                      Lanes<std::uint32_t>& offsets) const {
    const Allocation& allocation = *recent.event.allocation;
    if (allocation.is_freed) return false;
    if (recent.expected.shape.lanes != 1) {
      return match_shape_(registers + address_.base.offset, recent.expected, offsets);
    }
    // Host code has one lane, for which vector instructions are slower.
    const std::uint64_t offset = address_.generic(registers, 0) - allocation.address;
    offsets[0] = static_cast<std::uint32_t>(offset);
    return offset <= recent.expected.room && (offset & (form_.bytes - 1)) == 0;
  }

  // Returns null unless every lane's access lies within the region, and is aligned.
  const AccessShape* find_shape(RunningWarp& warp, const MemoryRegion& region, DeviceAddress first,
                                LaneMask lanes, Lanes<std::uint32_t>& offsets) const;

  AccessForm form_;
  AddressOperand address_;
  LaneTransfers::MatchShape match_shape_;
  LaneTransfers::FindOffsets find_offsets_;
};

}  // namespace warpscope
