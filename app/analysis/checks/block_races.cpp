#include "analysis/checks/block_races.h"

#include <cstring>

namespace warpscope {
namespace {

// Short blocks go to the grid's check together, so that the cores seldom want its lock.
constexpr std::size_t lines_per_batch = 256;
constexpr std::size_t max_kept_history_bytes = 16 << 20;

}  // namespace

BlockRaces::BlockRaces(const Launch& launch, GridRaces& grid, EvidenceLog& log)
    : grid_(grid),
      log_(log),
      is_only_block_(launch.grid.count() == 1),
      order_(static_cast<int>(launch.block.count())),
      flags_(order_, grid.flags(), [this] { meet_other_blocks(); }) {}

void BlockRaces::begin_block(std::uint64_t number) {
  if (number != finished_->end_block()) hand_in_blocks();
  order_.begin_block(number);
  flags_.begin_block();
  block_ = {number, &order_, &flags_, &log_};
  has_met_other_blocks_ = false;
}

void BlockRaces::end_block(bool is_next_block_coming) {
  shared_.clear();
  deferred_.clear();
  if (is_only_block_ || has_met_other_blocks_) global_.clear();
  finished_->add(block_.number, global_);
  global_.clear();
  if (global_.bytes() > max_kept_history_bytes) {
    global_ = AccessHistory(AccessHistory::Reach::within_block);
  }
  if (!is_next_block_coming || finished_->line_count() >= lines_per_batch) hand_in_blocks();
}

void BlockRaces::hand_in_blocks() {
  if (!finished_->empty()) grid_.add_finished_blocks(finished_);
}

void BlockRaces::on_access(const MemoryAccess& access, const AccessSite& site,
                           AccessPattern& pattern) {
  const bool is_shared = access.allocation->kind == MemoryKind::shared;
  if (!is_shared || order_.is_irregular() || !deferred_.defer(access, site)) {
    if (is_shared) check_deferred();
    check(*access.allocation, site, access.at.warp, pattern,
          site.access_class.is_exclusive() ? &access : nullptr);
  }
  on_harmless_access(access, pattern);
}

void BlockRaces::on_harmless_access(const MemoryAccess& access, const AccessPattern& pattern) {
  if (access.order == MemoryOrder::weak) return;
  if (access.order == MemoryOrder::release || access.order == MemoryOrder::acq_rel) {
    check_deferred();
  }
  flags_.on_access(access, pattern);
}

void BlockRaces::check(const Allocation& allocation, const AccessSite& site, int warp,
                       AccessPattern& pattern, const MemoryAccess* store) {
  const bool is_shared = allocation.kind == MemoryKind::shared;
  AccessHistory& history = is_shared ? shared_ : global_;
  const bool goes_to_grid = !is_shared && has_met_other_blocks_ && block_.log == &log_;
  const GridThread first_of_warp =
      static_cast<GridThread>(block_.number) * thread_ids_per_block + GridThread{warp} * warp_size;
  pattern.for_each_line([&](const LineAccess& part) {
    const AccessRecord record = AccessRecord::of(part, site, first_of_warp, order_.now());
    if (store != nullptr) {
      gather_values(*store, part);
      if (part.sharers != 1) report_lanes_that_share(*store, part, record);
    }
    history.add(block_, allocation, part.line, record, values_);
    if (goes_to_grid) grid_.add_access(block_, allocation, part.line, record, values_);
  });
}

void BlockRaces::check_deferred() {
  if (deferred_.empty()) return;
  deferred_.replay(
      [&](const Allocation& allocation, const AccessSite& site, int warp, AccessPattern& pattern) {
        check(allocation, site, warp, pattern, nullptr);
      });
}

void BlockRaces::on_barrier(std::span<const WarpAt> arrivals, bool is_whole_block) {
  flags_.finish_read();
  if (!is_whole_block) {
    check_deferred();
    order_.on_partial_barrier(arrivals);
    return;
  }
  order_.on_whole_barrier();
  shared_.clear();
  deferred_.clear();
  if (is_only_block_ || has_met_other_blocks_) global_.clear();
}

void BlockRaces::on_warp_sync(const WarpAt& at) {
  flags_.finish_read();
  check_deferred();
  order_.on_warp_sync(at.warp, at.lanes);
}

void BlockRaces::on_fence(const WarpAt& at, MemoryScope scope) {
  flags_.finish_read();
  check_deferred();
  order_.on_fence(at.warp, at.lanes, scope);
}

void BlockRaces::meet_other_blocks() {
  check_deferred();
  if (has_met_other_blocks_ || is_only_block_) return;
  has_met_other_blocks_ = true;
  hand_in_blocks();
  grid_.add_running_block(block_.number, global_);
}

void BlockRaces::gather_values(const MemoryAccess& access, const LineAccess& part) {
  if (access.values == nullptr) return;
  const std::size_t bytes = access.bytes;
  const std::byte* from = access.values + part.first_lane * bytes;
  std::byte* to = &values_[part.first_byte];
  if (part.spacing == bytes && part.lane_step == 1) {
    std::memcpy(to, from, part.elements * bytes);
    return;
  }
  for (std::size_t element = 0; element < part.elements; ++element)
    std::memcpy(to + element * part.spacing, from + element * part.lane_step * bytes, bytes);
}

// Lanes that write one address in one instruction race with each other.
void BlockRaces::report_lanes_that_share(const MemoryAccess& access, const LineAccess& part,
                                         const AccessRecord& record) const {
  if (record.access_class.is_in_library) return;
  const auto have_same_value = [&](int lane, int other) {
    const std::size_t bytes = access.bytes;
    return access.values != nullptr &&
           std::memcmp(access.values + lane * bytes, access.values + other * bytes, bytes) == 0;
  };
  RaceExample example;
  std::uint64_t count = 0;
  for (std::uint32_t element = 0; element < part.elements; ++element) {
    const std::uint32_t byte = part.first_byte + element * part.spacing;
    const GridThread thread = record.thread_at(byte);
    const int lane = thread_in_block(thread) % warp_size;
    for_each_lane(part.sharers & ~LaneMask{1}, [&](int sharer) {
      const bool is_same_value = have_same_value(lane, lane + sharer);
      if (count++ == 0 || (example.is_same_value && !is_same_value))
        example = {{record.site, thread},
                   {record.site, thread + sharer},
                   part.line * memory_line_bytes + byte,
                   is_same_value};
    });
  }
  if (count > 0) block_.log->add_race(*access.allocation, example, count);
}

}  // namespace warpscope
