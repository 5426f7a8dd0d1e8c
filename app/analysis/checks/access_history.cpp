#include "analysis/checks/access_history.h"

#include <cstring>

namespace warpscope {
namespace {

// A line with this many records keeps two readers for each byte, however irregular the order is.
constexpr std::size_t max_records_with_every_reader = 32;
// Scattered accesses do not merge. Once a history has 24 MiB of records, it stops adding to lines
// that have four, which holds it below four times the memory that it describes.
constexpr std::size_t max_unlimited_records = std::size_t{1} << 19;
constexpr std::size_t max_records_per_line = 4;

std::uint32_t common_element_bytes(const AccessRecord& one, const AccessRecord& other) {
  return std::bit_floor(std::min(one.site->bytes, other.site->bytes));
}

bool is_ordered(const CheckedBlock& block, GridThread earlier, BlockTime time, GridThread later) {
  return block.order == nullptr
             ? block_of(earlier) == block.number
             : block.order->happens_before(earlier, time, thread_in_block(later));
}

// Says for all the overlapping bytes at once whether `earlier` happens before `access`, if it can.
std::optional<bool> is_ordered_throughout(const CheckedBlock& block, const AccessRecord& earlier,
                                          const AccessRecord& access, ByteMask overlap) {
  const bool is_parallel = earlier.is_parallel_to(access);
  const bool are_single = (earlier.sharers | access.sharers) == 1;
  if (is_parallel && are_single && earlier.origin == access.origin) return true;

  const auto [low, high] = std::ranges::minmax(
      {earlier.thread_at(first_byte_of(overlap)), earlier.thread_at(last_byte_of(overlap))});
  if (block.number < block_of(low) || block.number > block_of(high))
    return block.order == nullptr ? std::optional(false) : std::nullopt;
  if (block_of(low) != block_of(high)) return std::nullopt;
  if (block.order == nullptr || earlier.time < block.order->last_barrier()) return true;

  const int warp = thread_in_block(access.thread_at(first_byte_of(overlap))) / warp_size;
  const int low_warp = thread_in_block(low) / warp_size;
  const int high_warp = thread_in_block(high) / warp_size;
  if (low_warp == warp && high_warp == warp && earlier.time < block.order->last_warp_sync(warp))
    return true;
  if (block.order->is_irregular() && earlier.time != block.order->now()) return std::nullopt;
  if (warp < low_warp || warp > high_warp) return false;
  if (is_parallel && are_single && low_warp == high_warp) return false;
  return std::nullopt;
}

// The bytes where whatever races with `earlier` also races with `access`.
ByteMask superseded_bytes(const CheckedBlock& block, const AccessRecord& earlier,
                          const AccessRecord& access, ByteMask overlap) {
  if (earlier.origin == access.origin && earlier.is_parallel_to(access) &&
      (earlier.sharers & ~access.sharers) == 0)
    return overlap;
  if (const std::optional<bool> ordered = is_ordered_throughout(block, earlier, access, overlap))
    return *ordered ? overlap : 0;

  const std::uint32_t element_bytes = common_element_bytes(earlier, access);
  ByteMask superseded = 0;
  for_each_element(overlap, element_bytes, [&](std::uint32_t byte) {
    const GridThread first = earlier.thread_at(byte);
    const GridThread later = access.thread_at(byte);
    for (LaneMask sharers = earlier.sharers; sharers != 0; sharers &= sharers - 1) {
      const GridThread thread = first + std::countr_zero(sharers);
      const GridThread distance = thread - later;
      const bool is_again =
          distance >= 0 && distance < warp_size && (access.sharers >> distance & 1) != 0;
      if (!is_again && !is_ordered(block, thread, earlier.time, later)) return;
    }
    superseded |= byte_range(byte, element_bytes);
  });
  return superseded & overlap;
}

// Counts, up to two, the threads and the groups of threads that are on record for each byte. A
// group is a warp within a block, and a block within a grid.
class ReaderTally {
 public:
  ReaderTally(GridThread group_size, GridThread own_thread)
      : group_bits_(std::countr_zero(static_cast<std::uint64_t>(group_size))),
        own_group_(own_thread >> group_bits_) {}

