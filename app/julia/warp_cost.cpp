// Estimates the instructions that each warp issues, from its pixels' counts.
#include <bit>

#include "gpu/calibration.h"
#include "julia/frame_statistics.h"
#include "julia/julia_job.h"
#include "julia/mapping.h"
#include "julia/schedule_model.h"

namespace warpscope {
namespace {

// Costs in issue slots. The arithmetic is counted in the machine code. The rest was fitted on an
// H200, where a branch costs more than one slot.
constexpr double to_find_its_pixel = 14;
constexpr double to_start_and_store = 28;
constexpr double arithmetic_per_step = 4;
constexpr double arithmetic_per_test = 3;
constexpr double per_simple_trip = 4.4;
constexpr double per_pragma_step = 2;
constexpr double per_stretch = 8.5;
constexpr double per_halving = 3;

class LoopCost {
 public:
  LoopCost(const LaunchPlan& plan, const GpuSpec& gpu)
      : loop_(plan.variant.kernel->loop),
        unroll_(static_cast<std::uint32_t>(plan.variant.unroll)),
        limit_(static_cast<std::uint32_t>(plan.picture.iterations)) {
    if (loop_ != LoopKind::pragma_unroll_loop && make_job<double>(plan.picture).test_every_step) {
      loop_ = LoopKind::simple_loop;
    }
    // An SM can issue 128 lanes per cycle. With fewer cores, arithmetic takes longer to issue.
    weight_ = 128.0 / gpu.cores_per_sm().value_or(128) *
              (plan.picture.precision == Precision::f64 ? f64_slowdown(gpu) : 1);
  }

  [[nodiscard]] double of(std::span<const std::uint32_t> counts) const {
    const std::uint32_t largest = std::ranges::max(counts);
    if (loop_ == LoopKind::simple_loop) return largest * instructions(1, 1, per_simple_trip);
    if (loop_ == LoopKind::pragma_unroll_loop) {
      return largest * instructions(1, 1, per_pragma_step + per_simple_trip / unroll_);
    }
    const double stretch = instructions(unroll_, 1, per_stretch);
    if (loop_ == LoopKind::bisect_loop) {
      const int halvings = std::countr_zero(unroll_);
      return divide_up(largest, unroll_) * stretch +
             (largest > 0 ? instructions(unroll_, halvings, halvings * per_halving) : 0);
    }
    std::uint32_t replay = 0;
    for (const std::uint32_t count : counts) {
      const std::uint32_t left = count == limit_ ? count : count + unroll_ - 1;
      replay = std::max(replay, (left & (unroll_ - 1)) + (count == limit_ ? 0 : 1));
    }
    return std::min(std::max(divide_up(largest, unroll_), 1U), limit_ / unroll_) * stretch +
           std::min(replay, largest) * instructions(1, 1, per_simple_trip);
  }

 private:
  // Other instructions issue while slow arithmetic is under way.
  [[nodiscard]] double instructions(double steps, double tests, double others) const {
    const double arithmetic = steps * arithmetic_per_step + tests * arithmetic_per_test;
    return std::max(arithmetic * weight_, arithmetic + others);
  }

  LoopKind loop_;
  std::uint32_t unroll_;
  std::uint32_t limit_;
  double weight_;
};

}  // namespace

std::vector<float> warp_costs(const Frame& frame, const LaunchPlan& plan, const GpuSpec& gpu,
                              const StopCheck& should_stop) {
  const LoopCost loop(plan, gpu);
  const int warps_per_block = plan.warps_per_block();
  std::vector<float> costs(plan.grid.area() * warps_per_block,
                           static_cast<float>(to_find_its_pixel));
  float* of_block = nullptr;
  for_each_warp(
      frame, plan, should_stop, [&](Int2 tile, int warp, std::span<const std::uint32_t> counts) {
        if (warp == 0) {
          const Int2 block =
              thread_of_pixel(plan, {tile.x * plan.block.x, tile.y * plan.block.y}).value().block;
          of_block = &costs[offset_of(block, plan.grid) * warps_per_block];
        }
        if (!counts.empty())
          of_block[warp] += static_cast<float>(to_start_and_store + loop.of(counts));
      });
  return costs;
}

}  // namespace warpscope
