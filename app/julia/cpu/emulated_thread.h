// Compiles the kernels' source, unchanged, for the CPU. Each kernel becomes a member function of a
// struct whose members are `threadIdx` and the other built-in variables.
#pragma once

#include <bit>

#include "kernels/julia/pixel.cuh"

namespace warpscope {

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): CUDA's own names
// Only the tests define these, where they run a warp's lanes in step.
unsigned __ballot_sync(unsigned mask, bool vote);
unsigned __shfl_sync(unsigned mask, unsigned value, int lane);
void __syncwarp();
unsigned atomicAdd(unsigned* counter, unsigned amount);
inline bool __any_sync(unsigned mask, bool vote) { return __ballot_sync(mask, vote) != 0; }
inline int __popc(unsigned bits) { return std::popcount(bits); }

#define __shared__ static thread_local
#pragma push_macro("__device__")
#undef __device__
#define __device__ static
#define __global__
#define __launch_bounds__(threads)

struct EmulatedThread {
  struct Index {
    unsigned x = 0, y = 0;
  };
  Index threadIdx, blockIdx, blockDim, gridDim;

#include "all_julia_kernels.cuh"
};

#undef __launch_bounds__
#undef __global__
#undef __shared__
#pragma pop_macro("__device__")
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace warpscope
