#include <gtest/gtest.h>

#include <cmath>

#include "backends/worker/protocol.h"
#include "base/parse.h"
#include "document/recording_file.h"
#include "figures/lab_figure.h"
#include "labs/lab_observation.h"
#include "labs/lab_simulation.h"
#include "labs/lab_source.h"
#include "support/command_json.h"

namespace warpscope::testing {
namespace {

using nlohmann::json;

TEST(Cli, LabRunGivesEveryVariantOfEveryLab) {
  const json labs = json_of({"lab", "list"})["labs"];
  ASSERT_EQ(labs.size(), built_in_labs().size());
  for (const json& lab : labs) {
    const json results = json_of({"lab", "run", lab["id"], "--source", "recorded"})["results"];
    EXPECT_EQ(results.size(), lab["variants"].size());
    for (const json& result : results) {
      EXPECT_EQ(result["source"], "recorded");
      EXPECT_TRUE(result["has_a_bug"] == true || result["median_ms"] > 0) << result;
    }
  }
  const json swept = json_of({"lab", "run", "coalescing", "--source=recorded", "--variant=in-order",
                              "--block=128", "--sweep=stride"})["results"];
  std::vector<int> sectors;
  for (const json& result : swept) sectors.push_back(result["figures"]["sectors"]["value"]);
  EXPECT_EQ(sectors, (std::vector{4, 8, 12, 16, 32, 32, 32}));
  EXPECT_EQ(swept[0]["block"], json({128, 1}));
}

TEST(Cli, LabsAndLessonsRefuseBadInput) {
  expect_bad_input({"lab", "run", "nonesuch"}, "choose one of hello");
  expect_bad_input({"lab", "run", "coalescing", "--variant", "x"}, "choose one of in-order");
  expect_bad_input({"lab", "run", "coalescing", "--block", "100"}, "one of 128, 256, 1024");
  expect_bad_input({"lab", "run", "coalescing", "--sliders", "stride"}, "key=value");
  expect_bad_input({"lab", "run", "coalescing", "--source", "modelled"},
                   "only the simulator models");
  expect_bad_input({"lab", "run", "coalescing", "--source=measured", "--backend=cpu"},
                   "needs a GPU");
  expect_bad_input({"sweep", "--lab", "banks"}, "use `lab run");
  expect_bad_input({"lab"}, "subcommand is required");
  expect_bad_input({"lesson", "export", "99", "-o", "x"}, "'99' is unknown");
  expect_bad_input({"lesson", "check", fixture("scene-v1.toml")}, "not a lesson");
}

TEST(Cli, LessonExportAsksBeforeItAnswers) {
  const json lessons = json_of({"lesson", "list", "--language=zh"})["lessons"];
  EXPECT_EQ(lessons.at(9)["id"], "coalescing");
  EXPECT_EQ(lessons.at(9)["title"], "合并访问");
  const TemporaryFolder folder;
  expect_success({"lesson", "export", fixture("lesson-v2.toml"), "--source=recorded",
                  "--backend=cpu", "--gpu=h200", "--pixels=640x360", "-o", folder / ""});
  EXPECT_EQ(folder.names(),
            (std::vector<std::string>{"01.png", "02.png", "03.png", "04.png", "notes.txt"}));
  EXPECT_CONTAINS(read_bytes(folder / "notes.txt"),
                  "1. Guess\nNow 8.\nWait.\n\n2. Guess\nNow 8.\nThen 32.");
}

TEST(LabRecording, HoldsEverySettingAndEachIsRightOrABugOnPurpose) {
  const Recording& recording = shipped_lab_recording();
  EXPECT_EQ(recording.describe_staleness().english(), "");
  for (const LabRef& lab : built_in_labs()) {
    for (const LabPlan& plan : every_plan(lab)) {
      const auto result = recording.result_of(plan);
      ASSERT_NE(result, nullptr) << plan.lab().id << ' ' << plan.summary();
      EXPECT_TRUE(result->outcome.has_a_bug || (result->is_right() && result->timing))
          << plan.lab().id << ' ' << plan.summary();
    }
  }
}

TEST(LabRecording, IsLeftOutOnceTheLabHasChanged) {
  json file = json::parse(read_bytes(fixture("recording-labs-v1.json")));
  EXPECT_EQ(decode_recording(file.dump())
                .result_of(LabPlan({find_lab("coalescing")}))
                ->timing.value()
                .median_ms,
            file["labs"]["coalescing"]["results"]["in-order stride=1 offset=0 block=256"]["ms"][0]);
  file["labs"]["coalescing"]["fingerprint"] = "0";
  const Recording stale = decode_recording(file.dump());
  EXPECT_TRUE(stale.labs.empty());
  EXPECT_CONTAINS(stale.describe_staleness().english(), "out of date for coalescing");
}

// Counts what is drawn, and gives up on a picture that would never end.
class CountingCanvas final : public Canvas {
 public:
  [[nodiscard]] const Colours& colours() const override { return colours_; }
  [[nodiscard]] Language language() const override { return Language::en; }
  void fill(Box, Colour, double) override { count(); }
  void outline(Box, Colour, double, double) override { count(); }
  void polyline(std::span<const Vec2>, Colour, double) override { count(); }
  void convex_polygon(std::span<const Vec2>, Colour) override { count(); }
  void disc(Vec2, double, Colour) override { count(); }
  void picture(Box, const PictureView&) override { count(); }
  void image(Box, const Image&) override { count(); }
  void push_clip(Box) override {}
  void pop_clip() override {}

