// Occupancy against NVIDIA's own answers. Their header is only an oracle: the app never uses it.
#include <cuda_occupancy.h>
#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include "backends/cuda/fat_binary.h"
#include "exec/cuda/driver_device.h"
#include "gpu/gpu_catalogue.h"
#include "julia/timeline.h"
#include "scene/presets.h"
#include "support/gpu.h"

namespace warpscope::testing {
namespace {

cudaOccResult oracle(const Architecture& architecture, const BlockResources& block) {
  const SmLimits& sm = architecture.sm;
  cudaOccDeviceProp device;
  device.computeMajor = architecture.capability.major;
  device.computeMinor = architecture.capability.minor;
  device.maxThreadsPerBlock = 1024;
  device.maxThreadsPerMultiprocessor = sm.threads;
  device.regsPerBlock = sm.registers_per_block;
  device.regsPerMultiprocessor = sm.registers;
  device.warpSize = 32;
  device.sharedMemPerBlock = std::size_t{48} * 1024;
  device.sharedMemPerMultiprocessor = sm.shared_bytes;
  device.numSms = 1;
  device.sharedMemPerBlockOptin = sm.shared_bytes_per_block;
  device.reservedSharedMemPerBlock = sm.reserved_shared_bytes_per_block;
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = 1024;
  kernel.numRegs = block.registers;
  kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  kernel.maxDynamicSharedSizeBytes = sm.shared_bytes_per_block;
  cudaOccDeviceState state;
  state.carveoutConfig = SHAREDMEM_CARVEOUT_MAX_SHARED;
  cudaOccResult result{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, block.threads,
                                              block.shared_bytes) != CUDA_OCC_SUCCESS) {
    result.activeBlocksPerMultiprocessor = -1;
  }
  return result;
}

TEST(OccupancyOracle, AgreesOnEveryComputeCapability) {
  constexpr std::array<unsigned, 4> flags{OCC_LIMIT_WARPS, OCC_LIMIT_BLOCKS, OCC_LIMIT_REGISTERS,
                                          OCC_LIMIT_SHARED_MEMORY};
  for (const Architecture& architecture : architectures()) {
    // CUDA 13 renamed 10.1 to 11.0, and the earlier header has only the earlier name.
    if (CUDART_VERSION < 13000 && architecture.capability.major == 11) continue;
    const auto agrees = [&](const BlockResources& block) {
      const Occupancy ours = occupancy_of(architecture.capability, architecture.sm, block);
      const cudaOccResult theirs = oracle(architecture, block);
      unsigned limits = 0;
      for (const Resource resource : ours.limited_by)
        limits |= flags[static_cast<std::size_t>(resource)];
      return ours.blocks_per_sm == theirs.activeBlocksPerMultiprocessor &&
             limits == (theirs.limitingFactors & 15);
    };
    const std::string name = architecture.capability.text();
    for (int threads = 1; threads <= 1056; threads += threads % 32 == 1 ? 31 : 1) {
      for (int registers = 0; registers <= 255; ++registers) {
        for (const int shared : {0, 10240, 49152}) {
          ASSERT_TRUE(agrees({threads, registers, shared}))
              << name << ' ' << threads << ' ' << registers << ' ' << shared;
        }
      }
    }
    for (int shared = 0; shared <= 240 << 10; shared += shared % 128 == 0 ? 1 : 127) {
      for (const int threads : {32, 256, 1024})
        ASSERT_TRUE(agrees({threads, 24, shared})) << name << ' ' << threads << ' ' << shared;
    }
  }
}

using GpuOccupancy = GpuTest;

TEST_F(GpuOccupancy, TheTablesDescribeThisDevice) {
  const GpuSpec& gpu = *backend->gpu();
  if (find_architecture(gpu.capability) == nullptr)
    GTEST_SKIP() << "this GPU is newer than the tables";
  EXPECT_EQ(gpu.sm, known_architecture(gpu.capability).sm);
  if (CUDART_VERSION / 10 != 1209) return;
  for (const auto& [symbol, attributes] : gpu.kernels) {
    const KernelAttributes shipped = compiled_kernel_attributes(gpu.capability).at(symbol);
    EXPECT_EQ(attributes.registers, shipped.registers) << symbol;
    EXPECT_EQ(attributes.static_shared_bytes, shipped.static_shared_bytes) << symbol;
  }
}

TEST_F(GpuOccupancy, AgreesWithTheDriver) {
  const GpuSpec& gpu = *backend->gpu();
  const cuda::DriverDevice device(0);
  const cuda::Driver& driver = device.driver();
  const RungBinary rungs("rungs");
  CUmodule loaded = nullptr;
  DRIVER_CHECK(driver, cuModuleLoadData, &loaded, rungs.module()->machine_code().data());
  const auto module = DRIVER_OWN(driver, loaded, cuModuleUnload);
  for (const KernelVariant& variant : all_variants()) {
    CUfunction entry = nullptr;
    DRIVER_CHECK(driver, cuModuleGetFunction, &entry, module.get(),
                 rungs.entry_of(variant).c_str());
    const KernelAttributes attributes = kernel_attributes(variant, gpu).value();
    const int max_shared = gpu.sm.shared_bytes_per_block - attributes.static_shared_bytes;
    DRIVER_CHECK(driver, cuFuncSetAttribute, entry, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                 max_shared);
    for (const int shared : {0, 5000, 16384, max_shared / 2, max_shared}) {
      BlockResources needs{0, attributes.registers, attributes.static_shared_bytes + shared};
      for (needs.threads = 1; needs.threads <= 1024; needs.threads += 31) {
        int blocks = 0;
        DRIVER_CHECK(driver, cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, entry,
                     needs.threads, shared);
        ASSERT_EQ(occupancy_of(gpu.capability, gpu.sm, needs).blocks_per_sm, blocks)
            << variant.symbol() << ' ' << needs.threads << ' ' << shared;
      }
      int grid = 0;
      int suggested = 0;
      DRIVER_CHECK(driver, cuOccupancyMaxPotentialBlockSize, &grid, &suggested, entry, nullptr,
                   shared, 0);
      ASSERT_EQ(suggested_block_size(gpu.capability, gpu.sm, needs), suggested)
          << variant.symbol() << ' ' << shared;
    }
  }
}

TEST_F(GpuOccupancy, SharedMemoryReallyLowersTheBlocksOnAnSm) {
  const GpuSpec& gpu = *backend->gpu();
  Scene scene = find_preset("spirals").applied_to({});
  for (const int shared : {0, gpu.sm.shared_bytes / 4, gpu.sm.shared_bytes_per_block}) {
    scene.launch.shared_bytes = shared;
    const LaunchPlan plan = plan_of(scene);
    const Schedule schedule = backend->trace(plan, {}).value();
    ASSERT_EQ(std::ssize(schedule.blocks), plan.grid.area());
    const Timeline timeline(schedule, plan);
    EXPECT_EQ(
        timeline.max_resident(),
        occupancy_of(gpu.capability, gpu.sm, block_resources(plan, gpu).value()).blocks_per_sm)
        << shared;
    EXPECT_NEAR(timeline.duration_us() / 1e3, schedule.instrumented_ms.value(),
                0.05 * *schedule.instrumented_ms);
  }
}

}  // namespace
}  // namespace warpscope::testing
