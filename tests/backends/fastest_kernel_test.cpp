// The paths that only `fastest` has: rows of many tiles, its three stages, and the mirror image.
#include <gtest/gtest.h>

#include <random>

#include "base/format.h"
#include "gpu/gpu_catalogue.h"
#include "julia/cpu/vector_julia.h"
#include "support/fake_engine.h"
#include "support/gpu.h"
#include "support/lockstep.h"
#include "support/reference.h"

namespace warpscope::testing {
namespace {

// Wide, flat pictures. Every other one is centred, and the limits lie around the end of each stage.
std::vector<Scene> fastest_scenes(int count) {
  constexpr std::array<std::pair<Complex, double>, 7> views{{{{-0.8, 0.156}, 3.2},
                                                             {{-0.123, 0.745}, 2},
                                                             {{0.37, 0.215}, 1},
                                                             {{0.2515, 0}, 0.3},
                                                             {{-1.5, 1}, 3.2},
                                                             {{-2, 0}, 4.5},
                                                             {{-0.7269, 0.1889}, 0.5}}};
  constexpr std::array limits{50, 51, 52, 53, 75, 76, 77, 100, 101, 102, 124, 125, 174, 333, 900};
  constexpr std::array<Int2, 6> blocks{{{16, 16}, {32, 1}, {7, 5}, {3, 1}, {5, 4}, {33, 3}}};
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const auto one_of = [&](const auto& values) { return values[random() % values.size()]; };
  std::vector<Scene> scenes;
  for (int k = 0; k < count; ++k) {
    const auto [c, span] = views[k % views.size()];
    const Int2 size{200 + static_cast<int>(random() % 400), 1 + static_cast<int>(random() % 7)};
    const Complex center =
        k % 2 == 0 ? Complex() : one_of(std::array{Complex{0.1, 0}, Complex{0, 0.05}});
    scenes.push_back(
        {{c, center, span, size, one_of(limits),
          one_of(std::array{Precision::f32, Precision::f64})},
         {.kernel = "fastest", .block = one_of(blocks), .unroll = one_of(unroll_factors)}});
  }
  return scenes;
}

std::string fastest_case(const Scene& scene) {
  return fmt::format("c = {}, {}, {} iterations, block {}, unroll {}",
                     format_complex(scene.picture.c), format_size(scene.picture.size),
                     scene.picture.iterations, format_size(scene.launch.block),
                     scene.launch.unroll);
}

// The colour of a pixel that reaches the limit does not depend on its norm.
void expect_norms_of_escaped_pixels(const Picture& picture, const std::vector<float>& norms) {
  HostPlanes expected(picture.size, true);
  render_with_vectors(picture, picture.size, expected, {});
  int wrong = 0;
  for (std::size_t offset = 0; offset < norms.size(); ++offset) {
    const bool escapes = std::cmp_less(expected.counts[offset], picture.iterations);
    if (escapes && norms[offset] != expected.escape_norms[offset]) ++wrong;
  }
  EXPECT_EQ(wrong, 0);
}

TEST(FastestKernel, MatchesTheReferenceOnTheCpuWholeAndInParts) {
  if (!can_run_in_lockstep()) GTEST_SKIP() << "this system cannot run a warp's lanes in step";
  int turn = 0;
  for (const Scene& scene : fastest_scenes(168)) {
    SCOPED_TRACE(fastest_case(scene));
    const LaunchPlan plan = plan_launch(scene, default_gpu());
    const int height = scene.picture.size.y;
    const bool smooth = ++turn % 3 == 0;
    const int cut = turn % 5 == 0 ? std::min(4, height) : 0;
    HostPlanes planes(scene.picture.size, smooth);
    if (cut > 0) run_in_lockstep(plan, {{}, 0, cut}, planes);
    run_in_lockstep(plan, {{}, cut, height}, planes);
    ASSERT_EQ(first_difference(planes.counts, reference_counts(scene.picture)), "");
    if (smooth) expect_norms_of_escaped_pixels(scene.picture, planes.escape_norms);
  }
}

TEST(FastestKernel, MatchesTheReferenceInTheSimulator) {
  SKIP_WITHOUT_COMPILER();
  Machine machine(CpuMethod::vectors);
  const BenchSetup setup =
      machine.require_bench_setup({.backend = BackendChoice::simulator, .gpu = "t4"});
  for (Scene scene : fastest_scenes(14)) {
    // One variant is compiled only once.
    scene.picture.precision = Precision::f32;
    scene.launch.unroll = 4;
    scene.launch.grid = Int2{2, 2};
    const Rendering rendering = setup.render(plan_launch(scene, *setup.target), false, {});
    EXPECT_EQ(first_difference(rendering.frame->read_counts({{}, scene.picture.size}),
                               reference_counts(scene.picture)),
              "")
        << fastest_case(scene);
  }
}

TEST(FastestKernel, FitsTheLargestBlockOnEveryGpu) {
  for (const char* gpu : {"gtx1050ti", "t4", "h200"}) {
    for (const KernelVariant& variant : all_variants()) {
      if (variant.kernel->name != "fastest") continue;
      const Scene scene = scene_of({.precision = variant.precision}, variant, {32, 32});
      EXPECT_NO_THROW(plan_launch(scene, find_gpu(gpu).gpu)) << gpu << ", " << variant.symbol();
    }
  }
}

using GpuFastestKernel = GpuTest;

TEST_F(GpuFastestKernel, MatchesTheReferenceWithAnyGrid) {
  // The last grid has more blocks than the kernel uses.
  constexpr std::array<std::optional<Int2>, 4> grids{
      {std::nullopt, Int2{1, 1}, Int2{3, 5}, Int2{1100, 1000}}};
  int turn = 0;
  for (Scene scene : fastest_scenes(336)) {
    SCOPED_TRACE(fastest_case(scene));
    scene.launch.grid = ++turn % 100 == 0 ? grids.back() : grids.at(turn / 2 % 3);
    const bool smooth = turn % 5 == 0;
    const auto frame = backend->render(plan_of(scene), smooth, {}).frame;
    const Region all{{}, scene.picture.size};
    ASSERT_EQ(first_difference(frame->read_counts(all), reference_counts(scene.picture)), "");
    if (smooth) expect_norms_of_escaped_pixels(scene.picture, frame->read_escape_norms(all));
  }
}

}  // namespace
}  // namespace warpscope::testing
