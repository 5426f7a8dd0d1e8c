#include "julia/schedule_model.h"

#include <cmath>
#include <queue>

#include "analysis/timing/overlap.h"
#include "gpu/calibration.h"

namespace warpscope {
namespace {

constexpr int schedulers_per_sm = 4;

// Fitted on an H200, as docs/time-model.md describes.
constexpr double overlap_of_warps = 4;
constexpr double cycles_to_start_and_end = 150;  // that a block waits, beyond being replaced
constexpr double cycles_to_fill_caches = 1700;   // before the first blocks get going

template <class Value>
using EarliestFirst = std::priority_queue<Value, std::vector<Value>, std::greater<>>;

// A warp stays with one of its SM's schedulers, whose warps share it equally. So one counter of
// issued instructions measures the progress of all of them, and each warp finishes when the counter
// reaches its goal.
class WarpScheduler {
 public:
  // `pace` has the cycles that each warp takes for an instruction, by the number of warps.
  explicit WarpScheduler(std::span<const double> pace) : pace_(pace) {}

  void admit(double time, float cost, int slot) {
    advance_to(time);
    warps_.emplace(progress_ + cost, slot);
  }

  [[nodiscard]] std::size_t warps() const { return warps_.size(); }
  [[nodiscard]] double next_finish() const {
    return time_ + std::max(warps_.top().first - progress_, 0.0) * pace_[warps()];
  }
  // Returns the slot of the warp's block.
  int finish_warp() {
    advance_to(next_finish());
    const int slot = warps_.top().second;
    warps_.pop();
    return slot;
  }

  int version = 0;  // of its expected finish

 private:
  void advance_to(double time) {
    if (!warps_.empty()) progress_ += (time - time_) / pace_[warps()];
    time_ = time;
  }

  std::span<const double> pace_;
  double time_ = 0;
  double progress_ = 0;
  EarliestFirst<std::pair<double, int>> warps_;  // the goal, and the slot
};

// Blocks start in order, each on the SM that has had a free slot for longest.
class Gpu {
 public:
  Gpu(const LaunchPlan& plan, const GpuSpec& spec, std::vector<BlockSpan>* spans)
      : us_per_cycle_(1.0 / spec.clock_mhz),
        sm_count_(spec.sm_count),
        next_schedulers_(spec.sm_count),
        slots_(static_cast<std::size_t>(resident_blocks_per_sm(plan, spec)) * spec.sm_count),
        spans_(spans) {
    const Calibration speeds = calibration_of(spec);
    // A narrow block stores its counts in many short rows, and the L2 cache can hold that up.
    const double rows = plan.block.y * plan.tiles_per_block();
    start_cycles_ =
        std::max(speeds.block_start_cycles, rows * speeds.l2_store_sector_cycles / spec.sm_count);
    replace_cycles_ = cycles_to_start_and_end + speeds.block_replace_cycles +
                      (plan.warps_per_block() - 1) * speeds.warp_start_cycles;
    // A single warp waits for its own results, and many wait for the scheduler.
    const double alone = lone_cycles_per_slot(plan, spec);
    const int max_warps = resident_blocks_per_sm(plan, spec) * plan.warps_per_block();
    for (int warps = 0; warps <= max_warps; ++warps)
      pace_.push_back(1 + overlapped(alone - 1, warps - 1, overlap_of_warps));
    schedulers_.assign(static_cast<std::size_t>(sm_count_) * schedulers_per_sm,
                       WarpScheduler(pace_));
    for (int slot = 0; slot < std::ssize(slots_); ++slot) free_slots_.emplace(0, slot);
  }

  void start_block(int block, std::span<const float> costs) {
    while (free_slots_.empty()) finish_next_warp();
    const auto [free_since, slot] = free_slots_.front();
    free_slots_.pop();
    const double time = std::max(free_since, next_start_);
    while (!finishes_.empty() && std::get<0>(finishes_.top()) <= time) finish_next_warp();
    next_start_ = time + start_cycles_;
    const auto warps = static_cast<int>(costs.size());
    slots_[slot] = {block, warps};

    // Its warps go to the schedulers in turn, however busy those are.
    const int sm = slot % sm_count_;
    const auto own = schedulers_.begin() + std::ptrdiff_t{sm} * schedulers_per_sm;
    const int first = next_schedulers_[sm];
    next_schedulers_[sm] = (first + warps) % schedulers_per_sm;
    for (int warp = 0; warp < warps; ++warp)
      own[(first + warp) % schedulers_per_sm].admit(time, costs[warp], slot);
    for (int warp = 0; warp < std::min(warps, schedulers_per_sm); ++warp)
      expect_next_finish(sm * schedulers_per_sm + (first + warp) % schedulers_per_sm);
    if (spans_ != nullptr) (*spans_)[block] = {in_us(time), 0, static_cast<std::uint16_t>(sm)};
  }

