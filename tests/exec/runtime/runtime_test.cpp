#include "exec/runtime/runtime_fixture.h"
#include "exec/runtime/work_queue.h"

namespace warpscope::testing {
namespace {

using enum CudaError;
using RuntimeQueue = RuntimeFixture;
using RuntimeRaces = RuntimeFixture;
using RuntimeErrors = RuntimeFixture;
using RuntimeMemory = RuntimeFixture;

TEST_F(RuntimeQueue, RunsOnlyTheWorkThatIsWaitedFor) {
  int* const values = managed(2);
  const std::uint64_t first = new_stream();
  const std::uint64_t second = new_stream();
  launch(writer, values, 1, first);
  launch(writer, values + 1, 1, second);
  EXPECT_EQ(launches, 0U);
  call("cudaStreamSynchronize", second);
  EXPECT_EQ(values[0], 0);
  EXPECT_EQ(values[1], 7);
}

TEST_F(RuntimeQueue, APollFindsWorkBusyOnceAndThatIsNoFailure) {
  int* const values = managed(1);
  EXPECT_EQ(call("cudaEventQuery", recorded_event(legacy_stream)), cudaSuccess);
  launch(writer, values, 1);
  EXPECT_EQ(call("cudaStreamQuery", legacy_stream), cudaErrorNotReady);
  EXPECT_EQ(call("cudaGetLastError"), cudaSuccess);
  EXPECT_EQ(values[0], 0);
  EXPECT_EQ(call("cudaStreamQuery", legacy_stream), cudaSuccess);
  EXPECT_EQ(values[0], 7);
  EXPECT_EQ(found(), "");
}

TEST_F(RuntimeQueue, IsBounded) {
  int* const total = managed(1);
  for (std::size_t count = 0; count < WorkQueue::max_queued_work + 5; ++count)
    launch(adder, total, 1);
  EXPECT_EQ(*total, 5);
}

TEST_F(RuntimeQueue, PageableCopiesAreDoneWithTheHostsMemoryWhenTheyReturn) {
  int* const on_device = create<int*>("cudaMalloc", sizeof(int));
  int value = 5;
  copy_async(on_device, &value, sizeof value, legacy_stream);
  value = 0;
  copy_async(&value, on_device, sizeof value, legacy_stream);
  EXPECT_EQ(value, 5);
}

TEST_F(RuntimeQueue, CopiesInOppositeDirectionsOverlapInModelledTime) {
  constexpr std::size_t bytes = 4 << 20;
  char* const pinned = create<char*>("cudaMallocHost", 2 * bytes, 0);
  char* const on_device = create<char*>("cudaMalloc", 2 * bytes);
  const auto time_of_copies = [&](std::uint64_t up, std::uint64_t down) {
    const std::uint64_t start = recorded_event(legacy_stream);
    copy_async(on_device, pinned, bytes, up);
    copy_async(pinned + bytes, on_device + bytes, bytes, down);
    const std::uint64_t stop = recorded_event(legacy_stream);
    call("cudaEventSynchronize", stop);
    return create<float>("cudaEventElapsedTime", start, stop);
  };
  const std::uint64_t stream = new_stream();
  const float in_turn = time_of_copies(stream, stream);
  const double gigabytes_per_second = 2.0 * bytes / in_turn / 1e6;
  EXPECT_GT(gigabytes_per_second, 30);
  EXPECT_LT(gigabytes_per_second, 64);  // the limit of PCIe 5
  // The two directions have different rates, so the slower one takes more than half.
  EXPECT_NEAR(time_of_copies(stream, new_stream()) / in_turn, 0.55, 0.07);
}

TEST_F(RuntimeQueue, OutputThatAGpuWouldLoseGoesIntoANote) {
  launch(talker, nullptr, 1);
  call("cudaDeviceSynchronize");
  launch(talker, nullptr, 1);
  runtime.finish(true);
  EXPECT_EQ(host.printed, "hello\n");
  EXPECT_TRUE(note.ends_with("They printed:\nhello")) << note;
}

TEST_F(RuntimeQueue, ACallbackRunsWhileTheHostSleepsAndMayNotCallCuda) {
  CudaError result = cudaSuccess;
  host.callback = [&](auto) { result = call("cudaDeviceSynchronize"); };
  call("cudaLaunchHostFunc", legacy_stream, 1, 0);
  runtime.run_callbacks();
  EXPECT_EQ(result, cudaErrorNotPermitted);
}

TEST_F(RuntimeQueue, WaitingForACapturedStreamSpoilsTheCapture) {
  const std::uint64_t stream = new_stream();
  std::uint64_t graph = 1;
  call("cudaStreamBeginCapture", stream);
  launch(talker, nullptr, 1, stream);
  EXPECT_EQ(call("cudaStreamSynchronize", stream), cudaErrorStreamCaptureUnsupported);
  EXPECT_EQ(call("cudaStreamEndCapture", stream, &graph), cudaErrorStreamCaptureInvalidated);
  EXPECT_EQ(graph, 0U);
  EXPECT_EQ(call("cudaDeviceSynchronize"), cudaSuccess);
  EXPECT_EQ(launches, 0U);
}

TEST_F(RuntimeRaces, DoNotDependOnWhichStreamRunsFirst) {
  int* const values = managed(8);
  const std::uint64_t first = new_stream();
  const std::uint64_t second = new_stream();
  launch(writer, values + 3, 2, first);
  launch(reader, values, 4, second);
  call("cudaStreamSynchronize", second);
  call("cudaStreamSynchronize", first);
  ASSERT_EQ(found(), "stream-race error 6");
  EXPECT_EQ(findings.all()[0].other->source.line, 5);
  EXPECT_TRUE(last_message().starts_with(
      "The kernel reader launched on line 6 reads the memory allocated on line 2, which the kernel "
      "writer launched on line 5 writes in another stream."));
  EXPECT_TRUE(last_message().ends_with("The overlap starts at byte 12.")) << last_message();
}

TEST_F(RuntimeRaces, NeighbouringBytesReadsAndAtomicsAreSilent) {
  int* const values = managed(8);
  for (const int offset : {0, 3}) {
    const std::uint64_t stream = new_stream();
    launch(writer, values + offset, 3, stream);
    launch(reader, values + 6, 1, stream);
    launch(adder, values + 7, 4, stream);
  }
  touch(values + 6, false);
  call("cudaDeviceSynchronize");
  EXPECT_EQ(values[7], 8);
  EXPECT_EQ(found(), "");
}

TEST_F(RuntimeRaces, AnAtomicRacesWithAPlainAccess) {
  int* const total = managed(1);
  launch(adder, total, 1, new_stream());
  launch(reader, total, 1, new_stream());
  call("cudaDeviceSynchronize");
  EXPECT_EQ(found(), "stream-race error 6");
}

TEST_F(RuntimeRaces, TheDefaultStreamOrdersOnlyBlockingStreams) {
  int* const values = managed(1);
  for (const bool is_non_blocking : {false, true}) {
    launch(writer, values, 1);
    launch(reader, values, 1, new_stream(is_non_blocking));
    call("cudaDeviceSynchronize");
    EXPECT_EQ(found(), is_non_blocking ? "stream-race error 9" : "");
  }
}

TEST_F(RuntimeRaces, OrderPassesThroughEventsAndTheHost) {
  int* const values = managed(1);
  const std::array streams{new_stream(), new_stream(), new_stream(), new_stream()};
  launch(talker, nullptr, 1, new_stream());
  launch(writer, values, 1, streams[0]);
  call("cudaStreamWaitEvent", streams[1], recorded_event(streams[0]));
  call("cudaStreamWaitEvent", streams[2], recorded_event(streams[1]));
  launch(writer, values, 1, streams[2]);
  call("cudaEventSynchronize", recorded_event(streams[2]));
  touch(values, true);
  launch(writer, values, 1, streams[3]);
  call("cudaDeviceSynchronize");
  EXPECT_EQ(found(), "");
}

TEST_F(RuntimeRaces, AnEventDoesNotOrderWhatComesAfterIt) {
  int* const values = managed(1);
  const std::uint64_t first = new_stream();
  const std::uint64_t second = new_stream();
  const std::uint64_t too_early = recorded_event(first);
  launch(writer, values, 1, first);
  call("cudaStreamWaitEvent", second, too_early);
  launch(writer, values, 1, second);
  call("cudaDeviceSynchronize");
  EXPECT_EQ(found(), "stream-race error 9");
}

TEST_F(RuntimeRaces, TheHostIsWatchedOnlyWhileWorkIsQueued) {
  int* const values = managed(2);
  create<int*>("cudaMallocHost", sizeof(int), 0);
  launch(writer, values, 1);
  EXPECT_EQ(host.watched, std::set{word_of(values)});
  touch(values + 1, true);
  touch(values, false);
  EXPECT_EQ(values[0], 0);
  call("cudaDeviceSynchronize");
  EXPECT_TRUE(host.watched.empty());
  EXPECT_EQ(found(), "stream-race error 6");
}

TEST_F(RuntimeRaces, AHostThatSpinsOnAFlagSeesItSet) {
  int* const flag = managed(1);
  launch(writer, flag, 1);
  for (int spins = 0; spins < 1 << 21 && *flag == 0; ++spins) {
    runtime.on_host_access(word_of(flag), sizeof(int), false, HostSite{9});
  }
  EXPECT_EQ(*flag, 7);
}

TEST_F(RuntimeErrors, AFailedLaunchIsAnErrorOnlyIfNobodyFetchesIt) {
  launch(writer, nullptr, 2000);
  EXPECT_EQ(call("cudaGetLastError"), cudaErrorInvalidConfiguration);
  launch(writer, nullptr, 0);
  EXPECT_EQ(call("cudaDeviceSynchronize"), cudaSuccess);
  runtime.finish(true);
  EXPECT_EQ(found(), "api-error warning 2, api-error error 4");
}

TEST_F(RuntimeErrors, EachThreadHasItsOwnLastError) {
  std::jthread([&] { call("cudaSetDevice", 1); }).join();
  EXPECT_EQ(call("cudaGetLastError"), cudaSuccess);
  EXPECT_EQ(found(), "api-error warning 2");
}

TEST_F(RuntimeErrors, AFaultSurfacesAtTheNextWaitAndStaysUntilAReset) {
  int* const values = create<int*>("cudaMalloc", sizeof(int));
  std::uint64_t status = 0;
  host.callback = [&](auto arguments) { status = arguments[1]; };
  launch(writer, values, 2);
  launch(talker, nullptr, 1);
  call("cudaStreamAddCallback", legacy_stream, 1, 0);
  EXPECT_EQ(call("cudaGetLastError"), cudaSuccess);
  EXPECT_EQ(call("cudaDeviceSynchronize"), cudaErrorIllegalAddress);
  EXPECT_EQ(status, word_of(cudaErrorIllegalAddress));
  EXPECT_EQ(launches, 1U);
  EXPECT_EQ(call("cudaGetLastError"), cudaErrorIllegalAddress);
  EXPECT_EQ(call("cudaFree", values), cudaErrorIllegalAddress);
  EXPECT_EQ(launch(talker, nullptr, 1), cudaErrorIllegalAddress);
  EXPECT_EQ(call("cudaDeviceReset"), cudaSuccess);
  EXPECT_EQ(call("cudaDeviceSynchronize"), cudaSuccess);
  runtime.finish(true);
  EXPECT_EQ(found(), "out-of-bounds error 2");
}

TEST_F(RuntimeErrors, WhatIsMissingIsRefusedByName) {
  try {
    call("cudaIpcGetMemHandle");
    FAIL();
  } catch (const InputError& error) {
    EXPECT_STREQ(error.what(), "cudaIpcGetMemHandle is not supported");
  }
}

TEST_F(RuntimeMemory, ACopyThatIsTooLongFailsAndSaysWhy) {
  std::array<float, 10> values{};
  auto* const on_device = create<float*>("cudaMalloc", values.size());
  EXPECT_EQ(copy_async(on_device, values.data(), sizeof values, legacy_stream),
            cudaErrorInvalidValue);
  EXPECT_EQ(last_message(),
            "The call of cudaMemcpyAsync on line 3 failed with cudaErrorInvalidValue. It uses 40 "
            "bytes of the memory allocated on line 2, which has only 10 bytes. That is 4 times as "
            "much. Is `sizeof` missing in the allocation?");
}

TEST_F(RuntimeMemory, ACopyNeverRunsPastTheEndOfAHostArray) {
  std::array<int, 2> values{};
  int* const on_device = create<int*>("cudaMalloc", 64);
  host.max_array_bytes = sizeof values;
  EXPECT_EQ(copy_async(values.data(), on_device, 64, legacy_stream), cudaErrorInvalidValue);
  EXPECT_EQ(found(), "out-of-bounds error 3");
}

TEST_F(RuntimeMemory, ACopyThatCallsDeviceMemoryTheHostsWorksWithAWarning) {
  constexpr int host_to_device = 1;
  int* const values = create<int*>("cudaMalloc", 8);
  EXPECT_EQ(call("cudaMemcpy", values, managed(1), 4, host_to_device, 0, false), cudaSuccess);
  EXPECT_EQ(found(), "");
  EXPECT_EQ(call("cudaMemcpy", values, values + 1, 4, host_to_device, 0, false), cudaSuccess);
  EXPECT_EQ(found(), "api-error warning 5");
}

TEST_F(RuntimeMemory, ASecondFreeNamesTheFirst) {
  int* const values = create<int*>("cudaMalloc", 64);
  call("cudaFree", values);
  EXPECT_EQ(call("cudaFree", values), cudaErrorInvalidValue);
  EXPECT_TRUE(last_message().ends_with("which was already freed on line 3.")) << last_message();
}

TEST_F(RuntimeMemory, MemoryPastTheCapIsRefused) {
  int* values = nullptr;
  EXPECT_EQ(call("cudaMalloc", &values, 65 << 20), cudaErrorMemoryAllocation);
  EXPECT_EQ(call("cudaMalloc", &values, -4), cudaErrorMemoryAllocation);
  EXPECT_TRUE(last_message().ends_with("Did the size overflow an int?")) << last_message();
  EXPECT_EQ(call("cudaMalloc", &values, 63 << 20), cudaSuccess);
}

TEST_F(RuntimeMemory, AResultCannotBeStoredThroughADevicePointer) {
  int** const rows = create<int**>("cudaMalloc", 64);
  EXPECT_EQ(call("cudaMalloc", rows + 1, 64), cudaErrorInvalidValue);
  EXPECT_EQ(found(), "device-pointer error 3");
}

TEST_F(RuntimeMemory, AHostFaultIsExplainedOnlyIfItIsAboutCudasMemory) {
  int* const values = managed(1024);
  const int on_stack = 0;
  EXPECT_FALSE(runtime.on_host_fault(0, false, HostSite{7}));
  EXPECT_FALSE(runtime.on_host_fault(word_of(&on_stack), false, HostSite{7}));
  EXPECT_FALSE(runtime.on_host_fault(word_of(values), false, HostSite{7}));
  EXPECT_TRUE(runtime.on_host_fault(word_of(values + 1024), true, HostSite{8}));
  EXPECT_EQ(found(), "out-of-bounds error 8");
}

TEST_F(RuntimeMemory, FreeingInAnotherStreamRacesWithACopy) {
  int* const values = managed(1);
  const std::uint64_t first = new_stream();
  const std::uint64_t second = new_stream();
  int* const scratch = create<int*>("cudaMallocAsync", sizeof(int), 0, first);
  copy_async(scratch, values, sizeof(int), second);
  call("cudaFreeAsync", scratch, first);
  call("cudaStreamSynchronize", first);
  call("cudaStreamSynchronize", second);
  EXPECT_EQ(found(), "stream-race error 7");
}

class RuntimeWithoutChecks : public RuntimeFixture {
 protected:
  RuntimeWithoutChecks() : RuntimeFixture(false) {}
};

TEST_F(RuntimeWithoutChecks, StillReturnsErrorsButFindsNothing) {
  int* const values = managed(1);
  launch(writer, values, 1, new_stream());
  launch(writer, values, 1, new_stream());
  EXPECT_TRUE(host.watched.empty());
  EXPECT_EQ(launch(writer, values, 2000), cudaErrorInvalidConfiguration);
  runtime.finish(true);
  EXPECT_EQ(launches, 2U);
  EXPECT_EQ(found(), "");
}

}  // namespace
}  // namespace warpscope::testing
