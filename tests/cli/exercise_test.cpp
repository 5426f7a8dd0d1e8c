#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/parse.h"
#include "course/progress_file.h"
#include "platform/output_file.h"
#include "support/fake_engine.h"
#include "support/helpers.h"
#include "support/system.h"

namespace warpscope::testing {
namespace {

std::string scale_kernel(std::string_view body) {
  return fmt::format(
      "__global__ void scale(const float* in, float* out, float factor, int n) {{\n"
      "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n  {}\n}}\n",
      body);
}

constexpr std::string_view right_scaling = "if (i < n) out[i] = factor * in[i];";

struct CheckedFile {
  int exit_code = 0;
  nlohmann::json report;
};

CheckedFile check_code(const std::string& exercise, const std::string& code) {
  const TemporaryFolder folder;
  write_file(folder / "mine.cu", code);
  const CommandResult run =
      run_warpscope({"exercise", "check", exercise, folder / "mine.cu", "--json"});
  return {run.exit_code, nlohmann::json::parse(run.out)};
}

TEST(ExerciseCommand, ListsAndStartsButNeverOverwritesWork) {
  EXPECT_GE(
      nlohmann::json::parse(expect_success({"exercise", "list", "--json"}))["exercises"].size(),
      20U);
  const TemporaryFolder folder;
  const std::vector<std::string> start{"exercise", "start", "vector-add", "-o", folder / "a.cu"};
  EXPECT_CONTAINS(expect_success(start), "Add two vectors");
  EXPECT_CONTAINS(read_bytes(folder / "a.cu"), "vector_add(const float* a, const float* b");
  write_file(folder / "a.cu", "// my work");
  expect_bad_input(start, "may contain your work");
  EXPECT_EQ(read_bytes(folder / "a.cu"), "// my work");
  expect_bad_input({"exercise", "hints", "transpos"}, "the nearest is 'transpose'");
}

TEST(ExerciseCommand, TheExitCodeAndTheReportGiveTheVerdict) {
  SKIP_WITHOUT_COMPILER();
  const std::string own = fixture("exercise-v1");
  const CheckedFile right = check_code(own, scale_kernel(right_scaling));
  EXPECT_EQ(right.exit_code, 0);
  EXPECT_EQ(right.report["passed"], true);
  EXPECT_EQ(right.report["score"], 10);
  EXPECT_EQ(right.report["cases"].size(), 3U);

  const CheckedFile wrong = check_code(own, scale_kernel("if (i <= n) out[i] = factor * in[i];"));
  EXPECT_EQ(wrong.exit_code, 1);
  EXPECT_EQ(wrong.report["smallest_failing_case"], "n = 1");
  EXPECT_EQ(wrong.report["findings"][0]["kind"], "out-of-bounds");
  EXPECT_EQ(wrong.report["cases"][0]["line"], 3);

  const CheckedFile partly =
      check_code(own, scale_kernel("if (i < min(n, 500)) out[i] = factor * in[i];"));
  EXPECT_EQ(partly.report["score"], 5);
  const CheckedFile broken = check_code(own, scale_kernel("out[i] = oops;"));
  EXPECT_EQ(broken.exit_code, 2);
  EXPECT_EQ(broken.report["score"], 0);
}

TEST(ExerciseCommand, AKernelIsGradedWhateverElseItsFileHolds) {
  SKIP_WITHOUT_COMPILER();
  const std::string kernel = scale_kernel(right_scaling);
  for (const std::string& code :
       {"\xef\xbb\xbf" + replaced(kernel, "\n", "\r\n"), "extern \"C\" " + kernel,
        "namespace mine {\n" + kernel + "}\n", replaced(kernel, "int n)", "size_t n)"),
        "#include <stdio.h>\n#include <cuda_runtime.h>\n" + kernel +
            "int main() { scale<<<1, 1>>>(nullptr, nullptr, 1, 1); return 1; }\n",
        "#include <iostream>\n#include <vector>\nusing namespace std;\n" + kernel +
            "int main() { vector<float> v(3); cout << v[0] << endl; }\n"}) {
    const CheckedFile checked = check_code(fixture("exercise-v1"), code);
    EXPECT_EQ(checked.exit_code, 0) << code << checked.report;
  }
}

TEST(ExerciseCommand, AHarmfulSubmissionFailsAloneAndLearnsNothing) {
  SKIP_WITHOUT_COMPILER();
  const TemporaryFolder folder;
  const TemporaryFolder results;
  const std::string solution = fixture("exercise-v1") + "/solution.cu";
  write_file(folder / "a.cu", scale_kernel(right_scaling));
  write_file(folder / "=b.cu", scale_kernel("while (*(volatile float*)in >= 0) {}"));
  write_file(
      folder / "c.cu",
      scale_kernel("while (char* p = (char*)malloc(1 << 20)) *p = 1; for (;;) out[0] += clock();"));
  write_file(folder / "d.cu", fmt::format("#include \"{}\"\n", solution));
  write_file(folder / "e.cu", fmt::format("#define WHERE <{}>\n#include WHERE\n", solution));
  write_file(
      folder / "f.cu",
      "template <int N, class T> struct Grow { Grow<N - 1, T*> a; Grow<N - 1, T(*)[2]> b; };\n"
      "template <class T> struct Grow<0, T> {};\nGrow<60, int> all;\n");
  // On Windows, only an administrator can make a link.
  is_windows ? write_file(folder / "g.cu", "")
             : std::filesystem::create_symlink(solution, folder / "g.cu");
  std::filesystem::create_directory(folder / "h");
  write_file(folder / "h/work.toml", read_bytes(fixture("hand-in-v1.toml")));
  expect_success({"exercise", "grade", fixture("exercise-v1"), path_text(folder.path()), "-o",
                  results / "grades.csv"});
  const std::string csv = read_bytes(results / "grades.csv");
  for (const char* const row :
       {"\na.cu,true,10,", "'=b.cu", "\nc.cu,false,0,", "\nd.cu,false,0,", "\ne.cu,false,0,",
        "\nf.cu,false,0,", "\ng.cu,false,0,", "\nh,true,10,"})
    EXPECT_CONTAINS(csv, row);
  EXPECT_EQ(csv.find("secret"), std::string::npos);
}

TEST(ExerciseCommand, AHandoutGradesWithoutTheSolutionOrHiddenCases) {
  SKIP_WITHOUT_COMPILER();
  const TemporaryFolder folder;
  expect_success({"exercise", "handout", fixture("exercise-v1"), "-o", path_text(folder.path())});
  for (const std::string& name : folder.names())
    EXPECT_EQ(read_bytes(folder / name).find("secret"), std::string::npos) << name;
  EXPECT_EQ(read_bytes(folder / "exercise.toml").find("1009"), std::string::npos);
  const CheckedFile right = check_code(path_text(folder.path()), scale_kernel(right_scaling));
  EXPECT_EQ(right.exit_code, 0) << right.report;
  EXPECT_EQ(right.report["cases"].size(), 2U);
  EXPECT_EQ(
      check_code(path_text(folder.path()), scale_kernel("if (i < n) out[i] = in[i];")).exit_code,
      1);
}

TEST(ExerciseCommand, GradescopeGetsItsFileAlsoWhenNothingCompiles) {
  SKIP_WITHOUT_COMPILER();
  const TemporaryFolder folder;
  const auto results_of = [&](const std::string& code) {
    write_file(folder / "mine.cu", code);
    run_warpscope({"exercise", "check", fixture("exercise-v1"), path_text(folder.path()),
                   "--gradescope", folder / "results.json"});
    return nlohmann::json::parse(read_bytes(folder / "results.json"));
  };
  const nlohmann::json right = results_of(scale_kernel(right_scaling));
  EXPECT_EQ(right["score"], 10);
  EXPECT_EQ(right["tests"][0]["status"], "passed");
  EXPECT_EQ(right["tests"][2]["visibility"], "after_published");
  EXPECT_EQ(right["tests"][2]["max_score"], 5);
  const nlohmann::json broken = results_of("<b>oops</b>");
  EXPECT_EQ(broken["score"], 0);
  EXPECT_EQ(broken["output_format"], "text");
}

TEST(ExerciseCommand, ALecturersMistakeIsNamed) {
  SKIP_WITHOUT_COMPILER();
  const TemporaryFolder folder;
  std::filesystem::copy(fixture("exercise-v1"), folder.path());
  const std::string settings = read_bytes(folder / "exercise.toml");
  for (const auto& [old_text, new_text, message] : std::vector<std::array<const char*, 3>>{
           {"hidden =", "hiden =", "the nearest is 'hidden'"},
           {"global_load_requests", "requests", "requests"},
           {"version = 1", "version = 99", "update Warpscope"},
           {"at-most = \"4\"", "at-most = \"2\"", "the exercise's own solution fails"}}) {
    write_file(folder / "exercise.toml", replaced(settings, old_text, new_text));
    expect_bad_input({"exercise", "check", path_text(folder.path()), folder / "starter.cu"},
                     message);
  }
}

TEST(HandIn, Version1KeepsOpeningAndHoldsTheCodeThatPassed) {
  Progress progress = read_hand_in(fixture("hand-in-v1.toml"));
  EXPECT_EQ(progress.steps.at("grids").at("Predict: the blocks"), (StepRecord{"12", true, 1}));
  progress.exercises["scan"] = {"later, and broken", "passed \"\"\" \\n"};
  const TemporaryFolder folder;
  write_file(folder / "mine.toml", hand_in_text(progress));
  const Progress read = read_hand_in(folder / "mine.toml");
  EXPECT_EQ(read.steps, progress.steps);
  EXPECT_EQ(read.exercises.at("scan").code, "passed \"\"\" \\n");
}

}  // namespace
}  // namespace warpscope::testing
