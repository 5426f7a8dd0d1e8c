#include <gtest/gtest.h>

#include <latch>

#include "exec/job.h"
#include "gfx/interop_advice.h"
#include "support/reference.h"
#include "support/ui_driver.h"
#include "ui/views.h"

namespace warpscope::testing {
namespace {

TEST(StatusBar, SwitchesBetweenTheThreePaths) {
  UiDriver ui(small_scene(), 1);
  EXPECT_CONTAINS(ui.text_after("Status/"), "Fake 0 writes directly into the texture");
  for (const auto& [button, path] : {std::pair{"Path/Host copy", DisplayPath::host_copy},
                                     {"Path/CPU", DisplayPath::cpu},
                                     {"Path/Interop", DisplayPath::interop}}) {
    ui.click_and_settle(button);
    EXPECT_EQ(ui.models().devices.transfer().path, path);
    EXPECT_GT(ui.models().timings.cost_of(path).value().drawing_ms, 0);
    EXPECT_EQ(ui.models().timings.measured_timing().value().device.english().starts_with("CPU"),
              path == DisplayPath::cpu);
  }
}

TEST(StatusBar, SaysWhyABetterPathIsClosed) {
  {
    UiDriver ui;
    EXPECT_CONTAINS(ui.text_after("Status/"), "because no NVIDIA driver is installed");
  }
  UiDriver ui(small_scene(), 1, {1280, 720}, {"register"});
  EXPECT_CONTAINS(ui.text_after("Status/"), "through the host, because register failed (999)");
  EXPECT_CONTAINS(ui.text_after("Status/"), interop_advice(operating_system()).english());
}

TEST(Failures, ALostGpuHandsOverToTheCpu) {
  UiDriver ui(small_scene(), 1);
  ui.gpus.is_lost = true;
  ui.scene().picture.iterations = 77;
  ui.settle();
  EXPECT_CONTAINS(ui.text_after("Status/"), "illegal memory access");
  EXPECT_EQ(first_difference(counts_in(ui.models().devices.texture().texels()),
                             reference_counts(ui.scene())),
            "");
}

TEST(Failures, RunningOutOfMemoryKeepsTheGpu) {
  UiDriver ui(small_scene(), 1);
  ui.gpus.is_out_of_memory = true;
  ui.scene().picture.size = {400, 300};
  ui.settle();
  EXPECT_TRUE(ui.shows("Problem"));
  ui.gpus.is_out_of_memory = false;
  ui.scene().picture.size = {40, 30};
  ui.settle();
  EXPECT_FALSE(ui.shows("Problem"));
  EXPECT_EQ(ui.models().devices.transfer().path, DisplayPath::interop);
}

TEST(Timings, APinGivesTheSpeedUp) {
  UiDriver ui(small_scene(), 1);
  ui.click("Pin");
  EXPECT_EQ(ui.text_after("Speed-up/"), "About equal");
  ui.scene().launch.unroll = 4;
  ui.settle();
  EXPECT_EQ(ui.text_after("Speed-up/"), "4.00× slower");
  EXPECT_EQ(ui.models().timings.timing_log().runs().back().changes.at(0).english(), "unroll 4");
}

TEST(DeviceView, ListsEveryDeviceAndSelectsOne) {
  UiDriver ui(small_scene(), 2, {1280, 720}, {.display_device = 1});
  EXPECT_EQ(ui.models().devices.selection().cuda_device, 1);
  ui.click("Tab/Device");
  ui.choose("GPU", "Device 0: Fake 0");
  ui.settle();
  EXPECT_EQ(ui.models().timings.measured_timing().value().device.english(), "Fake 0");
  EXPECT_TRUE(ui.shows("Property/Compute capability"));
  ui.choose("GPU", "Tesla V100-SXM2-16GB");
  EXPECT_EQ(ui.models().devices.target_gpu().sm_count, 80);
}

TEST(Screenshots, KeyAndMenuSaveOpaqueFilesAndNeverOverwrite) {
  UiDriver ui(small_scene(), 0, {1366, 768});
  const auto finish = [&] {
    while (ui.window_state().screenshots.is_busy()) ui.headless.draw_frame();
  };
  const Image before = ui.headless.capture();
  ui.press(ImGuiKey_F12);
  finish();
  ui.choose("File", "Save a screenshot");
  finish();
  EXPECT_EQ(ui.folder.names(),
            (std::vector<std::string>{"warpscope-screenshot-2.png", "warpscope-screenshot.png"}));
  const Image saved = read_png(ui.folder / "warpscope-screenshot.png");
  EXPECT_EQ(saved.size, (Int2{1366, 768}));
  EXPECT_TRUE(saved.rgba == before.rgba);
  EXPECT_CONTAINS(ui.notice(), "warpscope-screenshot-2.png");
}

TEST(Layout, SplittersMoveAndAPaneCanFillTheWindow) {
  UiDriver ui;
  const double width = ui.box_of("Picture pane").width;
  ui.drag("Controls splitter", {0.5, 0.5}, {10.5, 0.5});
  EXPECT_NEAR(ui.box_of("Picture pane").width, width - 60, 2);
  ui.move_to("Picture");
  ui.press(ImGuiKey_F);
  EXPECT_GT(ui.box_of("Picture pane").width, 1200);
  ui.press(ImGuiKey_Escape);
  EXPECT_TRUE(ui.shows("Block x"));
}

TEST(Layout, EveryViewFitsAt720pAndSurvivesAnyWindow) {
  UiDriver ui;
  for (const Int2 window :
       {Int2{1280, 720}, Int2{1, 1}, Int2{40, 900}, Int2{900, 40}, Int2{500, 300}}) {
    ui.headless.resize(window);
    for (const ViewEntry& entry : views()) {
      ui.show(entry.view);
      EXPECT_EQ(ui.text_after("Failed/"), "") << entry.title.english;
      if (window.x < 1280) continue;
      for (const auto& [name, box] : ui.headless.app().named_boxes()) {
        EXPECT_LE(box.right(), window.x) << entry.title.english << ": " << name;
      }
    }
  }
}

TEST(SlowWork, FramesAreDrawnWhileTheComputeThreadIsBlocked) {
  std::latch has_started(1);
  std::latch may_finish(1);
  UiDriver ui;
  const Job<int> blocker(ui.models().devices.thread(), [&](const StopCheck&) {
    has_started.count_down();
    may_finish.wait();
    return 0;
  });
  has_started.wait();
  ui.click("Block x/+");
  EXPECT_EQ(ui.scene().launch.block.x, 17);
  EXPECT_FALSE(ui.models().picture.is_current());
  may_finish.count_down();
  ui.settle();
  EXPECT_TRUE(ui.models().picture.is_current());
}

TEST(SlowWork, ANewSceneStopsASlowRender) {
  UiDriver ui;
  // Near c = 0.25 the orbits move slowly and never repeat, so this would take minutes.
  ui.scene().picture = {{0.25, 0}, {}, 0.3, {1920, 1080}, max_iterations, Precision::f64};
  while (!ui.models().picture.result()->is_draft) ui.headless.draw_frame();
  ui.choose("Preset", "tiny");
  while (!ui.models().picture.is_current()) {
    ASSERT_NE(ui.models().devices.texture().texels().size().x, 1920) << "the render ran to its end";
    ui.headless.draw_frame();
  }
  EXPECT_EQ(ui.models().devices.texture().texels().size(), (Int2{100, 56}));
}

}  // namespace
}  // namespace warpscope::testing
