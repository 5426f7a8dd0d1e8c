#include <gtest/gtest.h>

#include "exec/devices/kernel_rig.h"
#include "gpu/calibration.h"
#include "gpu/gpu_catalogue.h"
#include "support/checked_launches.h"
#include "support/helpers.h"
#include "support/simulation.h"

namespace warpscope::testing {
namespace {

constexpr std::uint64_t whole_sample = UINT64_MAX;

TEST(TimeModel, IsCloseToMeasuredLaunchesThatItWasNotFittedTo) {
  const std::string folder = fixture("time_model");
  std::vector<CheckedLaunch> launches = read_checked_launches(folder);
  std::erase_if(launches, [](const CheckedLaunch& launch) { return !launch.is_held_out; });
  std::array<std::vector<Sample>, 2> errors;
  constexpr std::array gpus{"h100", "h200"};
  // Every seventh, on the two GPUs in turn.
  for (std::size_t index = 0; index < launches.size(); index += 7) {
    const char* const gpu = gpus[index % 2];
    const CheckedLaunch& launch = launches[index];
    KernelRig rig(find_gpu(gpu).gpu, {}, {.has_checks = false, .sample_budget = whole_sample});
    const double ratio =
        time_on(rig.device(), launch, compile_kernel(folder, launch), 1).median_ms /
        read_measured_times(folder, gpu).at(launch.name);
    EXPECT_NEAR(std::log2(ratio), 0, 1) << launch.name;
    errors[index % 2].push_back({std::abs(ratio - 1)});
  }
  for (const std::vector<Sample>& each : errors) EXPECT_LT(summarise(each, {}).median_ms, 0.2);
}

constexpr const char* limited_kernels = R"(
#define KERNEL(name) extern "C" __global__ void name(float* a, int n)
#define I (blockIdx.x * blockDim.x + threadIdx.x)
KERNEL(scale) { a[I * n] *= 2; }
KERNEL(scale4) { float4 v = ((float4*)a)[I]; v.x *= 2; ((float4*)a)[I] = v; }
KERNEL(floats) { float x = I; for (int k = 0; k < n; ++k) x = x * x + 1; a[I] = x; }
KERNEL(doubles) { float x = I; double y = x; for (int k = 0; k < n; ++k) y = y * y + 1; a[I] = y; }
KERNEL(roots) { float x = I; for (int k = 0; k < n; ++k) x = __sinf(x); a[I] = x; }
KERNEL(count) { atomicAdd(a + I % n, 1); }
KERNEL(first_works) { float x = I; if (blockIdx.x == 0) for (int k = 0; k < n; ++k) x = x * x + 1; a[I] = x; }
KERNEL(columns) {
  __shared__ volatile float tile[1024];
  float sum = 0;
  for (int k = 0; k < 200; ++k) sum += tile[threadIdx.x % 32 * n];
  a[I] = sum;
})";

class ModelledKernels {
 public:
  explicit ModelledKernels(const GpuSpec& gpu = default_gpu(),
                           SimulatedDeviceOptions options = {.has_checks = false,
                                                             .sample_budget = whole_sample},
                           MemoryKind kind = MemoryKind::device)
      : rig_(gpu, {}, std::move(options)),
        module_(rig_.device().load(code())),
        array_(rig_.device().allocate({128 << 20, kind})) {}

  LaunchRecord run(const char* kernel, std::uint32_t blocks, std::uint32_t threads, int n,
                   std::uint32_t shared_bytes = 0) {
    Launch launch = launch_of(kernel, {blocks, 1, 1}, {threads, 1, 1}, array_, n);
    launch.dynamic_shared_bytes = shared_bytes;
    return rig_.device().launch(module_, launch, HostSite::unknown, nullptr).record;
  }

 private:
  static std::shared_ptr<const Module> code() {
    static const std::shared_ptr<const Module> compiled = compile_module(limited_kernels);
    return compiled;
  }

  KernelRig rig_;
  ModuleId module_;
  DeviceAddress array_;
};

TEST(TimeModel, NamesWhatLimitsAKernel) {
  ModelledKernels gpu;
  const auto limit = [&](auto... launch) { return name_of(gpu.run(launch...).bottleneck); };
  EXPECT_EQ(limit("scale", 4, 256, 1), "launch");
  EXPECT_EQ(limit("scale4", 1 << 15, 256, 1), "dram");
  EXPECT_EQ(limit("scale", 1 << 13, 256, 16), "uncoalesced");
  EXPECT_EQ(limit("scale", 1 << 16, 32, 1), "block-starts");
  EXPECT_EQ(limit("scale", 1 << 15, 256, 1, 200'000), "occupancy");
  EXPECT_EQ(limit("floats", 2048, 256, 1000), "instructions");
  EXPECT_EQ(limit("floats", 8192, 8, 2000), "idle-lanes");
  EXPECT_EQ(limit("floats", 1, 32, 50'000), "too-few-threads");
  EXPECT_EQ(limit("doubles", 2048, 256, 1000), "f64");
  EXPECT_EQ(limit("roots", 2048, 256, 200), "special-functions");
  EXPECT_EQ(limit("count", 1024, 256, 1), "atomics");
  EXPECT_EQ(limit("columns", 2048, 256, 1), "shared-memory");
  EXPECT_EQ(limit("columns", 2048, 256, 32), "bank-conflicts");
  ModelledKernels whole(default_gpu(), {.has_checks = false});
  EXPECT_EQ(name_of(whole.run("first_works", 512, 256, 50'000).bottleneck), "uneven-blocks");
  ModelledKernels mapped(default_gpu(), {.has_checks = false}, MemoryKind::pinned);
  EXPECT_EQ(name_of(mapped.run("scale", 2048, 256, 1).bottleneck), "host-memory");
}

TEST(TimeModel, AStreamingKernelRunsNearTheBandwidthOfEveryGpu) {
  for (const CatalogueEntry& entry : gpu_catalogue()) {
    const double ideal = 1e3 * (256 << 20) / entry.gpu.peak_bytes_per_second();
    const double time = ModelledKernels(entry.gpu).run("scale4", 1 << 15, 256, 1).milliseconds;
    EXPECT_GT(time, ideal) << entry.key;
    EXPECT_LT(time, 1.6 * ideal) << entry.key;
  }
}

TEST(TimeModel, DoublesAreSlowOnAConsumerGpu) {
  ModelledKernels gpu(find_gpu("rtx4090").gpu);
  EXPECT_GT(gpu.run("doubles", 2048, 256, 1000).milliseconds,
            30 * gpu.run("floats", 2048, 256, 1000).milliseconds);
}

TEST(TimeModel, FollowsTheCalibrationOfItsGpu) {
  GpuSpec slower = default_gpu();
  slower.calibration["same_float_cycles"] = 2 * calibration_of(slower).same_float_cycles;
  EXPECT_NEAR(ModelledKernels(slower).run("count", 1024, 256, 1).milliseconds /
                  ModelledKernels().run("count", 1024, 256, 1).milliseconds,
              2, 0.05);
}

TEST(TimeModel, GivesTheSameTimeOnOneCoreAsOnAll) {
  const auto time = [](bool is_repeatable) {
    return ModelledKernels(default_gpu(), {.has_checks = false, .is_repeatable = is_repeatable})
        .run("count", 1000, 96, 777)
        .milliseconds;
  };
  EXPECT_EQ(time(true), time(false));
}

}  // namespace
}  // namespace warpscope::testing
