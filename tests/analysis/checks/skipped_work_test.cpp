// The race check leaves out or puts off what cannot race. These races must still be found.
#include <gtest/gtest.h>

#include "analysis/checks/argument_use.h"
#include "analysis/checks/checked_simulation.h"

namespace warpscope::testing {
namespace {

// Each kernel reads `in` on its first line, and has another way to write on its second.
constexpr const char* aliasing_kernels = R"(
struct Pair { int size; int* data; };
__device__ __noinline__ void clear(int* target) { *target = 0; }
#define KERNEL(name) extern "C" __global__ void name(const int* in, int* out, int** table, \
    Pair pair, unsigned low, unsigned high) { int t = threadIdx.x; out[t] = in[t + 64];
KERNEL(plain) }
KERNEL(chosen) (high == 0 ? out : pair.data)[t + 65] = 0; }
KERNEL(in_struct) pair.data[t + 65] = 0; }
KERNEL(loaded) table[0][t + 65] = 0; }
KERNEL(joined) ((int*)((unsigned long long)high << 32 | low))[t + 65] = 0; }
KERNEL(called) clear(pair.data + t + 65); }
KERNEL(atomic) atomicAdd(pair.data + t + 65, 1); }
)";

class ArgumentUses : public ::testing::Test {
 protected:
  Launch launch(const char* kernel, DeviceAddress written) {
    const DeviceAddress table = simulation.zeros(8);
    std::memcpy(simulation.simulator.memory().find(table)->data, &written, sizeof written);
    return launch_of(kernel, {1, 1, 1}, {64, 1, 1}, in, out, table,
                     std::array<DeviceAddress, 2>{0, written}, static_cast<std::uint32_t>(written),
                     static_cast<std::uint32_t>(written >> 32));
  }
  bool may_race(const char* kernel, DeviceAddress written, DeviceAddress array) {
    const Module& module = simulation.module.module();
    return ArgumentUse(module.ptx(), module.kernel(kernel))
        .may_race_in(*simulation.simulator.memory().find(array), launch(kernel, written));
  }

  CheckedSimulation simulation{aliasing_kernels};
  DeviceAddress in = simulation.zeros(1024);
  DeviceAddress out = simulation.zeros(1024);
  DeviceAddress other = simulation.zeros(1024);
};

TEST_F(ArgumentUses, AnInputRacesHoweverTheWritingPointerArrives) {
  for (const char* kernel : {"chosen", "in_struct", "loaded", "joined", "called", "atomic"}) {
    const MemoryEvidence evidence = simulation.check(launch(kernel, in));
    ASSERT_EQ(evidence.races.size(), 1) << kernel;
    EXPECT_EQ(evidence.races[0].allocation.address, in) << kernel;
    EXPECT_EQ(evidence.races[0].count, 63) << kernel;
    EXPECT_EQ(lines_in(simulation.check(launch(kernel, other))), "") << kernel;
  }
}

TEST_F(ArgumentUses, OnlyArraysWithConflictingUsesNeedAHistory) {
  EXPECT_FALSE(may_race("plain", in, in));
  EXPECT_TRUE(may_race("plain", in, out));
  EXPECT_FALSE(may_race("in_struct", other, in));
  EXPECT_TRUE(may_race("in_struct", in - 4096, in));
  EXPECT_FALSE(may_race("atomic", other, other));
  EXPECT_TRUE(may_race("loaded", other, in));
}

TEST(DeferredAccesses, AWriteRacesWithTheFirstOfManyReads) {
  CheckedSimulation simulation(R"(extern "C" __global__ void k(int* out, int reads) {
    __shared__ int tile[128]; int t = threadIdx.x; tile[t] = tile[t + 64] = 0; __syncthreads();
    int sum = t == 0 ? tile[127 + *out] : 0;
    for (unsigned i = 0; i < reads; ++i) sum += tile[(t * i) % 64];
    if (t == 63) tile[127] = sum;
    out[t + 1] = sum; })");
  for (const int reads : {0, 10, 5000}) {
    EXPECT_EQ(lines_in(simulation.check(1, 64, simulation.zeros(1024), reads)), "race 3-5")
        << reads;
  }
}

TEST(GridRaces, ManyShortBlocksGiveTheSameEvidenceOnAnyNumberOfCores) {
  CheckedSimulation simulation(R"(extern "C" __global__ void k(int* data) {
    int i = blockIdx.x * 32 + threadIdx.x;
    data[i] = data[i + 40001] + 1; })");
  constexpr std::uint32_t blocks = 6000;
  for (const bool is_repeatable : {true, false, false}) {
    const Launch launch = launch_of("k", {blocks, 1, 1}, {32, 1, 1},
                                    simulation.zeros(sizeof(int) * (32 * blocks + 40001)));
    const MemoryEvidence evidence = simulation.check(launch, {.is_repeatable = is_repeatable});
    ASSERT_EQ(evidence.races.size(), 1);
    EXPECT_EQ(evidence.races[0].count, 32 * blocks - 40001);
    EXPECT_EQ(evidence.races[0].offset, 4 * 40001);
  }
}

}  // namespace
}  // namespace warpscope::testing