  // Returns the launch's length in microseconds.
  double drain() {
    while (!finishes_.empty()) finish_next_warp();
    return (cycles_to_fill_caches + last_finish_) * us_per_cycle_;
  }

 private:
  struct Slot {
    int block = 0;
    int running_warps = 0;
  };

  [[nodiscard]] float in_us(double cycles) const {
    return static_cast<float>(cycles * us_per_cycle_);
  }

  void expect_next_finish(int index) {
    WarpScheduler& scheduler = schedulers_[index];
    ++scheduler.version;
    if (scheduler.warps() > 0) finishes_.emplace(scheduler.next_finish(), index, scheduler.version);
  }

  void finish_next_warp() {
    const auto [time, index, version] = finishes_.top();
    finishes_.pop();
    // A warp may have arrived since, and slowed the others down.
    if (version != schedulers_[index].version) return;
    last_finish_ = time;
    const int slot = schedulers_[index].finish_warp();
    expect_next_finish(index);
    if (--slots_[slot].running_warps > 0) return;
    free_slots_.emplace(time + replace_cycles_, slot);
    if (spans_ != nullptr) (*spans_)[slots_[slot].block].end_us = in_us(time);
  }

  double us_per_cycle_;
  int sm_count_;
  double start_cycles_ = 0;
  double replace_cycles_ = 0;
  std::vector<double> pace_;
  std::vector<WarpScheduler> schedulers_;
  std::vector<int> next_schedulers_;  // for each SM
  std::vector<Slot>
      slots_;  // each is the place of one block, on the SM with its number modulo theirs
  std::vector<BlockSpan>* spans_;
  EarliestFirst<std::tuple<double, int, int>> finishes_;
  std::queue<std::pair<double, int>> free_slots_;
  double next_start_ = 0;
  double last_finish_ = 0;
};

double simulate(const Frame& frame, const LaunchPlan& plan, const GpuSpec& spec,
                const StopCheck& should_stop, std::vector<BlockSpan>* spans) {
  if (const Message reason = cannot_model_reason(plan); !reason.empty()) {
    throw InputError(reason);
  }
  const std::vector<float> costs = warp_costs(frame, plan, spec, should_stop);
  const auto warps = static_cast<std::size_t>(plan.warps_per_block());
  if (spans != nullptr) spans->resize(plan.grid.area());
  Gpu gpu(plan, spec, spans);
  for (int block = 0; block < plan.grid.area(); ++block) {
    if (block % 4096 == 0) throw_if_stopped(should_stop);
    gpu.start_block(block, std::span(costs).subspan(block * warps, warps));
  }
  return gpu.drain();
}

}  // namespace

Message cannot_model_reason(const LaunchPlan& plan) {
  if (plan.variant.code)
    return tr(
        "this model covers only the built-in kernels; the simulator can model your own (--backend "
        "simulator)");
  if (!plan.has_fixed_mapping()) {
    return tr("{} decides its mapping at run time, so only a GPU can show it",
              plan.variant.kernel->name);
  }
  return cannot_trace_reason(plan);
}

Schedule model_schedule(const Frame& frame, const LaunchPlan& plan, const GpuSpec& gpu,
                        const StopCheck& should_stop) {
  Schedule schedule{{}, gpu.sm_count, Source::modelled, verbatim(gpu.name)};
  simulate(frame, plan, gpu, should_stop, &schedule.blocks);
  return schedule;
}

double model_time_ms(const Frame& frame, const LaunchPlan& plan, const GpuSpec& gpu,
                     const StopCheck& should_stop) {
  return (calibration_of(gpu).launch_us + simulate(frame, plan, gpu, should_stop, nullptr)) / 1e3;
}

}  // namespace warpscope
