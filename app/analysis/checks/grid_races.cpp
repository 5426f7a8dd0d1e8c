#include "analysis/checks/grid_races.h"

#include <chrono>

namespace warpscope {
namespace {

// A shard waits until the batches that are ready have this many lines, so that it is worth a lock.
constexpr std::size_t lines_worth_comparing = 2048;
// A core whose blocks are this far ahead waits for the others, which holds the queue near 16 MiB.
constexpr std::size_t max_queued_lines = 1 << 16;
// The block that it waits for may be waiting for a later one, so after this long it loses its turn.
constexpr std::chrono::seconds max_wait_for_block{2};
constexpr std::size_t max_spare_batches = 64;
constexpr std::size_t max_spare_batch_lines = 1024;
constexpr std::size_t max_spare_history_bytes = 64 << 20;

}  // namespace

GridRaces::GridRaces(std::unique_ptr<GridRaceMemory>& spare_memory)
    : spare_memory_(spare_memory),
      memory_(spare_memory ? std::move(spare_memory) : std::make_unique<GridRaceMemory>()) {}

void GridRaces::add_finished_blocks(std::unique_ptr<FinishedBlocks>& batch) {
  const std::uint64_t first_block = batch->first_block();
  const std::size_t lines = batch->line_count();
  std::unique_lock lock(mutex_);
  EarlyBlocks& added = early_[first_block] = {batch->end_block()};
  if (lines == 0) {
    batch->clear();
  } else if (auto& spares = memory_->spare_batches; spares.empty()) {
    added.batch = std::exchange(batch, std::make_unique<FinishedBlocks>());
  } else {
    added.batch = std::exchange(batch, std::move(spares.back()));
    spares.pop_back();
  }
  early_lines_ += lines;
  put_in_order();
  compare_ready_lines(lock);
  if (lines > 0) wait_for_room(first_block, lock);
}

void GridRaces::put_in_order() {
  if (early_.empty() || early_.begin()->first > next_block_) return;
  while (!early_.empty() && early_.begin()->first <= next_block_) {
    EarlyBlocks blocks = std::move(early_.extract(early_.begin()).mapped());
    next_block_ = std::max(next_block_, blocks.end_block);
    if (blocks.batch == nullptr) continue;
    early_lines_ -= blocks.batch->line_count();
    ready_end_ = {ready_end_.batches + 1, ready_end_.lines + blocks.batch->line_count()};
    ready_.push_back(std::move(blocks.batch));
  }
  has_changed_.notify_all();
}

bool GridRaces::is_due(const ShardProgress& shard) const {
  const std::size_t lines = ready_end_.lines - shard.compared.lines;
  return !shard.is_busy && lines >= (compares_at_once_ ? 1 : lines_worth_comparing);
}

// One round, so that this core gets back to its blocks, which others may be waiting for.
void GridRaces::compare_ready_lines(std::unique_lock<std::mutex>& lock) {
  for (std::size_t index = 0; index < shard_count; ++index) {
    if (is_due(progress_[index])) compare_in_shard(index, lock);
  }
}

void GridRaces::compare_in_shard(std::size_t index, std::unique_lock<std::mutex>& lock) {
  ShardProgress& progress = progress_[index];
  progress.is_busy = true;
  const Position end = ready_end_;
  std::vector<const FinishedBlocks*> batches;
  batches.reserve(end.batches - progress.compared.batches);
  for (std::size_t at = progress.compared.batches; at < end.batches; ++at) {
    batches.push_back(ready_[at - ready_begin_.batches].get());
  }
  lock.unlock();
  {
    GridRaceMemory::Shard& shard = memory_->shards[index];
    const std::scoped_lock shard_lock(shard.mutex);
    for (const FinishedBlocks* const batch : batches) {
      batch->for_each_line(
          index, [&](std::uint64_t, const LineHistory& line) { shard.history.prefetch(line); });
      batch->for_each_line(index, [&](std::uint64_t block, const LineHistory& line) {
        shard.history.add_line({.number = block, .log = &shard.log}, line, true);
      });
    }
  }
  lock.lock();
  progress = {end};
  drop_compared_batches();
  has_changed_.notify_all();
}

void GridRaces::drop_compared_batches() {
  std::size_t compared = ready_end_.batches;
  for (const ShardProgress& shard : progress_)
    compared = std::min(compared, shard.compared.batches);
  for (; ready_begin_.batches < compared; ready_.pop_front()) {
    const std::size_t lines = ready_.front()->line_count();
    ready_begin_ = {ready_begin_.batches + 1, ready_begin_.lines + lines};
    if (lines <= max_spare_batch_lines && memory_->spare_batches.size() < max_spare_batches) {
      memory_->spare_batches.emplace_back(std::move(ready_.front()))->clear();
    }
  }
}

// A core whose own blocks are in order never waits for early ones, which may be waiting for it.
void GridRaces::wait_for_room(std::uint64_t own_block, std::unique_lock<std::mutex>& lock) {
  const auto has_room = [&] {
    const std::size_t ready_lines = ready_end_.lines - ready_begin_.lines;
    return ready_lines + (own_block < next_block_ ? 0 : early_lines_) <= max_queued_lines;
  };
  while (!has_room()) {
    const std::size_t before = ready_end_.batches;
    if (std::ranges::none_of(progress_,
                             [&](const ShardProgress& shard) { return is_due(shard); }) &&
        has_changed_.wait_for(lock, max_wait_for_block) == std::cv_status::timeout &&
        ready_end_.batches == before && !early_.empty()) {
      next_block_ = early_.begin()->first;
      put_in_order();
    }
    compare_ready_lines(lock);
  }
}

void GridRaces::add_running_block(std::uint64_t block, AccessHistory& history) {
  std::call_once(first_meeting_, [&] {
    std::unique_lock lock(mutex_);
    compares_at_once_ = true;
    compare_ready_lines(lock);
    lock.unlock();
    for (GridRaceMemory::Shard& shard : memory_->shards) {
      const std::scoped_lock shard_lock(shard.mutex);
      shard.history.expect_unfinished_blocks();
    }
  });
  history.for_each_line([&](const LineHistory& line) {
    GridRaceMemory::Shard& shard = memory_->shards[shard_of(*line.allocation, line.number)];
    const std::scoped_lock lock(shard.mutex);
    shard.history.add_line({.number = block, .log = &shard.log}, line, false);
  });
}

void GridRaces::add_access(CheckedBlock block, const Allocation& allocation, LineNumber line,
                           const AccessRecord& access, const LineValues& values) {
  GridRaceMemory::Shard& shard = memory_->shards[shard_of(allocation, line)];
  const std::scoped_lock lock(shard.mutex);
  block.log = &shard.log;
  shard.history.add(block, allocation, line, access, values);
}

EvidenceLog GridRaces::finish() {
  std::unique_lock lock(mutex_);
  // A launch that failed may have left some blocks out.
  if (!early_.empty()) next_block_ = early_.rbegin()->first;
  put_in_order();
  compares_at_once_ = true;
  compare_ready_lines(lock);

  EvidenceLog log;
  std::size_t bytes = 0;
  for (GridRaceMemory::Shard& shard : memory_->shards) {
    log.add(std::exchange(shard.log, {}));
    shard.history.clear();
    bytes += shard.history.bytes();
  }
  if (bytes <= max_spare_history_bytes) spare_memory_ = std::move(memory_);
  return log;
}

}  // namespace warpscope
