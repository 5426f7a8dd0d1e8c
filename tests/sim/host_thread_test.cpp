#include <gtest/gtest.h>

#include <cstring>

#include "sim/event_log.h"
#include "support/helpers.h"

namespace warpscope::testing {
namespace {

std::shared_ptr<const Module> host_functions() {
  static const auto module = compile_module(R"(
#define FUNCTION extern "C" __device__ __noinline__
FUNCTION long apply(long (*function)(const long*), const long* value);
FUNCTION int missing();
FUNCTION long twice(const long* value) { return 2 * *value; }
FUNCTION long calls_back(long value) { return apply(twice, &value) + 1; }
FUNCTION int calls_missing() { return missing(); }
FUNCTION int read(const int* address) { return *address; }
FUNCTION long large_frame(int n) {
  int values[1000000];
  for (int i = 0; i < n; ++i) values[i] = i;
  return values[n / 2] + (n > 1000000 / 2 ? large_frame(n / 2) : 0);
}
FUNCTION int depth(int n) { return n == 0 ? 0 : depth(n - 1) % 1000003 + 1; }
FUNCTION double mixed(float a, double b, char c) { return a * b + c; }
)",
                                            {"-rdc=true"});
  return module;
}

class HostThreads : public ::testing::Test {
 protected:
  std::optional<std::uint64_t> call(const char* name, const std::vector<std::uint64_t>& arguments) {
    return thread->call(thread->address_of(name), arguments);
  }

  ExternalCall find(const PtxFunction& function) {
    if (function.name != "apply") return {};
    return [this](std::span<const std::uint64_t> arguments) {
      EXPECT_EQ(thread->memory_from(arguments[1]).size(), sizeof(long));
      return thread->call(arguments[0], arguments.subspan(1)).value();
    };
  }

  Simulation simulation{host_functions()};
  EventLog log{false};
  std::unique_ptr<HostThread> thread = simulation.simulator.start_host_thread(
      simulation.module, [this](const PtxFunction& function) { return find(function); },
      std::array<Observer*, 1>{&log});
};

TEST_F(HostThreads, PassesScalars) {
  EXPECT_EQ(
      call("mixed", {std::bit_cast<std::uint32_t>(1.5F), std::bit_cast<std::uint64_t>(3.0), 2}),
      std::bit_cast<std::uint64_t>(6.5));
}

TEST_F(HostThreads, ACallbackCanUseItsCallersStack) {
  EXPECT_EQ(call("calls_back", {20}), 41U);
  EXPECT_CONTAINS(input_error_of([&] { call("calls_missing", {}); }), "missing");
  EXPECT_EQ(call("calls_back", {4}), 9U);
}

TEST_F(HostThreads, UsesOnlyTheHostsMemoryButAtAnyAlignment) {
  AddressSpace& memory = simulation.simulator.memory();
  const Allocation& own = memory.allocate(8, MemoryKind::host);
  std::memcpy(own.data, "\0\1\2\0\0\0\0", 8);
  EXPECT_EQ(call("read", {own.address + 1}), 0x201U);
  EXPECT_EQ(call("read", {own.address + 5}), std::nullopt);
  const DeviceAddress device = simulation.upload<int>({1});
  EXPECT_EQ(call("read", {device}), std::nullopt);
  EXPECT_TRUE(thread->memory_from(device).empty());
  EXPECT_EQ(log.faults.back().nearest.value().kind, MemoryKind::device);
}

TEST_F(HostThreads, HasAStackOfEightMebibytes) {
  EXPECT_EQ(call("large_frame", {1'000'000}), 750'000U);
  EXPECT_EQ(call("depth", {20'000}), 20'000U);
  EXPECT_EQ(call("depth", {1'000'000}), std::nullopt);
  EXPECT_EQ(log.fault_kinds(), std::vector{FaultKind::stack_overflow});
}

}  // namespace
}  // namespace warpscope::testing
