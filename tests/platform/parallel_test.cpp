#include "platform/parallel.h"

#include <gtest/gtest.h>

#include <atomic>

namespace warpscope::testing {
namespace {

// On Windows, this ends the program unless platform/windows/thread_start.cpp is linked in.
TEST(Parallel, ThreadsThatEndAtOnceCanBeJoined) {
  constexpr int rounds = 2000;
  std::atomic<int> calls = 0;
  for (int round = 0; round < rounds; ++round) parallel_for(2, {}, [&](std::int64_t) { ++calls; });
  EXPECT_EQ(calls, 2 * rounds);
}

}  // namespace
}  // namespace warpscope::testing
