// Edits of labs, and labs that are not built in, through the command line.
#include <gtest/gtest.h>

#include <filesystem>

#include "base/parse.h"
#include "labs/lab_source.h"
#include "platform/output_file.h"
#include "support/changed_variable.h"
#include "support/command_json.h"
#include "support/exec_program.h"

namespace warpscope::testing {
namespace {

using nlohmann::json;

class OwnLab : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!has_compiler("nvrtc")) GTEST_SKIP() << "there is no NVRTC";
  }

  std::string edit_of(std::string_view lab, std::string_view from, std::string_view to) {
    const std::string source = editable_source(*find_lab(lab));
    EXPECT_CONTAINS(source, from);
    write_file(folder.path() / "edit.cu", replaced(source, from, to));
    return folder / "edit.cu";
  }

  // The first result, whether it is right or not.
  static json first_result(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"lab", "run"});
    arguments.insert(arguments.end(), {"--backend=cpu", "--json"});
    return json::parse(run_warpscope(arguments).out)["results"][0];
  }

  TemporaryFolder folder;
};

TEST_F(OwnLab, AStrideOf4096Gives32SectorsAndNoRecordedTime) {
  const std::string edit = edit_of("coalescing", "thread * stride", "thread * 4096");
  const json result = first_result({"coalescing", "--variant=in-order", "--lab-code", edit});
  EXPECT_EQ(result["figures"]["sectors"], json({{"value", 32}, {"source", "counted"}}));
  EXPECT_EQ(result["median_ms"], nullptr);
  EXPECT_EQ(result["wrong_values"], 4095);

  expect_success({"export", "--lab=coalescing", "--lab-code", edit, "--backend=cpu", "-o",
                  folder / "slide.svg"});
  const std::string slide = read_bytes(folder / "slide.svg");
  EXPECT_CONTAINS(slide, ">32<");
  EXPECT_CONTAINS(slide, ">12.5%<");
  EXPECT_EQ(slide.find("ecorded"), std::string::npos);
}

TEST_F(OwnLab, AnEditChangesTheCountedFigures) {
  const auto figure = [&](const char* lab, const char* variant, const char* from, const char* to,
                          const char* name) {
    json result = first_result({lab, "--variant", variant, "--lab-code", edit_of(lab, from, to)});
    return result["figures"][name]["value"];
  };
  EXPECT_EQ(figure("banks", "strided", "sharers * stride", "sharers * 8", "ways"), 8);
  EXPECT_EQ(figure("divergence", "odd-even", "if (threadIdx.x % 2 == 0)", "if (threadIdx.x < 48)",
                   "diverged"),
            0.125);
  EXPECT_EQ(figure("bugs", "by-hand", "mended ? 4 : 8", "4", "unwritten"), 74);
  // The lab's own picture models its own loop, so the general one takes its place.
  EXPECT_EQ(figure("unroll", "rolled", "n * block + thread;", "thread * 64 + n;", "sectors"), 32);
  EXPECT_EQ(figure("unroll", "rolled", "tile[n];", "tile[63 - n];", "overhead"), nullptr);
}

TEST_F(OwnLab, TheSimulatorNamesAnEditsBug) {
  const auto error = [&](const char* from, const char* to) {
    return first_result(
        {"dot-product", "--variant=tree", "--lab-code", edit_of("dot-product", from, to)})["error"];
  };
  EXPECT_EQ(error("i += threads", "i += threads"), nullptr);
  EXPECT_CONTAINS(error("slots[me + half]", "slots[me + 2 * half]").get<std::string>(), "slots");
  EXPECT_CONTAINS(error("by_tree(", "by_tree(int more, ").get<std::string>(), "keep those param");
  EXPECT_CONTAINS(error("by_tree(", "by_trees(").get<std::string>(), "\"by_tree\" is undefined");
}

