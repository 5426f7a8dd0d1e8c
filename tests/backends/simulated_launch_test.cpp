#include "backends/simulated_launch.h"

#include <gtest/gtest.h>

#include "backends/machine.h"
#include "base/parse.h"
#include "base/stopwatch.h"
#include "bench/bench.h"
#include "platform/output_file.h"
#include "scene/scene_launch.h"
#include "support/command_json.h"
#include "support/fake_engine.h"
#include "support/helpers.h"
#include "support/reference.h"

namespace warpscope::testing {
namespace {

class SimulatedJulia : public ::testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_COMPILER(); }

  [[nodiscard]] Rendering render(const Scene& scene, const StopCheck& should_stop = {}) const {
    return setup.render(plan_launch(scene, *setup.target), true, should_stop);
  }

  // The simple kernel, with one edit.
  static Scene edited(std::string_view from, std::string_view to, Int2 size = {100, 60}) {
    return {{.size = size, .iterations = 100},
            {.code = KernelCode::of(replaced(kernel_named("mine"), from, to), true)}};
  }

  Machine machine{CpuMethod::vectors};
  BenchSetup setup =
      machine.require_bench_setup({.backend = BackendChoice::simulator, .gpu = "t4"});
};

TEST_F(SimulatedJulia, EveryRungGivesTheReferenceCounts) {
  for (const auto& [precision, unroll] : {std::pair(Precision::f32, 16), {Precision::f64, 2}}) {
    const Picture picture{
        .c = {-0.12, 0.75}, .size = {61, 35}, .iterations = 150, .precision = precision};
    const std::vector<std::uint32_t> expected = reference_counts(picture);
    const auto difference = [&](const LaunchSettings& launch) {
      return first_difference(render({picture, launch}).frame->read_counts({{}, picture.size}),
                              expected);
    };
    for (const KernelInfo& kernel : kernels()) {
      EXPECT_EQ(
          difference({.kernel = std::string(kernel.name), .block = {12, 6}, .unroll = unroll}), "")
          << kernel.name << ' ' << name_of(precision);
    }
    EXPECT_EQ(difference({.grid = Int2{2, 1}, .grid_stride = true, .unroll = 4}), "");
  }
}

TEST_F(SimulatedJulia, AnEditIsCheckedAndItsOutputIsKept) {
  const Rendering right =
      render(edited("// The grid", R"(if (i + j == 0) printf("width %u", job.width); //)"));
  EXPECT_EQ(right.check.value().summary().english(), "Every count equals the reference");
  EXPECT_EQ(right.printed, "width 100");
  const Rendering wrong = render(edited("i >= job.width", "i == 0 || i >= job.width"));
  EXPECT_EQ(wrong.check.value().summary().english(), "60 pixels never written");
}

TEST_F(SimulatedJulia, AnEditsTimeAndCountsAreItsOwn) {
  Bench bench(setup, {});
  const BenchRow right = bench.run(edited("mine", "mine"));
  const BenchRow early = bench.run(edited("< job.iterations", "< 3"));
  EXPECT_TRUE(right.timing.value().is_simulated);
  EXPECT_EQ(right.timing->source, Source::modelled);
  EXPECT_EQ(right.timing->device.english(), setup.target->name);
  EXPECT_EQ(right.timing->median_ms, bench.run(edited("mine", "mine")).timing.value().median_ms);
  EXPECT_LT(early.timing.value().median_ms, right.timing->median_ms);
  EXPECT_GT(early.check.value().wrong, 0);
  EXPECT_LE(early.steps.value(), 3 * 100 * 60);
}

TEST_F(SimulatedJulia, ABadAddressIsTheError) {
  const std::string error = input_error_of([&] {
    std::ignore = render(edited("if (i >= job.width || j >= job.height) return;",
                                R"(if (i + j == 0) printf("a clue");)"));
  });
  EXPECT_CONTAINS(error, "Line 31 writes job.counts[");
  EXPECT_CONTAINS(error, "but job.counts has 6000 elements");
  EXPECT_CONTAINS(error, "it printed: a clue");
}

TEST_F(SimulatedJulia, AnEndlessLoopIsStoppedEvenInALargePicture) {
  const Scene scene = edited("++orbit.count;", "job.counts[0] = 1; orbit.z = {};", {1920, 1080});
  const std::string error = input_error_of([&] { std::ignore = render(scene); });
  EXPECT_CONTAINS(error, "Is there an infinite loop?");
  EXPECT_CONTAINS(error, "a test run with 30×17 pixels");
}

TEST_F(SimulatedJulia, ANewerRequestCancelsTheRunningOneInTheSameEngine) {
  const Scene quick = edited("mine", "mine");
  std::ignore = render(quick);
  const std::vector<int> processes = descendants();
  Scene slow = quick;
  slow.picture = {.c = {}, .span = 0.1, .iterations = max_iterations};
  const Stopwatch spent;
  EXPECT_THROW(std::ignore = render(slow, [&] { return spent.elapsed_ms() > 100; }), Cancelled);
  EXPECT_TRUE(render(quick).check.value().has_passed());
  EXPECT_LT(spent.elapsed_ms(), 20'000);
  EXPECT_EQ(descendants(), processes);
}

TEST_F(SimulatedJulia, TheCommandsUseIt) {
  const TemporaryFolder folder;
  for (const char* backend : {"cpu", "simulator"}) {
    expect_success({"render", "--backend", backend, "--kernel", "fastest", "--size", "40x30", "-o",
                    folder / fmt::format("{}.npy", backend)});
  }
  EXPECT_EQ(read_bytes(folder / "simulator.npy"), read_bytes(folder / "cpu.npy"));

  write_file(folder.path() / "mine.cu", kernel_named("mine"));
  const auto row = json_of({"bench", "--backend", "cpu", "--gpu", "h200", "--kernel",
                            folder / "mine.cu", "--size", "40x30"})["results"][0];
  EXPECT_EQ(row["source"], "modelled");
  EXPECT_EQ(row["wrong_pixels"], 0);
  EXPECT_GT(row["model_error"], 0);

  write_file(folder.path() / "add.cu", "__global__ void add(int* x) { ++*x; }\nint main() {}");
  expect_bad_input({"bench", "--backend", "cpu", "--kernel", folder / "add.cu"},
                   "open it with `warpscope FILE.cu`");
}

TEST(ScaledDownLaunch, CoversTheSameShareOfThePicture) {
  LaunchPlan plan = plan_launch({{.size = {1000, 600}}, {"multi-pixel"}}, GpuSpec());
  EXPECT_EQ(scaled_down(plan, 4).covered(), (Int2{250, 150}));
  plan.grid = {32, 4};
  EXPECT_EQ(scaled_down(plan, 4).covered(), (Int2{128, 64}));
}

}  // namespace
}  // namespace warpscope::testing
