#include <gtest/gtest.h>

#include <iostream>

#include "backends/cpu_backend.h"
#include "bench/bench.h"
#include "document/recording_file.h"
#include "gpu/model_accuracy.h"
#include "julia/schedule_model.h"
#include "julia/timeline.h"
#include "scene/presets.h"
#include "scene/scene_launch.h"

namespace warpscope {
namespace {

// The model's constants were fitted to these scenes with these blocks.
bool was_fitted_to(const LaunchPlan& plan) {
  constexpr std::array<Int2, 6> blocks{{{1, 1}, {4, 2}, {8, 4}, {8, 8}, {16, 16}, {32, 32}}};
  const Preset* preset = preset_showing(plan.picture);
  return (preset != nullptr && (preset->name == "classic" || preset->name == "rabbit")) ||
         std::ranges::count(blocks, plan.block) > 0;
}

TEST(Model, HasTheErrorThatTheAppStatesOnLaunchesItWasNotFittedTo) {
  const Recording& recording = shipped_recording();
  ASSERT_TRUE(recording.stale_kernels.empty()) << recording.describe_staleness().english();
  Bench bench(
      {make_cpu_backend(CpuMethod::vectors), &recording.gpu, &recording, TimeSource::modelled}, {});
  std::vector<Sample> errors;
  int turn = 0;
  for (const auto& [plan, timing] : recording.times) {
    // Every 23rd is enough, and 23 divides none of the sweeps' sides.
    if (!plan.has_fixed_mapping() || was_fitted_to(plan) || ++turn % 23 != 0) continue;
    const BenchRow row = bench.run(scene_with({}, plan, recording.gpu));
    errors.push_back({std::abs(row.timing.value().median_ms / timing.median_ms - 1)});
  }
  const Timing error = summarise(errors, {});
  std::ranges::sort(errors, {}, &Sample::milliseconds);
  const double usual = errors[errors.size() * 9 / 10].milliseconds;
  std::cout << fmt::format(
      "{} launches: median error {:.4f}, 3 in 4 within {:.4f}, 9 in 10 within {:.4f}, worst "
      "{:.4f}\n",
      error.samples, error.median_ms, error.high_ms, usual, errors.back().milliseconds);
  EXPECT_LE(error.high_ms, 0.1);
  EXPECT_NEAR(julia_model_check.median_error, error.median_ms, 0.01);
  EXPECT_NEAR(julia_model_check.usual_error, usual, 0.02);
  EXPECT_EQ(julia_model_check.launches, error.samples);
  EXPECT_EQ(julia_model_check.gpu, recording.gpu.name);
  EXPECT_EQ(describe_model_error(modelled_timing(1, "Tesla T4")).english(),
            "never checked on this GPU");
}

TEST(Model, SchedulesNoMoreBlocksThanFitAndStartsOneAsSoonAsOneEnds) {
  const GpuSpec& gpu = shipped_recording().gpu;
  const LaunchPlan plan = plan_launch({.launch = {.shared_bytes = 60'000}}, gpu);
  const Schedule schedule = model_schedule(
      *make_cpu_backend(CpuMethod::vectors)->render(plan, false, {}).frame, plan, gpu);
  EXPECT_EQ(schedule.source, Source::modelled);
  EXPECT_TRUE(std::ranges::is_sorted(schedule.blocks, {}, &BlockSpan::start_us));
  EXPECT_TRUE(std::ranges::all_of(
      schedule.blocks, [](const BlockSpan& block) { return block.end_us > block.start_us; }));
  const Timeline timeline(schedule, plan);
  EXPECT_EQ(timeline.max_resident(), 3);
  double resident = 0;
  for (int sm = 0; sm < gpu.sm_count; ++sm) resident += timeline.resident(sm, Timeline::bins / 2);
  EXPECT_GT(resident / gpu.sm_count, 2.5);
}

}  // namespace
}  // namespace warpscope
