// Estimates the instructions that each warp issues, from its pixels' counts.
#include <bit>

#include "gpu/calibration.h"
#include "julia/frame_statistics.h"
#include "julia/julia_job.h"
#include "julia/mapping.h"
#include "julia/schedule_model.h"

namespace warpscope {
namespace {

// Costs in issue slots. The arithmetic is counted in the machine code. The rest started from such
// counts and was fitted on an H200, where a branch costs more than one slot.
constexpr double arithmetic_per_step = 4;
constexpr double arithmetic_per_test = 3;
constexpr double to_find_its_pixel = 16;
constexpr double to_start_and_store = 30.5;
constexpr double to_start_stretches = 13;
constexpr double to_start_another_pixel = 8.5;
constexpr double per_simple_trip = 4.1;
constexpr double per_pragma_step = 3.2;
constexpr double per_pragma_trip = 6.9;
constexpr double per_unrolled_stretch = 7.9;
constexpr double per_bisect_stretch = 7.3;
constexpr double per_halving = 3;
constexpr double f64_disturbance = 0.3;  // the share of the other instructions that it cannot hide

// The cycles that a warp waits for its own results.
constexpr double latency_of_a_step = 8.8;
constexpr double latency_of_a_test = 21;
constexpr double latency_of_a_trip = 26;
constexpr double f64_latency_factor = 2;

class LoopCost {
 public:
  LoopCost(const LaunchPlan& plan, const GpuSpec& gpu)
      : loop_(plan.variant.kernel->loop),
        unroll_(static_cast<std::uint32_t>(plan.variant.unroll)),
        limit_(static_cast<std::uint32_t>(plan.picture.iterations)),
        is_f64_(plan.picture.precision == Precision::f64) {
    if (loop_ != LoopKind::pragma_unroll_loop && make_job<double>(plan.picture).test_every_step) {
      loop_ = LoopKind::simple_loop;
    }
    // An SM can issue 128 lanes per cycle. With fewer cores, arithmetic takes longer to issue.
    weight_ = 128.0 / gpu.cores_per_sm().value_or(128) * (is_f64_ ? f64_slowdown(gpu) : 1);
  }

  [[nodiscard]] double of(std::span<const std::uint32_t> counts) const {
    const std::uint32_t largest = std::ranges::max(counts);
    if (loop_ == LoopKind::simple_loop) return largest * instructions(1, 1, per_simple_trip);
    if (loop_ == LoopKind::pragma_unroll_loop) {
      return to_start_stretches + (largest + 0.5) * stretch() / unroll_;
    }
    if (loop_ == LoopKind::bisect_loop) {
      const int halvings = std::countr_zero(unroll_);
      return to_start_stretches + divide_up(largest, unroll_) * stretch() +
             (largest > 0 ? instructions(unroll_, halvings, halvings * per_halving) : 0);
    }
    std::uint32_t replay = 0;
    for (const std::uint32_t count : counts) {
      const std::uint32_t left = count == limit_ ? count : count + unroll_ - 1;
      replay = std::max(replay, (left & (unroll_ - 1)) + (count == limit_ ? 0 : 1));
    }
    return to_start_stretches +
           std::min(std::max(divide_up(largest, unroll_), 1U), limit_ / unroll_) * stretch() +
           std::min(replay, largest) * instructions(1, 1, per_simple_trip);
  }

  [[nodiscard]] double lone_cycles_per_slot() const {
    const double steps = loop_ == LoopKind::simple_loop ? 1 : unroll_;
    const double tests = loop_ == LoopKind::pragma_unroll_loop ? unroll_ : 1;
    const double cycles = steps * latency_of_a_step * (is_f64_ ? f64_latency_factor : 1) +
                          tests * latency_of_a_test + latency_of_a_trip;
    return std::max(cycles / stretch(), 1.0);
  }

 private:
  // One trip of the main loop.
  [[nodiscard]] double stretch() const {
    switch (loop_) {
      case LoopKind::simple_loop:
        return instructions(1, 1, per_simple_trip);
      case LoopKind::pragma_unroll_loop:
        return instructions(unroll_, unroll_, unroll_ * per_pragma_step + per_pragma_trip);
      case LoopKind::bisect_loop:
        return instructions(unroll_, 1, per_bisect_stretch);
      default:
        return instructions(unroll_, 1, per_unrolled_stretch);
    }
  }

  // Other instructions issue while slow arithmetic is under way.
  [[nodiscard]] double instructions(double steps, double tests, double others) const {
    const double arithmetic = steps * arithmetic_per_step + tests * arithmetic_per_test;
    return std::max(arithmetic * weight_ + f64_disturbance * others, arithmetic + others);
  }

  LoopKind loop_;
  std::uint32_t unroll_;
  std::uint32_t limit_;
  bool is_f64_;
  double weight_;
};

}  // namespace

double lone_cycles_per_slot(const LaunchPlan& plan, const GpuSpec& gpu) {
  return LoopCost(plan, gpu).lone_cycles_per_slot();
}

std::vector<float> warp_costs(const Frame& frame, const LaunchPlan& plan, const GpuSpec& gpu,
                              const StopCheck& should_stop) {
  const LoopCost loop(plan, gpu);
  const int warps_per_block = plan.warps_per_block();
  std::vector<float> costs(plan.grid.area() * warps_per_block,
                           static_cast<float>(to_find_its_pixel));
  const double per_pixel =
      to_start_and_store + (plan.tiles_per_block() > 1 ? to_start_another_pixel : 0);
  float* of_block = nullptr;
  for_each_warp(
      frame, plan, should_stop, [&](Int2 tile, int warp, std::span<const std::uint32_t> counts) {
        if (warp == 0) {
          const Int2 block =
              thread_of_pixel(plan, {tile.x * plan.block.x, tile.y * plan.block.y}).value().block;
          of_block = &costs[offset_of(block, plan.grid) * warps_per_block];
        }
        if (!counts.empty()) of_block[warp] += static_cast<float>(per_pixel + loop.of(counts));
      });
  return costs;
}

}  // namespace warpscope
