#include "sim/execution/grid_runner.h"

#include <chrono>
#include <list>
#include <mutex>
#include <utility>

#include "base/stopwatch.h"
#include "sim/execution/block_queue.h"

namespace warpscope {
namespace {

// A smaller launch is over before another thread has woken.
constexpr std::uint64_t instructions_before_using_helpers = 1 << 13;
constexpr std::uint64_t instructions_between_stop_checks = 1 << 12;
// A worker takes this much work at a time, so that short blocks do not all wait for the queue.
constexpr std::uint64_t instructions_per_reservation = 1 << 13;
constexpr double ms_between_progress_reports = 200;
constexpr std::uint64_t max_kept_frame_bytes = 64 << 20;

// Finds out when every worker's blocks are stuck. A worker that is stuck may go on once another has
// made progress, so its word counts only until then.
class DeadlockWatch {
 public:
  explicit DeadlockWatch(int workers) : workers_(workers) {}

  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
  void set_working(int worker) {
    workers_[worker].stuck_in = never;
    workers_[worker].is_working = true;
    ++epoch_;
  }
  void set_waiting(int worker) { workers_[worker].is_working = false; }
  void set_stuck(int worker, std::uint64_t epoch) { workers_[worker].stuck_in = epoch; }
  void set_absent(int worker) {
    ++epoch_;
    set_waiting(worker);
    set_stuck(worker, always);
  }

  [[nodiscard]] bool is_any_working() const {
    return std::ranges::any_of(workers_,
                               [](const Worker& worker) -> bool { return worker.is_working; });
  }
  [[nodiscard]] bool are_all_stuck(std::uint64_t epoch) const {
    const auto is_stuck = [&](const Worker& worker) { return worker.stuck_in >= epoch; };
    return std::ranges::all_of(workers_, is_stuck) && epoch == epoch_;
  }

 private:
  static constexpr std::uint64_t never = 0;
  static constexpr std::uint64_t always = UINT64_MAX;
  struct Worker {
    std::atomic<std::uint64_t> stuck_in = always;
    std::atomic<bool> is_working = false;
  };

  std::vector<Worker> workers_;
  std::atomic<std::uint64_t> epoch_ = 1;
};

// What the workers of one launch share.
struct GridState {
  BlockQueue queue;
  const LaunchContext& launch;
  std::span<Observer* const> observers;
  const SimulationOptions& options;
  DeadlockWatch watch;
  std::atomic<bool> has_ended = false;
  std::atomic<bool> is_deadlocked = false;
  std::atomic<std::uint64_t> instructions = 0;  // counted only if there is a limit

  std::mutex mutex{};  // for the observers and the members below
  std::optional<std::pair<std::uint64_t, FaultKind>> failure{};
  TextBuffer printed{TextBuffer::printf_bytes, TextBuffer::Keep::last};
  TextBuffer assertions{TextBuffer::assertion_bytes, TextBuffer::Keep::first};
  std::exception_ptr exception{};
};

// Runs one block after another. It holds several only while they wait for other blocks.
class GridWorker {
 public:
  // `attend` is called every few thousand instructions, and while the worker waits.
  GridWorker(
      GridState& grid, int index, std::unique_ptr<RunningBlock>& spare,
      std::function<void(std::uint64_t instructions)> attend = [](std::uint64_t) {})
      : grid_(grid), index_(index), spare_(spare), attend_(std::move(attend)) {}

  void run() noexcept {
    try {
      grid_.watch.set_working(index_);
      run_blocks();
      end_waiting_blocks();
    } catch (...) {
      const std::scoped_lock lock(grid_.mutex);
      if (!grid_.exception) grid_.exception = std::current_exception();
      grid_.has_ended = true;
    }
    grid_.queue.set_idle(index_);
    grid_.watch.set_absent(index_);
    unused_.splice(unused_.end(), resident_);
    if (!unused_.empty() && unused_.front().block->frames().bytes() <= max_kept_frame_bytes) {
      spare_ = std::move(unused_.front().block);
    }
    const std::scoped_lock lock(grid_.mutex);
    unused_.clear();
  }

