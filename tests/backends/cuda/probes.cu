#include <array>
#include <memory>
#include <stdexcept>

#include "backends/cuda/probes.h"
#include "kernels/julia/grid_stride.cuh"

namespace warpscope::testing {
namespace {

__device__ unsigned lane_id() {
  unsigned lane = 0;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

// Stands in for a kernel's loop, and stores an answer in place of a count.
__device__ Orbit<float> answer(const JuliaJob<float>& job, Orbit<float> orbit) {
  const unsigned id = threadIdx.y * blockDim.x + threadIdx.x;
  const unsigned present = __activemask();
  const unsigned lowest = __ffs(static_cast<int>(present)) - 1;
  const unsigned first = __shfl_sync(present, id, static_cast<int>(lowest)) - lowest;
  const unsigned answers[] = {blockIdx.x, blockIdx.y, threadIdx.x, threadIdx.y, lane_id(), first};
  return {orbit.z, answers[job.iterations]};
}

__global__ void sum_masks(JuliaJob<float> job, LoopTrips* trips) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned j = blockIdx.y * blockDim.y + threadIdx.y;
  if (i >= job.width || j >= job.height) return;
  for (Orbit<float> orbit = start_orbit(job, i, j);
       orbit.count < job.iterations && is_inside(job, orbit.z); ++orbit.count) {
    const unsigned active = __activemask();
    if (lane_id() == __ffs(static_cast<int>(active)) - 1) {
      atomicAdd(&trips->warp_trips, 1);
      atomicAdd(&trips->active_lanes, __popc(active));
    }
    __syncwarp(active);
    orbit.z = step(job, orbit.z);
  }
}

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorName(status));
}

// Its values start as zero.
template <class Value>
class ProbeBuffer {
 public:
  explicit ProbeBuffer(std::size_t size) : size_(size) {
    void* memory = nullptr;
    check(cudaMalloc(&memory, size * sizeof(Value)));
    memory_.reset(memory);
    check(cudaMemset(memory, 0, size * sizeof(Value)));
  }

  Value* data() const { return static_cast<Value*>(memory_.get()); }
  std::size_t size() const { return size_; }
  std::vector<Value> download() const {
    std::vector<Value> values(size_);
    check(cudaMemcpy(values.data(), data(), size_ * sizeof(Value), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  std::size_t size_;
  std::unique_ptr<void, cudaError_t (*)(void*)> memory_{nullptr, cudaFree};
};

dim3 to_dim3(Int2 size) { return {static_cast<unsigned>(size.x), static_cast<unsigned>(size.y)}; }

}  // namespace

std::vector<ThreadReport> ask_threads(const LaunchPlan& plan, JuliaJob<float> job) {
  const ProbeBuffer<unsigned> counts(plan.picture.size.area());
  std::vector<ThreadReport> reports(counts.size());
  job.counts = counts.data();
  for (job.iterations = 0; job.iterations < 6; ++job.iterations) {
    julia_grid_stride<float, answer><<<to_dim3(plan.grid), to_dim3(plan.block)>>>(job);
    check(cudaGetLastError());
    const std::vector<unsigned> answers = counts.download();
    for (std::size_t pixel = 0; pixel < answers.size(); ++pixel) {
      ThreadReport& report = reports[pixel];
      const std::array fields{&report.block.x,  &report.block.y, &report.thread.x,
                              &report.thread.y, &report.lane,    &report.first_in_warp};
      *fields[job.iterations] = static_cast<int>(answers[pixel]);
    }
  }
  return reports;
}

LoopTrips count_active_masks(const LaunchPlan& plan, const JuliaJob<float>& job) {
  const ProbeBuffer<LoopTrips> trips(1);
  sum_masks<<<to_dim3(plan.grid), to_dim3(plan.block)>>>(job, trips.data());
  check(cudaGetLastError());
  return trips.download()[0];
}

}  // namespace warpscope::testing