  mutable int shapes = 0;
  double letter_width = 0.4;  // of the line's height

 private:
  void count() const {
    if (++shapes > 100'000) throw Error("too many shapes");
  }
  void draw_glyphs(Vec2, std::string_view, const TextStyle&) override { count(); }
  [[nodiscard]] double width_of_glyphs(std::string_view words,
                                       const TextStyle& style) const override {
    count();
    return letter_width * style.size * static_cast<double>(words.size());
  }

  Colours colours_ = colours_of(ThemeChoice::dark);
};

// What a failed call, or a learner's broken kernel, can leave behind.
std::vector<LabResult> spoilt_forms_of(const LabResult& result) {
  std::vector<LabResult> forms{
      {.outcome = {.error = "out of memory"}, .ceilings = result.ceilings}};
  for (const double rubbish : {std::nan(""), -1.0, 0.0, 4294967295.0}) {
    LabResult form = result;
    for (auto& [name, values] : form.outcome.notes) std::ranges::fill(values, rubbish);
    forms.push_back(form);
    form.timing.reset();
    form.printed = "anything\n";
    forms.push_back(form);
  }
  forms.push_back(result);
  forms.back().outcome.notes.clear();
  return forms;
}

TEST(LabPicture, SurvivesEachStopAndAnySpoiltResult) {
  for (const LabRef& lab : built_in_labs()) {
    for (const LabPlan& plan : every_plan(lab)) {
      if (plan.settings().moved.size() > 1) continue;
      const LabResult& recorded = *shipped_lab_recording().result_of(plan);
      const bool is_at_start = plan.settings().moved.empty();
      for (const LabResult& result :
           is_at_start ? spoilt_forms_of(recorded) : std::vector{recorded}) {
        const LabRuns runs{{plan, std::make_shared<const LabResult>(result)}};
        const LabData subject{plan.settings(), shipped_recording().gpu, runs};
        CountingCanvas canvas;
        EXPECT_NO_THROW(draw_lab(canvas, {0, 0, 940, 600}, subject, false)) << plan.summary();
        EXPECT_GT(canvas.shapes, 20) << plan.summary();
        EXPECT_FALSE(metrics_of_lab(subject).empty());
      }
    }
  }
}

// In a window of a few pixels, letters stay one pixel wide while all else shrinks.
TEST(LabPicture, EndsInAWindowWithNoRoom) {
  for (const LabRef& lab : built_in_labs()) {
    for (std::size_t variant = 0; variant < lab->variants.size(); ++variant) {
      const LabPlan plan({lab, variant});
      const LabRuns runs{{plan, shipped_lab_recording().result_of(plan)}};
      for (const Box box :
           {Box{0, 0, 0, 0}, Box{0, 0, 1, 900}, Box{0, 0, 900, 1}, Box{0, 0, 940, 600}}) {
        CountingCanvas canvas;
        canvas.letter_width = 100;
        EXPECT_NO_THROW(
            draw_lab(canvas, box, {plan.settings(), shipped_recording().gpu, runs}, false))
            << plan.lab().id << ' ' << plan.summary() << ' ' << box.width << 'x' << box.height;
      }
    }
  }
}

TEST(LabProtocol, CarriesARunBothWays) {
  LabSettings settings{find_lab("coalescing"), 1};
  set_slider(settings, "stride", 8);
  LabResult recorded = *shipped_lab_recording().result_of(LabPlan(settings));
  settings.code = KernelCode::of(editable_source(lab_of(settings)), true);
  recorded.observation = observe_built_in(LabPlan(settings), shipped_recording().gpu);
  const Request request{.task = Task::lab, .lab = LabPlan(settings)};
  EXPECT_EQ(decode_request(encode_request(request)).lab, request.lab);
  const LabResult back = decode_answer(request, encode_answer(request, {.lab = recorded})).lab;
  EXPECT_EQ(back.outcome.check, recorded.outcome.check);
  EXPECT_EQ(back.timing.value().median_ms, recorded.timing.value().median_ms);
  EXPECT_EQ(back.source, Source::measured);
  EXPECT_EQ(back.observation->sites.at(0).costliest.cost, 32);
  Packet damaged = encode_answer(request, {.lab = recorded});
  damaged.bytes.pop_back();
  EXPECT_THROW(decode_answer(request, damaged), ProtocolError);

  LabResult failed = LabResult::failure(tr("a lab needs a GPU to run"), Source::measured);
  failed.ceilings = recorded.ceilings;
  const Answer answer = decode_answer(request, encode_answer(request, {.lab = failed}));
  EXPECT_EQ(answer.lab.verdict().in(Language::zh), "运行实验需要 GPU");
}

}  // namespace
}  // namespace warpscope::testing
