#include <gtest/gtest.h>
#include <ranges>

#include "base/parse.h"
#include "course/lesson_check.h"
#include "document/scene_file.h"
#include "document/shipped_lessons.h"
#include "figures/metric_finder.h"
#include "labs/lab_source.h"
#include "support/editing.h"
#include "support/exec_program.h"
#include "support/fake_engine.h"
#include "support/ui_driver.h"

namespace warpscope::testing {
namespace {

void open_lesson(UiDriver& ui, const std::string& name) {
  ui.click("Course");
  ui.click_and_settle("Lesson/" + name);
}

bool is_step_done(UiDriver& ui) {
  const OpenDeck& open = ui.models().document.open_deck();
  return is_done(ui.models().lesson.progress(), open.deck, open.stop);
}

void guess_wrongly(UiDriver& ui, const StepCheck& check) {
  ui.click("Run it");
  EXPECT_FALSE(ui.models().lesson.is_answered()) << "it ran before a guess";
  if (check.words.right_number) {
    ui.models().lesson.typed_guess = "-7";
  } else {
    ui.click(check.words.right_choice == 0U ? "Choice/2" : "Choice/1");
  }
  ui.click_and_settle("Run it");
  EXPECT_EQ(ui.text_after("Lesson verdict/"), "Not quite");
  EXPECT_FALSE(ui.scene().display.hide_times);
  EXPECT_TRUE(is_step_done(ui));
}

void fail_and_then_solve(UiDriver& ui, const Stop& stop) {
  ui.click_and_settle("Check");
  EXPECT_EQ(ui.text_after("Lesson verdict/"), "Not yet");
  EXPECT_FALSE(is_step_done(ui));
  const Box check = ui.box_of("Check");
  EXPECT_LE(ui.box_of("Show me").bottom(), check.y) << "a second click would show the solution";
  ui.scene() = with_settings(ui.scene(), stop.step.solution);
  ui.headless.draw_frame();
  ui.headless.draw_frame();
  ui.click_and_settle("Check");
  EXPECT_EQ(ui.text_after("Lesson verdict/"), "Solved");
  EXPECT_TRUE(is_step_done(ui));
}

void walk_through(UiDriver& ui, const Deck& lesson) {
  for (const Stop& stop : lesson.stops) {
    SCOPED_TRACE(lesson.lesson + ": " + stop.caption);
    ASSERT_EQ(*ui.models().lesson.step(), stop);
    MetricFinder finder(stop.scene, ui.models().devices.setup_for(stop.scene.target));
    const StepCheck check = check_step(stop, finder.source({}));
    EXPECT_EQ(check.faults, std::vector<std::string>());
    EXPECT_TRUE(ui.shows("Ring")) << stop.step.point;
    EXPECT_TRUE(ui.shows(stop.scene.program.exercise.empty() ? "Lesson text" : "Show a hint"));
    if (stop.step.is_prediction()) guess_wrongly(ui, check);
    if (stop.step.is_challenge()) fail_and_then_solve(ui, stop);
    EXPECT_EQ(ui.text_after("Failed/") + ui.text_after("Lesson failure/"), "");
    ui.click_and_settle(&stop != &lesson.stops.back() ? "Next"
                        : &lesson == &course().back() ? "Finish"
                                                      : "Next lesson");
  }
}

// The course is divided among several tests, which can run at the same time.
constexpr std::size_t lessons_per_walk = 7;
class CourseWalk : public ::testing::TestWithParam<std::size_t> {};

TEST_P(CourseWalk, EveryStepWorksWithNoGpuAndEveryChallengeRefusesAWrongAnswer) {
  SKIP_WITHOUT_COMPILER();
  UiDriver ui(small_scene(), 0, {1280, 720});
  const std::size_t first = GetParam() * lessons_per_walk;
  open_lesson(ui, course()[first].lesson);
  for (const Deck& lesson : course() | std::views::drop(first) | std::views::take(lessons_per_walk))
    walk_through(ui, lesson);
}

INSTANTIATE_TEST_SUITE_P(Part, CourseWalk, ::testing::Range<std::size_t>(0, 4));

TEST(Course, TheRightChoiceHasNoUsualPlace) {
  UiDriver ui;
  std::map<std::size_t, int> by_place;
  int last = 0;
  int all = 0;
  for (const Deck& lesson : course()) {
    for (const Stop& stop : lesson.stops) {
      if (stop.step.choices.empty()) continue;
      MetricFinder finder(stop.scene, ui.models().devices.setup_for(stop.scene.target));
      const std::size_t right = check_step(stop, finder.source({})).words.right_choice.value_or(0);
      ++by_place[right];
      last += right + 1 == stop.step.choices.size() ? 1 : 0;
      ++all;
    }
  }
  EXPECT_LT(last, 0.45 * all);
  for (const auto& [place, count] : by_place) EXPECT_LT(count, 0.45 * all) << place;
}

TEST(Lesson, ALearnerSolvesAChallengeWithTheMouseAndCannotUnlockIt) {
  UiDriver ui;
  open_lesson(ui, "coalescing");
  ui.click_and_settle("Next");
  ui.type_into("Your number", "32");
  ui.settle();
  EXPECT_EQ(ui.text_after("Lesson verdict/"), "Right");
  ui.click_and_settle("Leave");
  open_lesson(ui, "coalescing");
  EXPECT_EQ(ui.models().document.open_deck().stop, 1);
  ui.click_and_settle("Steps", {5.5 / 7, 0.5});

  const Scene start = ui.scene();
  EXPECT_FALSE(ui.shows("Block")) << "a locked control is offered";
  ui.scene().lab.variant = 1;
  ui.settle();
  EXPECT_EQ(ui.scene(), start);
  ui.click_and_settle("Check");
  ui.click_and_settle("Show me");
  EXPECT_FALSE(is_step_done(ui)) << "a solution that was shown counted";

  ui.click_and_settle("Back");
  ui.click_and_settle("Next");
  ui.click("Stride", {2.5 / 7, 0.5});
  ui.click("Offset", {0.02, 0.5});
  ui.click_and_settle("Check");
  EXPECT_EQ(ui.text_after("Lesson verdict/"), "Solved");
  EXPECT_TRUE(is_step_done(ui));
}

TEST(Lesson, ChangesLanguageLiveAndAClickerWalksIt) {
  UiDriver ui;
  open_lesson(ui, "coalescing");
  EXPECT_CONTAINS(ui.models().lesson.words()->text, "4 sectors");
  ui.click_and_settle("Language");
  EXPECT_CONTAINS(ui.models().lesson.words()->text, "4 个扇区");
  ui.press(ImGuiKey_F5);
  ui.press(ImGuiKey_PageDown);
  ui.press(ImGuiKey_PageDown);
  ui.settle();
  EXPECT_EQ(ui.models().lesson.words()->right_number, 32);
  EXPECT_EQ(value_of(ui.scene().lab, "stride"), 8);
  EXPECT_TRUE(ui.shows("Step card"));
}

TEST(Lesson, TheFirstStartOffersTheTourOnce) {
  const TemporaryFolder folder;
  const auto start = [&] {
    StartupState made{.file = SettingsFile(folder.path()), .may_offer_tour = true};
    made.settings = made.file.load(made.warnings);
    made.settings.scene.picture = small_scene().picture;
    return made;
  };
  constexpr std::string_view offer = "Take the one-minute tour";
  {
    FakeGpus none{0};
    HeadlessApp first(start(), {1280, 720}, {none.machine_options()});
    first.settle();
    EXPECT_TRUE(first.app().named_boxes().contains(offer));
    Models& models = first.app().models();
    models.lesson.take_tour();
    for (const Stop& stop : shipped_deck("tour").stops) {
      first.settle();
      EXPECT_TRUE(first.app().named_boxes().contains("Ring")) << stop.step.point;
      EXPECT_EQ(models.lesson.failure().english(), "");
      models.lesson.advance();
    }
  }
  EXPECT_TRUE(start().settings.progress.was_offered_tour);
  EXPECT_GT(start().settings.progress.places.at("tour"), 0);
}

TEST(LabView, ItsControlsBarsAndRooflineSetTheScene) {
  UiDriver ui;
  ui.click_and_settle("Tab/Labs");
  ui.choose("Lab", "Coalescing");
  ui.click("Stride", {0.98, 0.5});
  ui.click_and_settle("Bar/shuffled");
  EXPECT_EQ(LabPlan(ui.scene().lab).summary(), "shuffled stride=32 offset=0 block=256");
  EXPECT_CONTAINS(ui.text_after("Verdict/"), "values are correct");
  ui.click_and_settle("Labs/Roofline");
  EXPECT_TRUE(ui.shows("Point/julia/unrolled"));
  ui.click_and_settle("Point/dot-product/" + ui.text_after("Point/dot-product/"));
  EXPECT_NE(lab_of(ui.scene().lab).id, "coalescing");
}

TEST(LabView, AnEditIsCheckedAndDrawnWithNoGpu) {
  if (!has_compiler("nvrtc")) GTEST_SKIP() << "there is no NVRTC";
  UiDriver ui(small_scene(), 0, {800, 450});
  ui.scene().lab = {find_lab("coalescing")};
  ui.click_and_settle("Tab/Labs");
  ui.click_and_settle("Edit the kernels");
  const std::string source = ui.models().editor.draft().text;
  EXPECT_EQ(run_in_editor(ui, source), "All 4,096 values are correct");
  EXPECT_TRUE(ui.shows("Modelled lab time"));
  EXPECT_CONTAINS(run_in_editor(ui, source + "oops"), "line ");
  EXPECT_CONTAINS(run_in_editor(ui, replaced(source, "thread * stride", "thread * 4096")),
                  "4,095 of 4,096 values are wrong");
  ui.click_and_settle("Show the lab");
  EXPECT_CONTAINS(ui.text_after("Verdict/"), "4,095 of 4,096 values are wrong");
}

TEST(LabView, AFolderThatAFileNamesRunsOnlyAfterAClick) {
  if (!has_compiler("nvrtc")) GTEST_SKIP() << "there is no NVRTC";
  UiDriver ui(small_scene(), 0, {1280, 720});
  ui.scene().lab = {find_lab(fixture("transpose-lab"))};
  ui.click_and_settle("Tab/Labs");
  EXPECT_CONTAINS(ui.text_after("Verdict/"), "does not run automatically");
  ui.click_and_settle("Run this lab");
  EXPECT_EQ(ui.text_after("Verdict/"), "All 4,096 values are correct");
}

}  // namespace
}  // namespace warpscope::testing