 private:
  struct Place {
    std::unique_ptr<RunningBlock> block;
    BlockObservers observers;
    bool is_stuck = false;
  };
  struct Pass {
    bool has_progressed = false;
    bool has_finished_a_block = false;
    bool is_polling = false;
  };

  void run_blocks() {
    while (!grid_.has_ended && (!resident_.empty() || admit(1))) {
      const std::uint64_t epoch = grid_.watch.epoch();
      const Pass pass = run_resident_blocks();
      if (resident_.empty() && !has_waited_) continue;
      has_waited_ = !resident_.empty();
      if (has_waited_) grid_.queue.set_idle(index_);
      has_ever_waited_ = true;
      // Doubling keeps the cost linear when each block waits for the last one.
      if (pass.is_polling && !pass.has_finished_a_block) admit(resident_.size());
      if (pass.has_progressed) {
        grid_.watch.set_working(index_);
      } else if (!grid_.has_ended) {
        get_unstuck(epoch);
      }
    }
  }

  void get_unstuck(std::uint64_t epoch) {
    DeadlockWatch& watch = grid_.watch;
    watch.set_waiting(index_);
    const bool may_get_help = watch.is_any_working();
    // No other worker can run the blocks that this one has reserved.
    if (!may_get_help || grid_.launch.launch.is_cooperative || grid_.queue.has_reserved(index_)) {
      if (admit(resident_.size()) || (!may_get_help && release_joins())) {
        return watch.set_working(index_);
      }
    }
    if (!may_get_help) watch.set_stuck(index_, epoch);
    if (watch.are_all_stuck(epoch)) grid_.has_ended = grid_.is_deadlocked = true;
    std::this_thread::yield();
    attend_(0);
  }

  bool release_joins() {
    bool has_released = false;
    for (Place& place : resident_) has_released = place.block->release_joins() || has_released;
    return has_released;
  }

  // Blocks that wait for each other would take turns if one worker held several in a row.
  [[nodiscard]] std::uint64_t blocks_to_reserve() const {
    if (has_ever_waited_ || !last_block_instructions_) return 1;
    return instructions_per_reservation / (*last_block_instructions_ + 1);
  }

  bool admit(std::size_t count) {
    const std::size_t before = resident_.size();
    while (resident_.size() < before + count) {
      const std::optional<std::uint64_t> number = grid_.queue.take(index_, blocks_to_reserve());
      if (!number) break;
      while (!grid_.queue.may_start(index_, *number) && !grid_.has_ended) {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
        attend_(0);
      }
      if (grid_.has_ended || grid_.queue.is_cut_off(*number)) break;
      if (before > 0) grid_.watch.set_working(index_);
      begin(*number);
    }
    return resident_.size() > before;
  }

  void begin(std::uint64_t number) {
    if (unused_.empty()) {
      const std::scoped_lock lock(grid_.mutex);
      Place& place = unused_.emplace_back(
          spare_ != nullptr ? std::move(spare_) : std::make_unique<RunningBlock>(),
          BlockObservers(grid_.observers));
      place.block->begin_launch(grid_.launch, place.observers);
    }
    resident_.splice(resident_.end(), unused_, unused_.begin());
    Place& place = resident_.back();
    place.is_stuck = false;
    place.block->begin_block(number);
    place.observers.begin_block(number);
  }

  Pass run_resident_blocks() {
    Pass pass;
    for (auto place = resident_.begin(); place != resident_.end() && !grid_.has_ended;) {
      const std::uint64_t changes = place->block->changes();
      const BlockStatus status = run_block(*place->block);
      const bool was_stuck = std::exchange(place->is_stuck, status == BlockStatus::stuck);
      if (!was_stuck || !place->is_stuck || place->block->changes() != changes) {
        pass.has_progressed = true;
      }
      if (status == BlockStatus::polling) pass.is_polling = true;
      if (status != BlockStatus::finished) {
        ++place;
        continue;
      }
      pass.has_finished_a_block = true;
      last_block_instructions_ = place->block->instructions_run();
      end(*place, !has_ever_waited_ && grid_.queue.has_reserved(index_));
      unused_.splice(unused_.begin(), resident_, place++);
    }
    return pass;
  }

