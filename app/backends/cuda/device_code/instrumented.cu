// Compiles the kernels again, as device functions inside a wrapper that reads the clock. The
// kernels that are timed do not contain this code.
#include "backends/cuda/device_code/measurements.h"
#include "kernels/julia/pixel.cuh"

#pragma push_macro("__global__")
#undef __global__
#define __global__ __device__  // NOLINT(bugprone-reserved-identifier)
#pragma push_macro("__launch_bounds__")
#undef __launch_bounds__
#define __launch_bounds__(threads)  // NOLINT(bugprone-reserved-identifier)
#include "all_julia_kernels.cuh"
#pragma pop_macro("__launch_bounds__")
#pragma pop_macro("__global__")

#include "backends/cuda/device_code/every_rung.cuh"

using warpscope::BlockClock;

// The one clock that all SMs share.
__device__ inline unsigned long long global_time_ns() {
  unsigned long long time = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time)::"memory");
  return time;
}

// Takes one zeroed clock per block.
template <class Real, auto Kernel>
__global__ void instrumented(JuliaJob<Real> job, BlockClock* clocks) {
  BlockClock& clock =
      clocks[(job.first_block_y + blockIdx.y) * job.grid_x + job.first_block_x + blockIdx.x];
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  if (thread == 0 && job.first_row == 0) {
    clock.start_ns = global_time_ns();
    asm volatile("mov.u32 %0, %%smid;" : "=r"(clock.sm));
    asm volatile("mov.u32 %0, %%nsmid;" : "=r"(clock.sm_count));
  }
  Kernel(job);
  // A barrier for the whole block would keep finished warps on the SM.
  __syncwarp();
  if (thread % 32 == 0) atomicMax(&clock.end_ns, global_time_ns());
}

// One thread finds the resolution of the clock.
extern "C" __global__ void find_clock_tick(unsigned long long* tick_ns) {
  *tick_ns = ~0ULL;
  unsigned long long before = global_time_ns();
  for (int changes = 0; changes < 16;) {
    const unsigned long long now = global_time_ns();
    if (now == before) continue;
    *tick_ns = min(*tick_ns, now - before);
    before = now;
    ++changes;
  }
}

struct InstrumentedEntry {
  template <class Real, auto Kernel>
  static auto of() {
    void (*const kernel)(JuliaJob<Real>, BlockClock*) = instrumented<Real, Kernel>;
    return kernel;
  }
};

template void mention_every_rung<InstrumentedEntry>();
