// The kernels that the labs' helpers need besides the labs' own.
#include <thrust/iterator/counting_iterator.h>

#include <cstdio>
#include <cub/device/device_reduce.cuh>
#include <new>

#include "backends/cuda/device_code/measurements.h"

extern "C" __global__ void idle() {}

extern "C" __global__ void print_nothing() { printf("%s", ""); }

// As in kernels/labs/dot-product/cub.cu.
struct FourProducts {
  const float4* a;
  const float4* b;
  __device__ float operator()(int i) const {
    const float4 p = a[i];
    const float4 q = b[i];
    return p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w;
  }
};

using Plus = ::cuda::std::plus<float>;
#if CUB_VERSION >= 200800
using Tunings = cub::detail::reduce::policy_hub<float, unsigned, Plus>;
#else
using Tunings = cub::DeviceReducePolicy<float, unsigned, Plus>;
#endif

// Nothing calls this. It makes the compiler put the kernels that this call launches in the module.
cudaError_t mention_cub_kernels(std::size_t& scratch_bytes, int count, float* total) {
  return cub::DeviceReduce::TransformReduce(nullptr, scratch_bytes,
                                            thrust::counting_iterator<int>(0), total, count, Plus(),
                                            FourProducts{}, 0.0F);
}

// Shares out the items as CUB's host code does, with CUB's own tuning for this GPU.
extern "C" __global__ void plan_cub(unsigned items, int resident_blocks, warpscope::CubPlan* plan) {
  using Tuning = Tunings::MaxPolicy::ActivePolicy::ReducePolicy;
  using Share = cub::GridEvenShare<unsigned>;
  static_assert(sizeof(Share) <= sizeof plan->share);
  constexpr int waves = 5;
  auto* const share = new (plan->share) Share();
  share->DispatchInit(items, waves * resident_blocks,
                      Tuning::BLOCK_THREADS * Tuning::ITEMS_PER_THREAD);
  plan->blocks = share->grid_size;
}
