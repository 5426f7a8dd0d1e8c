#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/parse.h"
#include "document/scene_file.h"
#include "support/editing.h"
#include "support/fake_engine.h"
#include "support/system.h"

namespace warpscope::testing {
namespace {

constexpr std::string_view passed = "Every count equals the reference";

TEST(Editor, EachFailureKeepsThePictureAndIsFollowedByAGoodRun) {
  SKIP_WITHOUT_COMPILER();
  const FakeEngines fake;
  UiDriver ui(editor_scene(0.5), 1);
  for (const auto& [source, message] : std::vector<std::pair<std::string, std::string>>{
           {kernel_named("crashes"), fmt::format("the worker crashed ({}", crash_description)},
           {kernel_named("hangs"), "stopped after 0.5 s without an answer"},
           {kernel_named("babbles"), "not a message"},
           {"\n\noops\n" + kernel_named("mine"), "does not compile: line 3"}}) {
    if (is_windows && message == "not a message") continue;  // it needs a file descriptor
    const auto picture = ui.models().picture.result()->rendering.frame;
    EXPECT_CONTAINS(run_in_editor(ui, source), message);
    EXPECT_EQ(ui.models().picture.result()->rendering.frame, picture);
    EXPECT_FALSE(ui.models().timings.timing());
    EXPECT_EQ(ui.shows("Marked line/3"), message.ends_with("line 3"));
    EXPECT_EQ(run_in_editor(ui, kernel_named("mine")), passed);
    EXPECT_EQ(ui.models().timings.timing().value().median_ms, 0.25);
  }
  EXPECT_EQ(run_in_editor(ui, kernel_named("is_off_by_one")), "1 pixel wrong");
  ui.click("Tab/Occupancy");
  EXPECT_EQ(ui.text_after("Blocks per SM/"), "4");
  ui.click_and_settle("Tab/Sweep");
  EXPECT_EQ(ui.text_after("Swept/"), "16");
}

TEST(Editor, WithNoGpuItRunsAndListsTwoUnrollFactors) {
  SKIP_WITHOUT_COMPILER();
  UiDriver ui(editor_scene(5));
  ui.click("Source text", {0.9, 0.01});
  ImGui::GetIO().AddInputCharactersUTF8(" typed");
  ui.settle();
  ui.press(ImGuiMod_Ctrl | ImGuiKey_Enter);
  ImGui::GetIO().AddInputCharactersUTF8(" on");
  ui.settle();
  ui.press(ImGuiMod_Ctrl | ImGuiKey_A);
  ui.press(ImGuiKey_Tab);
  ui.press(ImGuiKey_Escape);
  ui.settle();
  EXPECT_CONTAINS(ui.scene().launch.code.text(), " typed\n");
  EXPECT_CONTAINS(ui.models().editor.draft().text, " typed on\n");
  EXPECT_EQ(ui.text_after("Report/"), passed);
  EXPECT_TRUE(ui.models().timings.timing().value().is_simulated);
  EXPECT_FALSE(ui.models().timings.cost_of(DisplayPath::worker));
  ui.click_and_settle("Show/PTX");
  EXPECT_GT(std::stoi(ui.text_after("Listing/4/")), std::stoi(ui.text_after("Listing/1/")));
}

TEST(Editor, WithNoGpuTheKernelItselfDrawsACoarsePictureFirst) {
  SKIP_WITHOUT_COMPILER();
  UiDriver ui(editor_scene(5));
  const PictureModel& picture = ui.models().picture;
  ui.scene().picture = {.c = {}, .span = 0.1, .size = {640, 360}, .iterations = 100};
  ui.settle();
  ui.models().editor.edit(replaced(kernel_named("mine"), "< job.iterations", "< 77"));
  ui.models().editor.run();
  // Frames are not drawn meanwhile, so that no draft can pass unseen.
  ui.models().picture.update();
  while (!picture.result()->request.plan.variant.code && picture.problem().empty())
    ui.models().devices.thread().collect();
  const Frame& first = *picture.result()->rendering.frame;
  EXPECT_LT(first.size().x, 640);
  EXPECT_EQ(first.read_counts({{}, {1, 1}}).at(0), 77);
  ui.settle();
  EXPECT_EQ(picture.result()->rendering.frame->size(), (Int2{640, 360}));
  EXPECT_CONTAINS(ui.text_after("Report/"), "pixels wrong");
}

TEST(Editor, AFailedEditShowsNoFiguresOfTheKernelBefore) {
  SKIP_WITHOUT_COMPILER();
  UiDriver ui(editor_scene(5));
  ui.scene().display.overlay = Overlay::sm;
  ui.settle();
  const PictureModel& picture = ui.models().picture;
  ASSERT_TRUE(picture.statistics() && picture.timeline() && ui.models().timings.timing());
  EXPECT_CONTAINS(run_in_editor(ui, replaced(kernel_named("mine"), "j >= job.height", "false")),
                  "but job.counts has 57600 elements");
  EXPECT_FALSE(picture.statistics() || picture.timeline() || ui.models().timings.timing());
  EXPECT_CONTAINS(picture.timeline_error().english(), "only the built-in kernels");
}

TEST(Editor, SourceInASceneWaitsForTheUserAndEditsAreKept) {
  SKIP_WITHOUT_COMPILER();
  const TemporaryFolder folder;
  Scene scene = small_scene();
  scene.launch.code = KernelCode::of(kernel_named("theirs"), true);
  write_file(folder.path() / "lab.toml", scene_file_text(scene));
  HeadlessApp headless({.settings = {small_scene()}, .file = SettingsFile(folder.path())},
                       {1280, 720});
  Models& models = headless.app().models();
  models.editor.edit("my afternoon's work");
  models.document.open_file(folder / "lab.toml");
  headless.settle();
  EXPECT_TRUE(headless.app().named_boxes().contains("Read its source"));
  EXPECT_EQ(models.editor.draft().text, kernel_named("theirs"));
  EXPECT_EQ(read_bytes(folder / "unsaved-kernel.cu"), "my afternoon's work");
  EXPECT_TRUE(descendants().empty());
  models.editor.run();
  headless.settle();
  EXPECT_TRUE(headless.app().models().picture.compilation()->has_succeeded);
}

TEST(Editor, AWatchedFileRunsWheneverItIsSaved) {
  UiDriver ui(editor_scene(5));
  const std::filesystem::path file = ui.folder.path() / "k.cu";
  write_file(file, kernel_named("first"));
  ui.click("Watch a file");
  ui.type_into("Path", "k.cu");
  EXPECT_EQ(ui.scene().launch.code->function, "first");
  write_file(file, kernel_named("second"));
  std::filesystem::last_write_time(
      file, std::filesystem::last_write_time(file) + std::chrono::seconds(1));
  ui.headless.draw_frame();
  EXPECT_EQ(ui.scene().launch.code->function, "second");

  ui.models().editor.edit(kernel_named("third"));
  ui.choose("Save", "Save as a notebook");
  ui.type_into("Path", "julia");
  const auto notebook = nlohmann::json::parse(read_bytes(ui.folder / "julia.ipynb"));
  EXPECT_CONTAINS(notebook["cells"][1]["source"], "= ::third<float>;");
  EXPECT_CONTAINS(notebook["cells"][2]["source"], "nvcc -std=c++20 ");
}

TEST(RemoteGpu, EveryViewWorksAndADroppedLinkFallsBack) {
  SKIP_ON_WINDOWS("signals");
  const FakeEngines fake;
  UiDriver ui;
  ui.connect_through(local_remote_command);
  EXPECT_EQ(ui.models().timings.timing().value().median_ms, 0.25);
  EXPECT_EQ(ui.models().timings.timing()->source, Source::measured);
  for (const ViewEntry& entry : views()) {
    ui.show(entry.view);
    EXPECT_EQ(ui.text_after("Failed/") + ui.models().picture.problem().english(), "")
        << entry.title.english;
  }
  kill_process(descendants().at(0));
  while (ui.models().devices.selection().is_remote) ui.settle();
  ui.settle();
  EXPECT_TRUE(ui.models().picture.is_current());
  EXPECT_CONTAINS(ui.notice(), "The connection was lost");
  ui.click_and_settle("Reconnect");
  EXPECT_TRUE(ui.models().devices.selection().is_remote);
}

TEST(RemoteGpu, ADragShowsDraftsAndTheWholeFrameFollows) {
  UiDriver ui(Scene{{.size = {1100, 620}, .iterations = 20}});
  ui.connect_through(local_remote_command);
  ASSERT_TRUE(ui.models().devices.selection().is_remote);
  const FrameTexture& texture = ui.models().devices.texture();
  for (const std::uint64_t before = texture.revision(); texture.revision() < before + 3;) {
    ui.scene().picture.center.re += 1e-6;
    ui.headless.draw_frame();
  }
  EXPECT_FALSE(ui.models().picture.is_current());
  ui.settle();
  EXPECT_TRUE(ui.models().picture.is_current());
  EXPECT_EQ(texture.texels().size(), ui.scene().picture.size);
}

}  // namespace
}  // namespace warpscope::testing
