#include "sim/execution/recent_accesses.h"

#include <algorithm>
#include <utility>

namespace warpscope {

void RecentAccesses::replace(const OperandAccess* operand, std::uint32_t operand_number,
                             const MemoryAccess& event, std::byte* memory, std::uint64_t origin,
                             Observers observers) {
  const AccessShape& shape = *event.shape;
  const std::int64_t lowest = -std::int64_t{shape.lowest_distance};
  const std::int64_t room = static_cast<std::int64_t>(event.allocation->bytes) - shape.bytes -
                            shape.highest_distance - lowest;
  if (room < 0) return;  // lanes that are over 2 GiB apart

  std::unique_ptr<RecentAccess>& slot = slots_[operand_number % slots_.size()];
  if (slot == nullptr) slot = std::make_unique<RecentAccess>();
  RecentAccess& recent = *slot;
  report_counts(recent, observers);
  recent.operand = operand;
  recent.expected.shape = shape;
  recent.expected.memory = memory;
  recent.expected.origin = origin;
  recent.expected.lowest = lowest;
  recent.expected.room = room;
  recent.event = event;
  recent.event.offsets = &offsets_;
  recent.event.shape = &recent.expected.shape;
}

void RecentAccesses::decide_report(RecentAccess& recent, Observers observers) {
  if (!std::exchange(recent.is_listed, true)) decided_.push_back(&recent);
  // A function's accesses differ in their calls, and a heap array may be freed during the block.
  const bool may_count = recent.event.at.calls.empty() &&
                         recent.event.allocation->kind != MemoryKind::device_heap &&
                         std::ranges::all_of(observers, [&](BlockObserver* observer) {
                           return observer->needs_only_count(recent.event);
                         });
  recent.report = may_count ? RecentAccess::Report::count : RecentAccess::Report::each;
}

void RecentAccesses::report_counts(RecentAccess& recent, Observers observers) {
  recent.report = RecentAccess::Report::undecided;
  ExpectedAddresses& expected = recent.expected;
  for_each_lane(std::exchange(expected.counted_places, 0), [&](int place) {
    const auto first =
        static_cast<std::uint32_t>(expected.lowest + (place - expected.lowest) % counted_alignment);
    for (int lane = 0; lane < warp_size; ++lane) {
      offsets_[lane] = first + expected.shape.distances[lane];
    }
    recent.event.values = nullptr;
    const std::uint64_t count = std::exchange(expected.counts[place], 0);
    for (BlockObserver* observer : observers) observer->on_counted_accesses(recent.event, count);
  });
}

void RecentAccesses::begin_launch() {
  end_block({});  // the last launch may have been stopped
  for (const std::unique_ptr<RecentAccess>& recent : slots_) {
    if (recent != nullptr) recent->operand = nullptr;
  }
}

void RecentAccesses::end_block(Observers observers) {
  for (RecentAccess* const recent : decided_) {
    report_counts(*recent, observers);
    recent->is_listed = false;
  }
  decided_.clear();
}

}  // namespace warpscope
