// Times `fastest` on the scenes of docs/performance.md.
#include <gtest/gtest.h>

#include <iostream>

#include "base/format.h"
#include "bench/measure.h"
#include "benchmarks/julia_scenes.h"
#include "julia/frame_statistics.h"
#include "scene/presets.h"
#include "support/gpu.h"

namespace warpscope::testing {
namespace {

class GpuJuliaBenchmark : public GpuTest {
 protected:
  void print_row(std::string_view name, const Picture& picture, const Ceilings& ceilings) {
    const Scene scene{picture, {.kernel = "fastest"}};
    const double ms = measure(*backend, plan_of(scene), sweep_rule).median_ms;

    const LaunchPlan simple = plan_of({picture, {.kernel = "simple"}});
    const auto frame = backend->render(simple, false, {}).frame;
    const auto steps = static_cast<double>(count_frame(*frame, simple).steps);
    EXPECT_TRUE(counts_of(scene) == frame->read_counts({{}, picture.size})) << name;

    // Every step takes four instructions, and every count must be written.
    const auto pixels = static_cast<double>(picture.size.area());
    const double floor_ms = 1e3 * std::max(4 * steps / ceilings.fma_per_second,
                                           4 * pixels / ceilings.copy_bytes_per_second);
    std::cout << fmt::format(
        "{}: c = {}, centre {}, span {}, {}, {} iterations: mean count {:.1f}, {:.4f} ms, floor "
        "{:.4f} ms\n",
        name, format_complex(picture.c), format_complex(picture.center, 8), picture.span,
        format_size(picture.size), picture.iterations, steps / pixels, ms, floor_ms);
  }
};

TEST_F(GpuJuliaBenchmark, FastestOnEveryScene) {
  const Ceilings ceilings = backend->measure_ceilings().value();
  for (const auto& [picture, place, is_held_out] : drawn_scenes())
    print_row(fmt::format("{}, {}", is_held_out ? "held out" : "tuning", place), picture, ceilings);

  std::vector<std::pair<std::string, Picture>> named{
      {"dendrite at 4K", {{0, 1}, {}, 3.2, {3840, 2160}, 1000}},
      {"near the cusp", {{0.285, 0.01}, {}, 2.6, {3840, 2160}, 1000}}};
  for (const char* name : {"classic", "rabbit", "spirals"})
    named.emplace_back(name, find_preset(name).applied_to({}).picture);
  for (auto& [name, picture] : named) {
    print_row(name, picture, ceilings);
    picture.center.re = picture.pixel_size();
    print_row(name + ", one pixel off centre", picture, ceilings);
  }
}

}  // namespace
}  // namespace warpscope::testing
