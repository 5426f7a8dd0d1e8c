// The executor reuses what it knows of an access, and hands short blocks out several at a time.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "sim/execution/shape_table.h"
#include "support/simulation.h"

namespace warpscope::testing {
namespace {

TEST(AccessShapes, HaveOneNumberWhereverTheyLieAndWhateverInactiveLanesHold) {
  ShapeTable table;
  Lanes<std::uint32_t> offsets{};
  for (std::uint32_t lane = 0; lane < warp_size; ++lane) offsets[lane] = 1000 - 8 * lane;
  const AccessShape first = table.find(offsets, 0xF0, 4);
  EXPECT_EQ(first.first_lane, 4);
  EXPECT_EQ(first.lane_count, 4);
  EXPECT_EQ(first.lowest_distance, -24);
  EXPECT_EQ(first.highest_distance, 0);

  for (std::uint32_t& offset : offsets) offset += 4096;
  offsets[0] = 7;
  EXPECT_EQ(table.find(offsets, 0xF0, 4).number, first.number);
  EXPECT_NE(table.find(offsets, 0xF0, 8).number, first.number);
  EXPECT_NE(table.find(offsets, 0x70, 4).number, first.number);
}

TEST(AccessShapes, NeverShareANumber) {
  ShapeTable table;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  std::map<std::uint64_t, Lanes<std::int32_t>> seen;
  for (int round = 0; round < 3000; ++round) {
    Lanes<std::uint32_t> offsets{};
    offsets[random() % warp_size] = random() % 32 * 4;
    const AccessShape& shape = table.find(offsets, all_lanes, 4);
    for (int lane = 0; lane < warp_size; ++lane)
      ASSERT_EQ(offsets[0] + shape.distances[lane], offsets[lane]);
    ASSERT_EQ(seen.try_emplace(shape.number, shape.distances).first->second, shape.distances);
  }
}

TEST(RepeatedAccess, StillFaultsWhenAnyLaneLeavesTheArray) {
  Simulation simulation(R"(extern "C" __global__ void k(char* first, int step, long long jump) {
    #pragma unroll 1
    for (int i = 0; i < 3; ++i) {
      int lane = (threadIdx.x + 16) % 32;
      *(int*)(first + i * step + 4 * lane + (i == 2 && lane == 5 ? jump : 0)) = i;
    } })");
  const DeviceAddress array = simulation.upload(std::vector<int>(34));
  const auto failure = [&](int start, int step, std::int64_t jump) {
    return simulation.run(launch_of("k", {1, 1, 1}, {32, 1, 1}, array + start, step, jump)).failure;
  };
  EXPECT_EQ(failure(0, 4, 0), std::nullopt);
  EXPECT_EQ(failure(8, -4, 0), std::nullopt);
  EXPECT_EQ(failure(4, 4, 0), FaultKind::bad_address);
  EXPECT_EQ(failure(4, -4, 0), FaultKind::bad_address);
  EXPECT_EQ(failure(0, 1, 0), FaultKind::misaligned);
  EXPECT_EQ(failure(0, 0, std::int64_t{1} << 32), FaultKind::bad_address);
}

TEST(ShortBlocks, MayWaitForABlockThatTheirOwnCoreHasReserved) {
  Simulation simulation(R"(extern "C" __global__ void k(volatile int* done) {
    int b = blockIdx.x;
    if (b % 1000 == 500) while (done[b + 1] == 0 || done[b + 40] == 0 || done[b - 1] == 0) {}
    done[b] = 1; })");
  for (const bool is_repeatable : {true, false}) {
    const DeviceAddress done = simulation.upload(std::vector<int>(8000));
    const Launch launch = launch_of("k", {8000, 1, 1}, {1, 1, 1}, done);
    EXPECT_EQ(simulation.run(launch, {}, {.is_repeatable = is_repeatable}).failure, std::nullopt);
    EXPECT_EQ(std::ranges::count(simulation.download<int>(done), 1), 8000);
  }
}

}  // namespace
}  // namespace warpscope::testing
