// The whole program on tests/fake_driver/: old drivers, little memory and a display's watchdog.
#include <cuda.h>
#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>
#include <reproc++/drain.hpp>
#include <reproc++/run.hpp>

#include "base/parse.h"
#include "document/recording_file.h"
#include "gpu/gpu_catalogue.h"
#include "labs/lab_source.h"
#include "platform/child_process.h"
#include "platform/output_file.h"
#include "support/editing.h"
#include "support/fake_engine.h"
#include "support/helpers.h"

namespace warpscope::testing {
namespace {

constexpr int oldest_cuda = CUDA_VERSION / 1000 * 1000;

class FakeDriver : public ::testing::Test {
 protected:
  CommandResult start(const std::vector<std::string>& command) {
    settings["LD_LIBRARY_PATH"] = path_text(own_program().parent_path() / "fake-driver");
    settings["FAKE_CUDA_LOG"] = folder / "log";
    write_file(path_from_utf8(folder / "log"), "");
    reproc::options options;
    options.env.extra = settings;
    options.redirect.err.type = reproc::redirect::pipe;
    CommandResult result{};
    result.exit_code = reproc::run(command, options, reproc::sink::string(result.out),
                                   reproc::sink::string(result.errors))
                           .first;
    return result;
  }

  CommandResult run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), path_text(own_program().parent_path() / "warpscope"));
    return start(arguments);
  }

  std::string file_with(std::string_view source) {
    write_file(path_from_utf8(folder / "mine.cu"), source);
    return folder / "mine.cu";
  }

  CommandResult bench(std::string_view source) {
    return run({"bench", "--kernel", file_with(source), "--size", "32x32"});
  }

  CommandResult small_add(std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"lab", "run", "vector-add", "--variant", "many-blocks", "--sliders",
                               "count=1000000", "--json"});
    return run(std::move(more));
  }

  CommandResult edited_add(std::string_view store) {
    const std::string source = editable_source(*find_lab("vector-add"));
    return small_add(
        {"--lab-code", file_with(replaced(source, "if (i < count) c[i] = a[i] + b[i];", store))});
  }

  static nlohmann::json row_of(const CommandResult& result) {
    return nlohmann::json::parse(result.out).at("results").at(0);
  }

  [[nodiscard]] std::string log() const { return read_bytes(folder / "log"); }

  TemporaryFolder folder;
  std::map<std::string, std::string> settings;
};

std::string julia_that_does(std::string_view statement) {
  return replaced(kernel_named("mine"), "store_orbit(", fmt::format("{} store_orbit(", statement));
}

TEST_F(FakeDriver, TheCpuTakesOverFromADriverThatIsTooOld) {
  settings["FAKE_CUDA_VERSION"] = "11080";
  const std::string reason = "supports only CUDA 11.8, and this build needs driver 5";
  EXPECT_CONTAINS(run({"devices"}).out, reason);
  EXPECT_EQ(run({"render", "--size", "8x8", "-o", folder / "a.npy"}).exit_code, 0);
  const CommandResult refused = run({"render", "--backend", "cuda", "-o", folder / "a.npy"});
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_CONTAINS(refused.errors, reason);
  EXPECT_EQ(log(), "");
}

TEST_F(FakeDriver, TheOldestDriverRunsTheGuardAndTheLabs) {
  settings["FAKE_CUDA_VERSION"] = std::to_string(oldest_cuda);
  EXPECT_EQ(bench(kernel_named("mine")).errors.find("no check"), std::string::npos);
  EXPECT_CONTAINS(log(), "// guarded launch _Z4mine");
  EXPECT_EQ(row_of(small_add())["source"], "measured");
  const nlohmann::json edited = row_of(edited_add("if (i < count) c[i] = b[i] + a[i];"));
  EXPECT_TRUE(edited["error"].is_null() && edited["notice"].is_null()) << edited;
  EXPECT_CONTAINS(log(), "// guarded launch _Z11many_blocks");
}

TEST_F(FakeDriver, AKernelNeverRunsUnguardedInSilence) {
  const std::string notice = "ran with no check of its addresses, because ";
  EXPECT_CONTAINS(bench(julia_that_does("if (i + j == 0 && malloc(4) == nullptr) return;")).errors,
                  notice + "it calls malloc");
  const CommandResult lab = edited_add("if (i < count) c[i] = malloc(4) == nullptr;");
  EXPECT_CONTAINS(lab.errors, notice + "it calls malloc");
  EXPECT_CONTAINS(row_of(lab)["notice"].get<std::string>(), notice);
  settings["FAKE_CUDA_REJECTS"] = "warpscope_offence";
  EXPECT_CONTAINS(bench(kernel_named("mine")).errors, notice + "the NVIDIA driver");
  EXPECT_EQ(log().find("// guarded launch"), std::string::npos);
}

TEST_F(FakeDriver, TheWindowSaysThatAKernelRanUnguarded) {
  settings["WARPSCOPE_REQUIRE_GPU"] = "1";
  const CommandResult result =
      start({path_text(own_program()), "--gtest_filter=GpuUnguarded.TheEditorSaysWhy"});
  EXPECT_CONTAINS(result.out, "[  PASSED  ] 1 test");
}