  void add(const AccessRecord& record, ByteMask bytes) {
    any |= bytes;
    const std::uint32_t first = first_byte_of(bytes);
    const GridThread group = record.thread_at(first) >> group_bits_;
    if (group != record.thread_at(last_byte_of(bytes)) >> group_bits_)
      bytes &= byte_range(0, record.site->bytes) << first;
    if (group == own_group_) {
      two_own_threads |= record.sharers != 1 ? bytes : bytes & own_;
      own_ |= bytes;
      two_groups |= bytes & (first_other_ | further_others_);
      return;
    }
    if (first_other_ == 0) first_other_group_ = group;
    const bool is_first = group == first_other_group_;
    // Two records of one further group count as two groups. That is rare, and can only hide a race.
    two_groups |= bytes & (own_ | further_others_ | (is_first ? 0 : first_other_));
    (is_first ? first_other_ : further_others_) |= bytes;
  }

  ByteMask any = 0;
  ByteMask two_own_threads = 0;
  ByteMask two_groups = 0;

 private:
  int group_bits_;
  GridThread own_group_;
  GridThread first_other_group_ = 0;
  ByteMask own_ = 0;
  ByteMask first_other_ = 0;
  ByteMask further_others_ = 0;
};

}  // namespace

AccessHistory::AccessHistory(Reach reach, std::size_t parts)
    : is_between_blocks_(reach == Reach::between_blocks),
      max_unlimited_records_(max_unlimited_records / parts) {}

void AccessHistory::add_line(const CheckedBlock& block, const LineHistory& added,
                             bool has_block_finished) {
  Line& line = lines_.at(added.allocation, added.number);
  if (has_block_finished && line.records.size == 0 && added.records.size() <= 2) {
    record_count_ += added.records.size();
    line.has_writes = added.has_writes;
    for (const AccessRecord& access : added.records) memory_.append(line.records, access);
    if (added.values != nullptr) line.values = memory_.copy(*added.values);
    return;
  }
  // The block's own write would hide an earlier one from its reads, so all are checked first.
  if (line.has_writes || added.has_writes)
    for (const AccessRecord& access : added.records)
      report_races(block, {*added.allocation, added.number}, line, access, added.values);
  for (const AccessRecord& access : added.records) {
    if (is_settled(block, line, access)) continue;
    record(block, line, access);
    if (access.access_class.is_exclusive()) store_values(line, access, *added.values);
  }
}

void AccessHistory::report_races(const CheckedBlock& block, LinePlace place, const Line& line,
                                 const AccessRecord& access, const LineValues* values) const {
  const BlockTime barrier = last_barrier(block);
  for (const AccessRecord& earlier : line.records.all()) {
    const ByteMask overlap = earlier.bytes & access.bytes;
    if (overlap != 0 && earlier.time >= barrier &&
        earlier.access_class.conflicts_with(access.access_class, is_between_blocks_) &&
        is_ordered_throughout(block, earlier, access, overlap) != true)
      report_races_with(block, place, earlier, access, {line.values, values});
  }
}

void AccessHistory::report_races_with(
    const CheckedBlock& block, LinePlace place, const AccessRecord& earlier,
    const AccessRecord& access, std::pair<const LineValues*, const LineValues*> values) const {
  const std::uint32_t element_bytes = common_element_bytes(earlier, access);
  const bool are_stores = earlier.access_class.is_exclusive() && access.access_class.is_exclusive();
  const auto first_racing = [&](GridThread first, GridThread later) -> std::optional<GridThread> {
    if (is_between_blocks_ && block_of(first) == block.number) return std::nullopt;
    for (LaneMask sharers = earlier.sharers; sharers != 0; sharers &= sharers - 1) {
      const GridThread thread = first + std::countr_zero(sharers);
      if (!is_ordered(block, thread, earlier.time, later)) return thread;
    }
    return std::nullopt;
  };

  RaceExample example;
  std::uint64_t count = 0;
  for_each_element(earlier.bytes & access.bytes, element_bytes, [&](std::uint32_t byte) {
    const DeviceAddress address = place.number * memory_line_bytes + byte;
    // A write to a flag comes after its fence, so the clock that it passes on does not cover it.
    if (earlier.access_class.strength != AccessStrength::plain && block.flags != nullptr &&
        block.flags->has_acquired_from(address))
      return;
    for_each_lane(access.sharers, [&](int sharer) {
      const GridThread later = access.thread_at(byte) + sharer;
      const std::optional<GridThread> thread = first_racing(earlier.thread_at(byte), later);
      if (!thread) return;
      const bool is_same_value =
          are_stores &&
          std::memcmp(&(*values.first)[byte], &(*values.second)[byte], element_bytes) == 0;
      if (count++ == 0 || (example.is_same_value && !is_same_value))
        example = {{earlier.site, *thread}, {access.site, later}, address, is_same_value};
    });
  });
  if (count != 0) block.log->add_race(place.allocation, example, count);
}

void AccessHistory::record(const CheckedBlock& block, Line& line, AccessRecord access) {
  const BlockTime barrier = last_barrier(block);
  if (line.settled_class != access.access_class || line.settled_since != barrier) {
    line.settled = 0;
    line.settled_class = access.access_class;
    line.settled_since = barrier;
  }
  line.has_writes = line.has_writes || access.access_class.writes;

  const auto overlaps = [&](const AccessRecord& each) { return (each.bytes & access.bytes) != 0; };
  if (std::ranges::any_of(line.records.all(), overlaps))
    access.bytes = make_room(block, line, access);
  if (access.bytes == 0) return;
  for (AccessRecord& earlier : line.records.all() | std::views::reverse)
    if (earlier.absorb(access)) return;
  if (record_count_ >= max_unlimited_records_ && line.records.size >= max_records_per_line) return;
  memory_.append(line.records, access);
  ++record_count_;
}

ByteMask AccessHistory::make_room(const CheckedBlock& block, Line& line,
                                  const AccessRecord& access) {
  const BlockTime barrier = last_barrier(block);
  const bool is_exclusive = access.access_class.is_exclusive();
  ReaderTally readers(is_between_blocks_ ? thread_ids_per_block : warp_size,
                      access.thread_at(first_byte_of(access.bytes)));
  ByteMask conflicting = 0;
  bool has_empty_records = false;
  for (AccessRecord& earlier : line.records.all()) {
    const ByteMask overlap = earlier.bytes & access.bytes;
    if (overlap == 0) continue;
    const bool is_recent = earlier.time >= barrier;
    if (is_recent && earlier.access_class.conflicts_with(access.access_class, is_between_blocks_))
      conflicting |= overlap;
    if (earlier.access_class != access.access_class) continue;
    const ByteMask superseded =
        is_exclusive || !is_recent ? overlap : superseded_bytes(block, earlier, access, overlap);
    if (superseded != overlap) readers.add(earlier, overlap & ~superseded);
    earlier.bytes &= ~superseded;
    has_empty_records = has_empty_records || earlier.bytes == 0;
  }
  if (has_empty_records) {
    const auto removed = std::ranges::remove(line.records.all(), ByteMask{0}, &AccessRecord::bytes);
    line.records.size -= static_cast<std::uint32_t>(removed.size());
    record_count_ -= removed.size();
  }

  if (needs_every_reader(block) && line.records.size < max_records_with_every_reader)
    return access.bytes;
  const ByteMask well_known =
      is_between_blocks_ && !has_unfinished_blocks_ ? readers.any : readers.two_groups;
  line.settled |= well_known & ~conflicting;
  return access.bytes & ~(well_known | readers.two_own_threads);
}

void AccessHistory::store_values(Line& line, const AccessRecord& access, const LineValues& values) {
  if (line.values == nullptr) {
    line.values = memory_.copy(values);
    return;
  }
  for (ByteMask left = access.bytes; left != 0;) {
    const ByteMask lowest_run = left & ~(left + (left & -left));
    const std::uint32_t first = first_byte_of(lowest_run);
    std::memcpy(&(*line.values)[first], &values[first], last_byte_of(lowest_run) + 1 - first);
    left &= ~lowest_run;
  }
}

}  // namespace warpscope