TEST_F(OwnLab, AFolderRunsWithNoRebuild) {
  const json results = json_of(
      {"lab", "run", fixture("transpose-lab"), "--backend=cpu", "--sweep=padding"})["results"];
  std::vector<json> costs;
  for (json result : results) {
    EXPECT_EQ(result["checked_values"], 4096);
    costs.push_back({result["figures"]["sectors"]["value"], result["figures"]["ways"]["value"]});
  }
  EXPECT_EQ(json(costs), json::parse("[[32, null], [4, 32], [4, 1]]"));
}

TEST_F(OwnLab, OneInTheSettingsFolderIsListedAndABadOneIsNamed) {
  const ChangedVariable settings(is_windows ? "APPDATA" : "XDG_CONFIG_HOME", folder / "");
  const std::filesystem::path labs = settings_folder() / "labs";
  std::filesystem::create_directories(labs / "broken");
  std::filesystem::copy(path_from_utf8(fixture("transpose-lab")), labs / "turn");
  write_file(labs / "broken/lab.toml", "");
  const CommandResult listed = run_warpscope({"lab", "list"});
  EXPECT_CONTAINS(listed.out, "Transpose: naive, tiled");
  EXPECT_CONTAINS(listed.errors, "does not contain kernels.cu");
  EXPECT_EQ(first_result({"turn", "--variant=tiled"})["error"], nullptr);
}

TEST_F(OwnLab, OneThatAFileNamesRunsOnlyIfItIsTrusted) {
  write_file(folder.path() / "scene.toml",
             fmt::format("view = \"lab\"\nlab = '{}'\n", fixture("transpose-lab")));
  const auto slide = [&](const char* trust) {
    expect_success(
        {"export", folder / "scene.toml", trust, "--backend=cpu", "-o", folder / "slide.svg"});
    return read_bytes(folder / "slide.svg");
  };
  EXPECT_CONTAINS(slide("--trust-kernel=no"), "does not run automatically");
  EXPECT_CONTAINS(slide("--trust-kernel"), "Line 6 writes to[]: 32 sectors");
}

TEST(LabToml, NamesEachMistake) {
  const LabRef good = find_lab(fixture("transpose-lab"));
  for (const auto& [from, to, message] : std::vector<std::array<const char*, 3>>{
           {"bytes =", "byts =", "line 12: 'byts' is not a setting; the nearest is 'bytes'"},
           {"start = 4096", "start = 5", "5 is not one of the stops"},
           {"[0, 1]", "[1, 0]", "larger than the one before"},
           {"float to", "flot to", "to needs a type"},
           {" = i % 1009", "", "give its contents"},
           {"side / 32, side", "size / 32, side", "'size' has no value"},
           {"output = \"to\"", "output = \"from\"", "not const"},
           {"kernel = \"naive\"", "", "needs `kernel`"},
           {"kernel = \"naive\"", "helper = \"cub\"", "only a built-in lab"},
           {"name = \"tiled\"", "name = \"naive\"", "naive is set twice"},
           {"side = 64", "width = 64", "neither a slider nor a size"}}) {
    LabFiles files = good->files;
    files["lab.toml"] = replaced(files["lab.toml"], from, to);
    EXPECT_CONTAINS(input_error_of([&] { parse_lab("mine", files); }), message);
  }
}

TEST(LabProgram, IsShortAndHasARealLaunch) {
  const std::string program = standalone_program(LabPlan({find_lab("vector-add"), 1}));
  EXPECT_CONTAINS(program,
                  "many_blocks<<<(count + block - 1) / block, block>>>(d_a, d_b, d_c, count);");
  EXPECT_LT(std::ranges::count(program, '\n'), 150);
}

TEST(CliLab, TheSimulatorRunsALabsOwnKernelsWithNoCompiler) {
  const json results = json_of({"lab", "run", "cpu-gpu", "--backend=simulator"})["results"];
  EXPECT_EQ(results[0]["source"], "recorded");  // the CPU's variants have no kernel
  EXPECT_EQ(results[2]["source"], "counted");
  EXPECT_EQ(results[2]["checked_values"], 64 * 64);
  EXPECT_EQ(results[2]["median_ms"], nullptr);
}

}  // namespace
}  // namespace warpscope::testing
