#include <gtest/gtest.h>

#include "core/kernel_source.h"
#include "core/parse.h"
#include "support/editing.h"
#include "support/fake_engine.h"
#include "support/gpu.h"

namespace warpscope::testing {
namespace {

using GpuEditor = GpuTest;

constexpr std::string_view passed = "Every count equals the reference";

std::string simple_with(std::string_view from, std::string_view to) {
  return replaced(kernel_named("mine"), from, to);
}

TEST_F(GpuEditor, EveryRungGivesTheReferenceWithinASecondOfTheEdit) {
  UiDriver ui(Scene{.look = {.view = View::editor}}, UiDriver::real_gpus);
  for (const KernelInfo& rung : kernels()) {
    ui.shell().draft.edit(editable_source(rung));
    const Stopwatch waited;
    ui.press(ImGuiMod_Ctrl | ImGuiKey_Enter);
    while (!ui.session().is_picture_current() && ui.session().problem().empty())
      ui.headless.draw_frame();
    std::cout << fmt::format("{}: {:.0f} ms from edit to whole picture\n", rung.name,
                             waited.elapsed_ms());
    // The first also waits for the worker to start.
    EXPECT_LT(waited.elapsed_ms(), &rung == kernels().data() ? 3000 : 1000);
    ui.settle();
    EXPECT_EQ(ui.text_after("Report/"), passed) << rung.name;
    EXPECT_EQ(ui.session().timing().value().source, Source::measured);
  }
}

TEST_F(GpuEditor, EachFaultIsFollowedByAGoodRunInTheSameWindow) {
  UiDriver ui(editor_scene(1), UiDriver::real_gpus);
  const std::string store = "store_orbit(job, j * job.width + i, orbit);";
  for (const auto& [source, message] : std::vector<std::pair<std::string, std::string>>{
           {simple_with("if (i >= job.width || j >= job.height) return;", ""),
            "past the end of job.counts"},
           // It ends by itself after about twenty seconds.
           {simple_with(store, "for (long long t = clock64(); clock64() - t < 40'000'000'000;) {}"),
            "ended after 1 s"},
           {simple_with(store, "oops();"), "\"oops\" is undefined"},
           {simple_with("++orbit.count;", "orbit.count += 2;"), "pixels wrong"},
           {simple_with(store, "if (i > 0) " + store), "180 pixels never written"},
           {simple_with("step(job, orbit.z);",
                        "{orbit.z.x * orbit.z.x - orbit.z.y * orbit.z.y + job.c_re, 2 * orbit.z.x "
                        "* orbit.z.y + job.c_im};"),
            "off by rounding alone"}}) {
    const Stopwatch failing;
    EXPECT_CONTAINS(run_in_editor(ui, source), message);
    std::cout << fmt::format("reported in {:.0f} ms; ", failing.elapsed_ms());
    const Stopwatch recovering;
    EXPECT_EQ(run_in_editor(ui, kernel_named("mine")), passed);
    std::cout << fmt::format("after '{}', a good run in {:.0f} ms\n", message,
                             recovering.elapsed_ms());
    EXPECT_LT(recovering.elapsed_ms(), 2000);
  }
  run_in_editor(ui,
                simple_with(store, store + R"(if (i + j == 0) printf("hello %u", job.width);)"));
  EXPECT_EQ(ui.text_after("Printed/"), "hello 320");
  ui.choose("Kernel", "unrolled");
  ui.settle();
  EXPECT_EQ(ui.session().transfer().path, DisplayPath::interop);
}

constexpr std::string_view wild_write = "job.counts[(i + 1ULL) << 34] = 0; return;";

TEST_F(GpuEditor, AnIllegalAddressCostsUnderTwoSecondsOfTheWorker) {
  const auto render = [&](const std::string& source) {
    return backend->render(plan_of({{.size = {320, 180}}, {.code = KernelCode::of(source, true)}}),
                           false, {});
  };
  EXPECT_THROW(render(simple_with("// The grid", std::string(wild_write) + "//")), WorkerFault);
  const Stopwatch recovering;
  EXPECT_EQ(render(kernel_named("mine")).check.value().summary(), passed);
  std::cout << fmt::format("a good run after {:.0f} ms\n", recovering.elapsed_ms());
  EXPECT_LT(recovering.elapsed_ms(), 2000);
}

// This has no time limit, since the fault can stall OpenGL on the same GPU for many seconds.
TEST_F(GpuEditor, AnIllegalAddressIsFollowedByAGoodRunInTheSameWindow) {
  UiDriver ui(editor_scene(30), UiDriver::real_gpus);
  EXPECT_CONTAINS(run_in_editor(ui, simple_with("// The grid", std::string(wild_write) + "//")),
                  "illegal memory access");
  EXPECT_EQ(run_in_editor(ui, kernel_named("mine")), passed);
}

}  // namespace
}  // namespace warpscope::testing
