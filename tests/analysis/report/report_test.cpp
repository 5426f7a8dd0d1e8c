#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "analysis/report/finding_text.h"
#include "analysis/report/run_report.h"
#include "analysis/report/terminal_text.h"
#include "gpu/gpu_catalogue.h"
#include "support/fake_host_code.h"
#include "support/helpers.h"

namespace warpscope::testing {
namespace {

LaunchRecord counted_launch(std::string kernel, std::uint32_t blocks, double milliseconds) {
  const Counters counters{.warp_instructions = 10,
                          .thread_instructions = 160,
                          .global_load_requests = 2,
                          .global_load_sectors = 9,
                          .bank_conflicts = 31};
  return {
      std::move(kernel),
      {blocks, 1, 1},
      {16, 8, 1},
      milliseconds,
      Source::modelled,
      LaunchCounters{counters, {{SourceLine(), Counters()}, {SourceLine{"a.cu", 3}, counters}}}};
}

Finding race_finding() {
  return {.kind = FindingKind::race,
          .message = verbatim("Two threads meet."),
          .place = {{"a.cu", 3}, Dim3{1, 0, 0}, Dim3{2, 3, 0}},
          .other = FindingPlace{{"a.cu", 2}, Dim3{}, Dim3{}},
          .count = 5};
}

TEST(RunReport, WritesLaunchesAndFindingsAsJson) {
  const TemporaryFolder folder;
  RunReport report(default_gpu(), folder.path() / "report.json");
  report.add(counted_launch("scale<float>", 4, 0.5));
  EXPECT_TRUE(report.add(race_finding()));
  EXPECT_FALSE(report.add(race_finding()));
  report.add(Finding{FindingKind::leak, Severity::warning, verbatim("Not UTF-8: \xb5")});
  report.finish(3);

  const auto json = nlohmann::json::parse(read_bytes(folder / "report.json"));
  EXPECT_EQ(json["exit_code"], 3);
  const auto& launch = json["launches"].at(0);
  EXPECT_EQ(launch["kernel"], "scale<float>");
  EXPECT_EQ(launch["block"], nlohmann::json({16, 8, 1}));
  EXPECT_EQ(launch["modelled_ms"], 0.5);
  EXPECT_EQ(launch["global_load_sectors"], 9);
  ASSERT_EQ(launch["lines"].size(), 1U);
  EXPECT_EQ(launch["lines"][0]["line"], 3);
  EXPECT_EQ(launch["lines"][0]["warp_instructions"], 10);
  EXPECT_EQ(json["findings"], nlohmann::json::parse(R"([
    {"kind": "race", "severity": "error", "message": "Two threads meet.", "file": "a.cu", "line": 3,
     "block": [1, 0, 0], "thread": [2, 3, 0], "count": 10,
     "other": {"file": "a.cu", "line": 2, "block": [0, 0, 0], "thread": [0, 0, 0]}},
    {"kind": "leak", "severity": "warning", "message": "Not UTF-8: \ufffd", "file": null,
     "line": null, "block": null, "thread": null, "count": 1, "other": null}])"));
}

TEST(RunReport, OfAProgramThatDidNothingIsEmpty) {
  const TemporaryFolder folder;
  RunReport report(default_gpu(), folder.path() / "report.json");
  report.finish(std::nullopt);
  const auto json = nlohmann::json::parse(read_bytes(folder / "report.json"));
  EXPECT_TRUE(json.at("exit_code").is_null());
  EXPECT_EQ(json["launches"], nlohmann::json::array());
  EXPECT_EQ(json["findings"], nlohmann::json::array());
  EXPECT_EQ(report.summary(), "");
}

TEST(RunReport, FoldsTheLaunchesOfOneKernel) {
  RunReport report(find_gpu("RTX 4090").gpu);
  report.add(counted_launch("step", 4, 1));
  report.add(counted_launch("sum", 1, 0.25));
  report.add(counted_launch("step", 2, 3));
  report.add(race_finding());
  const std::string summary = report.summary();
  EXPECT_CONTAINS(
      summary,
      "step           2  varies   16×8         50%          4.5 / -         31   2.00 ms\n");
  EXPECT_CONTAINS(summary, "RTX 4090");
  EXPECT_CONTAINS(summary, "1 error and 0 warnings");
}

TEST(RunReport, DropsTheNamespacesOfALongName) {
  RunReport report(default_gpu());
  report.add(counted_launch("mine::step", 1, 1));
  report.add(counted_launch("library::version_2::detail::sort<std::less<int>>", 1, 1));
  EXPECT_CONTAINS(report.summary(), "\nmine::step ");
  EXPECT_CONTAINS(report.summary(), "\nsort<std::less<int>> ");
}

TEST(RunReport, HasNoCountersForARealGpu) {
  RunReport report(default_gpu());
  report.add(LaunchRecord{"step", {1, 1, 1}, {32, 1, 1}, 2, Source::measured});
  EXPECT_CONTAINS(report.summary(), "measured");
  EXPECT_EQ(report.summary().find("efficiency"), std::string::npos);
}

TEST(RunReport, StaysShortForManyKernels) {
  RunReport report(default_gpu());
  for (int kernel = 0; kernel < 100; ++kernel)
    report.add(counted_launch(std::to_string(kernel), 1, 1));
  EXPECT_CONTAINS(report.summary(), "80 more kernels are not shown");
  EXPECT_LT(std::ranges::count(report.summary(), '\n'), 35);
}

TEST(FindingText, ShowsBothLinesOfARace) {
  FakeHostCode host({"a.cu", "first\r\n\ts[t] = 1;\r\n  x = s[0];\r\n"});
  EXPECT_EQ(finding_text(race_finding(), host),
            "a.cu:3: error: race\n"
            "     2 | s[t] = 1;\n"
            "     3 | x = s[0];\n"
            "  Two threads meet.\n\n");
}

TEST(TerminalText, WrapsBetweenWordsButNotInsideCode) {
  const std::string start(70, 'x');
  EXPECT_EQ(wrapped_lines(start + " `if (i < n)` y", "  "), "  " + start + "\n  `if (i < n)` y\n");
  EXPECT_EQ(wrapped_lines(start + "线程块中的，线程"), start + "线程块中\n的，线程\n");
}

}  // namespace
}  // namespace warpscope::testing