  BlockStatus run_block(RunningBlock& block) {
    while (true) {
      const std::uint64_t before = block.instructions_run();
      const BlockStatus status = block.run();
      const std::uint64_t instructions = block.instructions_run() - before;
      if (block.output().failure) grid_.queue.note_failure(block.number());
      const std::optional<std::uint64_t>& limit = grid_.options.max_warp_instructions;
      if (limit && grid_.instructions.fetch_add(instructions) + instructions > *limit &&
          !grid_.has_ended.exchange(true)) {
        block.report_stop(FaultKind::instruction_limit);
      }
      // Even a block with no instructions takes time.
      unattended_ += instructions + 1;
      if (unattended_ >= instructions_between_stop_checks) attend_(std::exchange(unattended_, 0));
      if (status != BlockStatus::running || grid_.has_ended) return status;
    }
  }

  void end(Place& place, bool is_next_block_coming) {
    place.block->recent_accesses().end_block(place.observers.accesses);
    for (BlockObserver* observer : place.observers.all) {
      if (is_next_block_coming) observer->expect_next_block();
      observer->end_block();
    }
    grid_.queue.finish(index_);
    BlockOutput& output = place.block->output();
    if (!output.failure && output.printed.empty()) return;
    const std::uint64_t number = place.block->number();
    const std::scoped_lock lock(grid_.mutex);
    if (output.failure && (!grid_.failure || number < grid_.failure->first)) {
      grid_.failure = {number, *output.failure};
    }
    grid_.printed.add(number, std::move(output.printed));
    grid_.assertions.add(number, std::move(output.assertions));
  }

  void end_waiting_blocks() {
    for (Place& place : resident_) {
      // To wait for a thread that has failed is no further bug.
      if (grid_.is_deadlocked && !grid_.queue.has_failure()) {
        place.block->report_stop(FaultKind::deadlock);
      }
      end(place, false);
    }
  }

  GridState& grid_;
  int index_;
  std::unique_ptr<RunningBlock>& spare_;
  std::function<void(std::uint64_t)> attend_;
  std::list<Place> resident_;
  std::list<Place> unused_;
  std::uint64_t unattended_ = 0;
  std::optional<std::uint64_t> last_block_instructions_;
  bool has_waited_ = false;
  bool has_ever_waited_ = false;
};

}  // namespace

GridRunner::GridRunner() : spare_blocks_(cpu_threads()) {}

SimulationResult GridRunner::run(const LaunchContext& launch, std::span<Observer* const> observers,
                                 const SimulationOptions& options, bool may_use_all_cores) {
  const auto workers = static_cast<int>(std::min<std::uint64_t>(
      may_use_all_cores ? spare_blocks_.size() : 1, launch.launch.grid.count()));
  GridState grid{BlockQueue(launch, workers, options.first_block, options.end_block), launch,
                 observers, options, DeadlockWatch(workers)};

  std::uint64_t instructions = 0;
  bool has_helpers = false;
  Stopwatch since_progress;
  const auto attend = [&](std::uint64_t more_instructions) {
    throw_if_stopped(options.should_stop);
    if (options.on_progress && since_progress.elapsed_ms() >= ms_between_progress_reports) {
      since_progress = {};
      options.on_progress(grid.queue.finished());
    }
    instructions += more_instructions;
    if (has_helpers || workers == 1 || instructions < instructions_before_using_helpers) return;
    has_helpers = true;
    helpers_.start(workers - 1, [&](int helper) {
      GridWorker(grid, helper + 1, spare_blocks_[helper + 1]).run();
    });
  };
  GridWorker(grid, 0, spare_blocks_[0], attend).run();

  while (has_helpers && !helpers_.finish_within(std::chrono::milliseconds(1))) {
    try {
      if (!grid.has_ended) attend(0);
    } catch (...) {
      const std::scoped_lock lock(grid.mutex);
      grid.exception = std::current_exception();
      grid.has_ended = true;
    }
  }
  if (grid.exception) std::rethrow_exception(grid.exception);
  return {grid.failure ? std::optional(grid.failure->second) : std::nullopt, grid.printed.text(),
          grid.assertions.text()};
}

}  // namespace warpscope