TEST_F(FakeDriver, ALabThatDoesNotFitGivesItsRecordingAndTheReason) {
  const CommandResult large = run({"lab", "run", "vector-add", "--variant", "float4", "--json"});
  EXPECT_EQ(large.exit_code, 0);
  EXPECT_EQ(row_of(large)["source"], "recorded");
  EXPECT_EQ(row_of(large)["device"], "NVIDIA H200");
  EXPECT_CONTAINS(large.errors, "needs 784 MiB of the GPU's memory, and only 255 MiB is free");
  EXPECT_EQ(
      run({"lab", "run", "vector-add", "--variant", "float4", "--source", "measured"}).exit_code,
      1);

  settings["FAKE_CUDA_PINNED_MIB"] = "1";
  EXPECT_CONTAINS(row_of(small_add())["notice"].get<std::string>(), "of pinned memory");
  // The recording does not describe an edit.
  const CommandResult edited = edited_add("if (i < count) c[i] = b[i] + a[i];");
  EXPECT_EQ(edited.exit_code, 1);
  EXPECT_TRUE(row_of(edited)["median_ms"].is_null());

  settings["FAKE_CUDA_FREE_MIB"] = "20";
  EXPECT_CONTAINS(small_add().errors, "too little to measure its bandwidth");
}

TEST_F(FakeDriver, TheCeilingsAndALabFitTheFreeMemory) {
  settings["FAKE_CUDA_FREE_MIB"] = "48";
  const nlohmann::json row = row_of(small_add());
  EXPECT_EQ(row["source"], "measured");
  EXPECT_EQ(row["checked_values"], 1000000);
}

TEST_F(FakeDriver, ALabThatWouldOutlastTheWatchdogIsNotLaunched) {
  settings["FAKE_CUDA_MS"] = "100";
  const CommandResult slow =
      run({"lab", "run", "matrix-product", "--variant", "by-column", "--sliders", "side=2048"});
  EXPECT_CONTAINS(slow.out, "recorded on NVIDIA H200");
  EXPECT_CONTAINS(slow.errors, "on Fake GTX 1050, whose display allows about 2 s");
  EXPECT_EQ(log().find("by_column"), std::string::npos);
}

TEST_F(FakeDriver, AnEndlessKernelIsStoppedBeforeTheWatchdogActs) {
  const std::string stopped = "stopped after 1.5 s, because Fake GTX 1050 drives a display";
  settings["FAKE_CUDA_HANGS"] = "mine";
  const CommandResult julia = bench(kernel_named("mine"));
  EXPECT_CONTAINS(julia.out + julia.errors, stopped);
  settings["FAKE_CUDA_HANGS"] = "many_blocks";
  EXPECT_CONTAINS(edited_add("if (i < count) c[i] = b[i] + a[i];").errors, stopped);
}

TEST_F(FakeDriver, TheWatchdogIsNamedWhenItEndsALaunch) {
  settings["FAKE_CUDA_TIMES_OUT"] = "many_blocks";
  const CommandResult result = small_add();
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_CONTAINS(result.errors, "watchdog ended a launch");
  EXPECT_CONTAINS(result.errors, "cuLaunchKernel failed at driver_device.cpp:");
  EXPECT_CONTAINS(result.errors, "(CUDA_ERROR_FAKE, 702)");
}

// The recording was made with the CUDA runtime itself.
TEST_F(FakeDriver, TheErrorsLabGivesTheRuntimesErrors) {
  const std::vector<std::string> sweep{"lab",    "run",     "bugs",    "--variant",
                                       "errors", "--sweep", "mistake", "--json"};
  const nlohmann::json measured = nlohmann::json::parse(run(sweep).out)["results"];
  settings["FAKE_CUDA_VERSION"] = "0";
  const nlohmann::json recorded = nlohmann::json::parse(run(sweep).out)["results"];
  ASSERT_EQ(measured.size(), 5);
  for (std::size_t index = 0; index < measured.size(); ++index) {
    EXPECT_EQ(measured[index]["source"], "measured");
    EXPECT_EQ(recorded[index]["source"], "recorded");
    EXPECT_EQ(measured[index]["error"], recorded[index]["error"]);
    for (const char* figure : {"sync_status", "last_error"}) {
      EXPECT_EQ(measured[index]["figures"].at(figure)["value"],
                recorded[index]["figures"].at(figure)["value"]);
    }
  }
}

TEST(CompiledKernels, AGpuGetsTheNewestCodeOfItsFamilyThatItCanRun) {
  const auto registers_for = [](ComputeCapability capability) {
    std::map<std::string, int> registers;
    for (const auto& [symbol, attributes] : compiled_kernel_attributes(capability))
      registers[symbol] = attributes.registers;
    return registers;
  };
  EXPECT_FALSE(registers_for({8, 6}).empty());
  EXPECT_NE(registers_for({8, 6}), registers_for({8, 0}));
  EXPECT_EQ(registers_for({8, 9}), registers_for({8, 6}));
  EXPECT_EQ(registers_for({6, 1}), registers_for({6, 0}));
}

}  // namespace
}  // namespace warpscope::testing
