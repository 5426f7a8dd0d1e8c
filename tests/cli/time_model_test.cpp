// The time model as users reach it: through exec, recordings and labs.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "base/assets.h"
#include "document/recording_file.h"
#include "gpu/calibration.h"
#include "gpu/gpu_catalogue.h"
#include "gpu/model_accuracy.h"
#include "platform/output_file.h"
#include "support/exec_program.h"
#include "support/helpers.h"

namespace warpscope::testing {
namespace {

constexpr const char* four_small_kernels = R"(#include <stdio.h>
__global__ void spin(float* x) { for (int k = 0; k < 40000; ++k) *x = *x * 0.5f + 1; }
int main() {
  float* x;
  cudaMalloc(&x, 16);
  cudaMemset(x, 0, 16);
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaStream_t streams[4];
  for (int k = 0; k < 4; ++k) cudaStreamCreate(&streams[k]);
  for (int used = 1; used <= 4; used += 3) {
    cudaEventRecord(start);
    for (int k = 0; k < 4; ++k) spin<<<1, 1, 0, streams[k % used]>>>(x + k);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float ms;
    cudaEventElapsedTime(&ms, start, stop);
    printf("%f ", ms);
  }
  cudaFree(x);
})";

nlohmann::json shipped_calibration() {
  return nlohmann::json::parse(asset("assets/recordings/calibrations/h200.json"));
}

class ModelledProgram : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!has_compiler("nvrtc")) GTEST_SKIP() << "there is no NVRTC";
  }

  // Returns its first launch in the report.
  nlohmann::json run(std::vector<std::string> options) {
    result = exec_source(four_small_kernels, {.options = std::move(options)});
    EXPECT_EQ(result.exit_code, 0) << result.errors;
    std::ranges::replace(result.errors, '\n', ' ');
    return result.report.at("launches").at(0);
  }

  TemporaryFolder folder;
  ExecResult result;
};

TEST_F(ModelledProgram, HasItsKnownErrorAndItsLimit) {
  const nlohmann::json launch = run({"--gpu", "h100"});
  EXPECT_EQ(launch["model_error"], simulator_model_checks[0].median_error);
  EXPECT_EQ(launch["limit"], "too-few-threads");
  EXPECT_CONTAINS(result.errors, "Limited by too few threads: spin.");
  EXPECT_CONTAINS(result.errors, "its median error on this GPU is");

  EXPECT_TRUE(run({"--gpu", "t4"})["model_error"].is_null());
  EXPECT_CONTAINS(result.errors, "scaled from an H100's. The model was never checked on this GPU");
}

TEST_F(ModelledProgram, HasEventsThatShowSmallKernelsOverlapping) {
  const double one = run({})["modelled_ms"];
  double in_turn = 0;
  double together = 0;
  std::istringstream(result.out) >> in_turn >> together;
  EXPECT_NEAR(in_turn / one, 4, 0.2);
  EXPECT_NEAR(together / one, 1.2, 0.2);
}

TEST_F(ModelledProgram, FollowsTheCalibrationOfARecording) {
  nlohmann::json recording = shipped_calibration();
  recording["gpu"]["name"] = "A lecturer's GPU";
  recording["gpu"]["calibration"]["launch_us"] = 5000;
  write_file(folder.path() / "own.json", recording.dump());
  const nlohmann::json launch = run({"--recording", folder / "own.json"});
  EXPECT_NEAR(launch["modelled_ms"], 5.5, 0.5);
  EXPECT_TRUE(launch["model_error"].is_null());
  EXPECT_EQ(result.errors.find("scaled"), std::string::npos);

  expect_bad_input({"exec", folder / "a.cu", "--recording", folder / "own.json", "--gpu", "t4"},
                   "give only one");
  recording["gpu"]["calibration"]["l2_latency"] = 0;
  write_file(folder.path() / "own.json", recording.dump());
  expect_bad_input({"exec", folder / "a.cu", "--recording", folder / "own.json"}, "damaged");
}

TEST(ShippedCalibrations, AreWholeRecordingsOfGpusInTheCatalogue) {
  for (const char* key : {"h100", "h200"}) {
    const std::string_view text = asset(fmt::format("assets/recordings/calibrations/{}.json", key));
    const Recording recording = decode_recording(text);
    EXPECT_EQ(recording.gpu.name, find_gpu(key).gpu.name);
    EXPECT_EQ(recording.gpu.calibration.size(), calibration_values.size());
    EXPECT_EQ(encode_recording(recording), text);
  }
}

TEST(ModelledLab, HasTimesNearTheRecordedOnes) {
  const auto results = [](const char* option, const char* value) {
    return nlohmann::json::parse(
        expect_success({"lab", "run", "transpose", "--json", option, value}))["results"];
  };
  const nlohmann::json recorded = results("--source", "recorded");
  const nlohmann::json modelled = results("--backend", "simulator");
  for (std::size_t variant = 0; variant < recorded.size(); ++variant) {
    EXPECT_TRUE(modelled[variant]["median_ms"].is_null());
    EXPECT_NEAR(modelled[variant]["modelled_ms"].get<double>() /
                    recorded[variant]["median_ms"].get<double>(),
                1, 0.3);
  }
  EXPECT_EQ(modelled[0]["limit"], "uncoalesced");
  EXPECT_EQ(modelled[1]["limit"], "bank-conflicts");
}

}  // namespace
}  // namespace warpscope::testing
