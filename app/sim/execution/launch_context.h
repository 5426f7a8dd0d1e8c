// What all blocks of a launch share.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>
#include <vector>

#include "sim/code/module_image.h"

namespace warpscope {

// For a few nanoseconds of work, where a mutex would put threads to sleep for far longer.
class alignas(64) SpinLock {
 public:
  void lock() {
    // Each look at the lock takes its cache line from the holder, so the looks get rarer.
    constexpr int longest_delay = 1 << 14;
    for (int delay = 128; is_held_.test_and_set(std::memory_order_acquire);) {
      do {
        for (int step = 0; step < delay; ++step)
          std::atomic_signal_fence(std::memory_order_seq_cst);
        if (delay == longest_delay) std::this_thread::yield();
        delay = std::min(2 * delay, longest_delay);
      } while (is_held_.test(std::memory_order_relaxed));
    }
  }
  void unlock() { is_held_.clear(std::memory_order_release); }

 private:
  std::atomic_flag is_held_;
};

// What lasts from one launch to the next.
struct SimulatedGpu {
  SimulatedGpu(GpuSpec gpu, std::uint64_t max_memory_bytes)
      : spec(std::move(gpu)), memory(max_memory_bytes) {}

  // Makes atomics and volatile accesses indivisible between the host's threads.
  SpinLock& lock_of(const Allocation& allocation) { return locks[allocation.id % locks.size()]; }

  std::array<SpinLock, 16> locks;
  GpuSpec spec;
  AddressSpace memory;
  std::unordered_map<TextureHandle, TextureDescription> textures;
  TextureHandle last_texture = 0;
  std::uint64_t heap_bytes = 8 << 20;
  std::uint64_t heap_bytes_in_use = 0;
  std::atomic<std::uint64_t> latest_cycle = 0;  // that any block has read from its clock
  std::uint64_t launches = 0;
};

// Answers a host thread's calls of functions that have no body.
class HostFunctions {
 public:
  virtual ~HostFunctions() = default;
  virtual void call(RunningWarp& warp, const PtxFunction& function, const CallParameters& site) = 0;
};

struct LaunchContext {
  SimulatedGpu& gpu;
  const ModuleImage& module;
  const Launch& launch;
  const DecodedFunction* kernel = nullptr;
  SharedLayout shared;
  std::vector<Allocation> parameters;
  DeviceAddress grid_workspace = 0;  // for grid.sync()
  std::uint64_t first_cycle = 0;
  HostFunctions* host = nullptr;  // null in a kernel
};

}  // namespace warpscope
