// Kernels that each keep one part of a GPU busy. In most, an operation needs the result of the one
// before it. So one warp shows the operation's latency, and a full GPU shows its throughput.
#include "backends/cuda/device_code/microbenchmarks.h"

using warpscope::accesses_per_thread;
using warpscope::operations_per_trip;
using Job = warpscope::MicrobenchmarkJob;

namespace {

constexpr unsigned table_words = 32;
constexpr unsigned never = 0x7fedcba9;  // a result that no chain has

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a constant would be folded
__constant__ unsigned constant_zeros[table_words];

__device__ unsigned thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class Value, class Operation>
__device__ void run_chain(const Job& job, Value value, Operation operation) {
#pragma unroll 1
  for (int trip = 0; trip < job.trips; ++trip) {
#pragma unroll
    for (int k = 0; k < operations_per_trip; ++k) value = operation(value);
  }
  // Without a use of the result, the compiler would remove the chain.
  if (value == static_cast<Value>(never)) job.words[0] = 0;
}

__device__ unsigned word_at(const unsigned* table, unsigned byte) {
  return *reinterpret_cast<const unsigned*>(reinterpret_cast<const char*>(table) + byte);
}

template <class Access>
__device__ void stream(const Job& job, Access access) {
  const unsigned first = blockIdx.x * blockDim.x * accesses_per_thread + threadIdx.x;
#pragma unroll
  for (unsigned k = 0; k < accesses_per_thread; ++k)
    access(&job.words[(first + k * blockDim.x) * job.stride & job.mask]);
}

}  // namespace

extern "C" {

__global__ void do_nothing(Job) {}

__global__ void chain_f32(Job job) {
  run_chain(job, 1.0f / static_cast<float>(threadIdx.x + 2),
            [](float x) { return fmaf(x, x, 0.125f); });
}

__global__ void chain_f64(Job job) {
  run_chain(job, 0.001 * (threadIdx.x % 32), [](double x) { return fma(x, x, 0.125); });
}

__global__ void chain_logic(Job job) {
  run_chain(job, threadIdx.x % 2, [](unsigned x) { return __funnelshift_l(x, x, x); });
}

__global__ void chain_multiply(Job job) {
  run_chain(job, threadIdx.x % 2, [&](unsigned x) { return x * x + job.step; });
}

__global__ void chain_special(Job job) {
  run_chain(job, 1.0f + static_cast<float>(threadIdx.x), [](float x) {
    asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
  });
}

__global__ void chain_shuffle(Job job) {
  run_chain(job, threadIdx.x, [](unsigned x) { return __shfl_down_sync(~0U, x, 1); });
}

__global__ void chain_barrier(Job job) {
  run_chain(job, threadIdx.x, [](unsigned x) {
    __syncthreads();
    return x;
  });
}

__global__ void chain_shared(Job job) {
  __shared__ unsigned table[table_words];
  const unsigned byte = threadIdx.x % table_words * 4;
  if (threadIdx.x < table_words) table[threadIdx.x] = byte + job.words[0];
  __syncthreads();
  run_chain(job, byte, [&](unsigned x) { return word_at(table, x); });
}

// Every lane reads another word, so each load takes 32 steps.
__global__ void chain_constant(Job job) {
  run_chain(job, threadIdx.x % table_words * 4,
            [](unsigned x) { return x + word_at(constant_zeros, x); });
}

__global__ void chain_global(Job job) {
  run_chain(job, threadIdx.x % 32,
            [&](unsigned x) { return x + job.step + job.words[x & job.mask]; });
}

// The loads do not wait for each other, and all of them hit the L1 cache.
__global__ void reread_global(Job job) {
  unsigned sum = 0;
#pragma unroll 1
  for (int trip = 0; trip < job.trips; ++trip) {
    // NOLINTNEXTLINE(bugprone-implicit-widening-of-multiplication-result): widening would add work
    const unsigned* const words = job.words + threadIdx.x % 32 + trip * job.step;
#pragma unroll
    for (int k = 0; k < operations_per_trip; ++k) sum += words[32L * k];
  }
  if (sum == never) job.words[0] = 0;
}

// All lanes add to one word, so each atomic takes 32 steps.
__global__ void add_shared(Job job) {
  __shared__ unsigned table[table_words];
  if (threadIdx.x < table_words) table[threadIdx.x] = 0;
  __syncthreads();
  run_chain(job, threadIdx.x, [&](unsigned x) {
    atomicAdd(&table[threadIdx.x & job.mask], x);
    return x;
  });
  __syncthreads();
  if (table[0] == never) job.words[0] = 0;
}

// __ldcg goes past the L1 cache.
__global__ void stream_loads(Job job) {
  unsigned sum = 0;
  stream(job, [&](const unsigned* word) { sum += __ldcg(word); });
  if (sum == never) job.words[0] = 0;
}

__global__ void stream_loads_in_one_block(Job job) {
  unsigned sum = 0;
  const auto* const quads = reinterpret_cast<const uint4*>(job.words);
#pragma unroll 8
  for (int trip = 0; trip < job.trips; ++trip) {
    const uint4 quad = quads[(trip * blockDim.x + threadIdx.x) & job.mask / 4];
    sum += quad.x + quad.y + quad.z + quad.w;
  }
  if (sum == never) job.words[0] = 0;
}

__global__ void stream_stores(Job job) {
  stream(job, [](unsigned* word) { *word = 0; });
}

// It copies the first half of the words to the second half.
__global__ void stream_copy(Job job) {
  auto* const quads = reinterpret_cast<uint4*>(job.words);
  quads[job.mask / 8 + 1 + thread_number()] = quads[thread_number()];
}

// The step is 0, so the words stay zero.
__global__ void stream_atomics(Job job) {
  stream(job, [&](unsigned* word) { atomicAdd(word, job.step); });
}

__global__ void stream_float_atomics(Job job) {
  stream(job, [&](unsigned* word) {
    atomicAdd(reinterpret_cast<float*>(word), 1.0f * static_cast<float>(job.step));
  });
}

}  // extern "C"
