#include "sim/execution/running_block.h"

#include <utility>

namespace warpscope {
namespace {

constexpr std::uint64_t instructions_per_call = 1 << 12;
constexpr std::uint64_t instructions_per_polling_slice = 1 << 18;
// Most kernels have some rounds in which they only read and compute.
constexpr std::uint64_t quiet_rounds_of_ordinary_work = 8;

}  // namespace

BlockObservers::BlockObservers(std::span<Observer* const> observers) {
  for (Observer* const observer : observers) {
    all.push_back(owned.emplace_back(observer->observe_blocks()).get());
    events_.push_back(observer->events());
  }
  is_ignoring_.resize(all.size());
  fill_lists();
}

void BlockObservers::begin_block(std::uint64_t number) {
  bool has_changed = false;
  for (std::size_t index = 0; index < all.size(); ++index) {
    all[index]->begin_block(number);
    const char ignores = all[index]->ignores_block() ? 1 : 0;
    has_changed |= std::exchange(is_ignoring_[index], ignores) != ignores;
  }
  if (has_changed) fill_lists();
}

void BlockObservers::fill_lists() {
  for (auto* const list : {&instructions, &branches, &accesses, &synchronisation, &steps})
    list->clear();
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (is_ignoring_[index] != 0) continue;
    BlockObserver* const made = all[index];
    const ObservedEvents events = events_[index];
    if (events.instructions) instructions.push_back(made);
    if (events.branches) branches.push_back(made);
    if (events.accesses) accesses.push_back(made);
    if (events.synchronisation) synchronisation.push_back(made);
    if (events.steps) steps.push_back(made);
  }
}

void RunningBlock::begin_launch(const LaunchContext& launch, const BlockObservers& observers) {
  launch_ = &launch;
  observers_ = &observers;
  recent_accesses_.begin_launch();
  if (std::exchange(kernel_, launch.kernel) != launch.kernel) known_past_.clear();
  if (size_ == launch.launch.block) return;
  size_ = launch.launch.block;
  thread_indices_.resize((size_.count() + warp_size - 1) / warp_size);
  for (std::size_t thread = 0; thread < thread_indices_.size() * warp_size; ++thread) {
    const Dim3 index = size_.index_of(thread);
    auto& [x, y, z] = thread_indices_[thread / warp_size];
    x[thread % warp_size] = index.x;
    y[thread % warp_size] = index.y;
    z[thread % warp_size] = index.z;
  }
  while (warps_.size() < thread_indices_.size()) {
    warps_.emplace_back(*this, static_cast<int>(warps_.size()));
  }
}

void RunningBlock::begin_block(std::uint64_t number) {
  number_ = number;
  index_ = launch_->launch.grid.index_of(number);
  instructions_run_ = 0;
  clock_ = SimulatedClock(launch_->first_cycle);
  output_ = {};
  shared_memory_.assign(launch_->shared.storage_bytes(), AddressSpace::fresh_byte);
  barriers_.reset();
  // A host thread's frames serve for all its calls.
  if (launch_->host == nullptr) frames_.begin_block();
  round_ = {.changes_before = changes_};
  quiet_.count = quiet_.warps_that_ran = 0;
  has_polled_global_memory_ = is_polling_global_memory_ = false;
  end_of_polling_slice_ = instructions_per_polling_slice;

  std::uint64_t threads = size_.count();
  for (RunningWarp& warp : warps()) {
    warp.start(*launch_, threads >= warp_size ? all_lanes : (LaneMask{1} << threads) - 1);
    threads -= warp_size;
  }
  live_warps_ = static_cast<int>(warps().size());
}

BlockStatus RunningBlock::run() {
  const std::uint64_t end = instructions_run_ + instructions_per_call;
  while (live_warps_ > 0) {
    if (round_.next_warp == warps().size()) {
      const bool is_stuck = is_stuck_after_round();
      round_ = {.changes_before = changes_};
      if (is_stuck) {
        quiet_.count = quiet_.warps_that_ran = 0;
        return BlockStatus::stuck;
      }
    }
    if (instructions_run_ >= end) {
      if (instructions_run_ < end_of_polling_slice_) return BlockStatus::running;
      end_of_polling_slice_ = instructions_run_ + instructions_per_polling_slice;
      return std::exchange(is_polling_global_memory_, false) ? BlockStatus::polling
                                                             : BlockStatus::running;
    }
    if (RunningWarp& warp = warps_[round_.next_warp++]; warp.can_run()) give_turn(warp);
  }
  return BlockStatus::finished;
}

void RunningBlock::give_turn(RunningWarp& warp) {
  has_polled_global_memory_ = false;
  const WarpTurn turn = warp.take_turn();
  round_.has_run = true;
  quiet_.warps_that_ran |= 1U << warp.index();
  if (turn.has_yielded) round_.has_yielded = true;
  if (turn.has_yielded && !turn.has_waited) round_.has_only_waited = false;
  if (has_polled_global_memory_ && warp.live() != 0) is_polling_global_memory_ = true;
  if (warp.live() != 0) return;
  --live_warps_;
  note_change();
  barriers_.open_complete_barriers();
}

// A block that comes back to an earlier state, with no change to memory since, would do so for
// ever.
bool RunningBlock::is_stuck_after_round() {
  if (!round_.has_run) return true;
  if (changes_ != round_.changes_before) {
    quiet_.count = quiet_.warps_that_ran = 0;
    return false;
  }
  if (quiet_.count++ == 0) quiet_.samples = quiet_.next_sample = 0;

  const bool is_waiting = round_.has_yielded && round_.has_only_waited;
  if (!is_waiting && quiet_.count < std::max(quiet_.next_sample, quiet_rounds_of_ordinary_work)) {
    return false;
  }
  // A long loop that makes progress pays for few samples.
  quiet_.next_sample = quiet_.count + quiet_.count / 4;

  // A warp that has not run since the first sample needs no hash.
  std::uint64_t hash = quiet_.warps_that_ran;
  for (const RunningWarp& warp : warps()) {
    if ((quiet_.warps_that_ran >> warp.index() & 1) == 0) continue;
    const std::optional<std::uint64_t> state = warp.state_hash();
    if (!state) return false;
    hash = hash * 0x100000001B3 + *state;
  }
  const auto earlier =
      std::span(quiet_.hashes).first(std::min(quiet_.samples, quiet_.hashes.size()));
  if (std::ranges::find(earlier, hash) != earlier.end()) return true;
  quiet_.hashes[quiet_.samples++ % quiet_.hashes.size()] = hash;
  return false;
}

bool RunningBlock::release_joins() {
  bool has_released = false;
  for (RunningWarp& warp : warps()) {
    if (warp.can_run() && warp.release_join()) has_released = true;
  }
  return has_released;
}

void RunningBlock::report_stop(FaultKind kind) {
  note_failure(kind);
  for (RunningWarp& warp : warps()) {
    if (warp.live() != 0 || (live_warps_ == 0 && warp.index() == 0)) warp.report_stop(kind);
  }
}

bool RunningBlock::is_past(RunIndex barrier, RunIndex later) {
  const auto [known, is_new] = known_past_.try_emplace({barrier, later}, false);
  if (is_new && kernel_ != nullptr) known->second = kernel_->graph.is_past(barrier, later);
  return known->second;
}

}  // namespace warpscope
