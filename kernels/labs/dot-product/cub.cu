#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>
#include <vector>

struct FourProducts {
  const float4* a;
  const float4* b;
  __host__ __device__ float operator()(int i) const {
    const float4 p = a[i];
    const float4 q = b[i];
    return p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w;
  }
};

int main() {
  std::vector<float> a(summed), b(summed);
  for (int i = 0; i < summed; ++i) {
    a[i] = i % 3 == 0;
    b[i] = i % 11 < 3 ? i % 11 + 1 : 0;
  }
  const size_t bytes = summed * sizeof(float);
  float4 *d_a, *d_b;
  float* d_total;
  CUDA_CHECK(cudaMalloc(&d_a, bytes));
  CUDA_CHECK(cudaMalloc(&d_b, bytes));
  CUDA_CHECK(cudaMalloc(&d_total, sizeof(float)));
  CUDA_CHECK(cudaMemcpy(d_a, a.data(), bytes, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(d_b, b.data(), bytes, cudaMemcpyHostToDevice));

  // This iterator computes element i when CUB reads it.
  const auto products = thrust::make_transform_iterator(
      thrust::counting_iterator<int>(0), FourProducts{d_a, d_b});
  // With no scratch memory, CUB only says how much it needs.
  void* scratch = nullptr;
  size_t scratch_bytes = 0;
  CUDA_CHECK(cub::DeviceReduce::Sum(scratch, scratch_bytes, products,
                                    d_total, summed / 4));
  CUDA_CHECK(cudaMalloc(&scratch, scratch_bytes));
  CUDA_CHECK(cub::DeviceReduce::Sum(scratch, scratch_bytes, products,
                                    d_total, summed / 4));

  float total = 0;
  CUDA_CHECK(cudaMemcpy(&total, d_total, sizeof total,
                        cudaMemcpyDeviceToHost));
  const int wrong = total != total_of(summed, period);
  printf("%d of 1 values are wrong\n", wrong);

  CUDA_CHECK(cudaFree(scratch));
  CUDA_CHECK(cudaFree(d_total));
  CUDA_CHECK(cudaFree(d_b));
  CUDA_CHECK(cudaFree(d_a));
  return wrong;
}
