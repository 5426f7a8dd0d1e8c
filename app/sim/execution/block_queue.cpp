#include "sim/execution/block_queue.h"

#include <utility>

#include "gpu/occupancy.h"

namespace warpscope {
namespace {

constexpr std::uint64_t warps_after_a_failure = 1 << 15;

// PTX does not say how many registers a kernel needs, so they set no limit here.
std::uint64_t resident_blocks(const LaunchContext& context) {
  const Launch& launch = context.launch;
  if (launch.is_cooperative || launch.grid.count() == 1) return launch.grid.count();
  const GpuSpec& gpu = context.gpu.spec;
  const BlockResources block{.threads = static_cast<int>(launch.block.count()),
                             .registers = 16,
                             .shared_bytes = static_cast<int>(context.shared.static_bytes() +
                                                              launch.dynamic_shared_bytes)};
  return std::max(1, gpu.sm_count * occupancy_of(gpu.capability, gpu.sm, block).blocks_per_sm);
}

}  // namespace

BlockQueue::BlockQueue(const LaunchContext& launch, int workers, std::uint64_t first,
                       std::uint64_t end)
    : next_(first),
      blocks_(std::min(launch.launch.grid.count(), end)),
      max_resident_(resident_blocks(launch)),
      max_lead_(std::max(max_resident_, warps_after_a_failure * warp_size /
                                            (launch.launch.block.count() + warp_size - 1))),
      workers_(workers) {}

std::optional<std::uint64_t> BlockQueue::take(int worker, std::uint64_t wanted) {
  Worker& own = workers_[worker];
  if (!has_reserved(worker) && !reserve(own, wanted)) return std::nullopt;
  own.block.store(own.next, std::memory_order_release);
  return own.next++;
}

bool BlockQueue::reserve(Worker& worker, std::uint64_t wanted) {
  return_room(worker);
  const std::uint64_t next = next_;
  if (next >= blocks_ || is_cut_off(next)) return false;
  // Every worker must find room, and all should finish at about the same time.
  const std::uint64_t share = std::min(max_resident_, (blocks_ - next) / 2) / workers_.size();
  std::uint64_t count = std::max<std::uint64_t>(std::min(wanted, share), 1);
  for (std::uint64_t resident = resident_;;) {
    if (resident >= max_resident_) return false;
    count = std::min(count, max_resident_ - resident);
    if (resident_.compare_exchange_weak(resident, resident + count)) break;
  }
  if (worker.block == none) worker.block = next_.load();
  worker.next = std::min(next_.fetch_add(count), blocks_);
  worker.end = std::min(worker.next + count, blocks_);
  worker.room_to_return = count - (worker.end - worker.next);
  return worker.next < worker.end;
}

void BlockQueue::return_room(Worker& worker) {
  if (worker.room_to_return > 0) resident_ -= std::exchange(worker.room_to_return, 0);
}

void BlockQueue::finish(int worker) {
  Worker& own = workers_[worker];
  ++own.room_to_return;
  own.finished.store(own.finished.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
}

void BlockQueue::set_idle(int worker) {
  return_room(workers_[worker]);
  workers_[worker].block = none;
}

bool BlockQueue::may_start(int worker, std::uint64_t block) {
  std::uint64_t& horizon = workers_[worker].horizon;
  if (block < horizon) return true;
  std::uint64_t slowest = block;
  for (const Worker& other : workers_) slowest = std::min(slowest, other.block.load());
  horizon = slowest + max_lead_ + 1;
  return block < horizon;
}

void BlockQueue::note_failure(std::uint64_t block) {
  for (std::uint64_t first = first_failure_;
       block < first && !first_failure_.compare_exchange_weak(first, block);) {
  }
}

bool BlockQueue::is_cut_off(std::uint64_t block) const {
  const std::uint64_t first = first_failure_;
  return block > first && block - first > max_lead_;
}

std::uint64_t BlockQueue::finished() const {
  std::uint64_t sum = 0;
  for (const Worker& worker : workers_) sum += worker.finished.load(std::memory_order_relaxed);
  return sum;
}

}  // namespace warpscope
