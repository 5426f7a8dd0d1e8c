#include <thread>

#include "compute/cuda/device_frames.h"
#include "compute/cuda/kernel_entries.h"
#include "compute/cuda_devices.h"
#include "core/julia_job.h"
#include "core/launch_split.h"
#include "core/stopwatch.h"

namespace warpscope {
namespace {

dim3 to_dim3(Int2 size) { return {static_cast<unsigned>(size.x), static_cast<unsigned>(size.y)}; }

// Asking for a kernel's attributes also loads it, which would otherwise slow its first launch.
std::map<std::string, KernelFacts> load_kernels() {
  std::map<std::string, KernelFacts> facts;
  for (const Variant& variant : all_variants()) {
    cudaFuncAttributes attributes{};
    cuda::check(cudaFuncGetAttributes(&attributes, kernel_entry(variant)), "loading the kernels");
    facts[variant.symbol()] = {attributes.numRegs, static_cast<int>(attributes.sharedSizeBytes),
                               attributes.maxThreadsPerBlock, Source::measured};
  }
  return facts;
}

class CudaBackend final : public Backend {
 public:
  // The device must be current.
  CudaBackend(int device, GpuSpec gpu) : device_(device), gpu_(std::move(gpu)), frames_(device) {
    gpu_.kernels = load_kernels();
  }

  [[nodiscard]] std::string device_name() const override { return gpu_.name; }
  [[nodiscard]] const GpuSpec* gpu() const override { return &gpu_; }

  Rendering render(const LaunchPlan& plan, bool smooth, const StopCheck& should_stop) override {
    std::shared_ptr<DevicePlanes> planes = prepare(plan, smooth);
    if (smooth && plan.covered() != plan.picture.size) {
      planes->escape_norms.fill_bytes(0, stream_.get());
    }
    const Sample sample = run(plan, *planes, smooth, should_stop);
    return {make_device_frame(std::move(planes), smooth), sample};
  }

  Sample time(const LaunchPlan& plan, const StopCheck& should_stop) override {
    const std::shared_ptr<DevicePlanes> planes = prepare(plan, false);
    hold_stream();
    return run(plan, *planes, false, should_stop);
  }

 private:
  std::shared_ptr<DevicePlanes> prepare(const LaunchPlan& plan, bool smooth) {
    check_launch(plan, gpu_);
    cuda::use_device(device_);
    std::shared_ptr<DevicePlanes> planes = frames_.acquire(plan.picture.size, smooth);
    static_assert(unwritten == 0xffffffff);
    planes->counts.fill_bytes(0xff, stream_.get());
    return planes;
  }

  // While the GPU is held, the host queues both events and the kernel. The time between the
  // events then leaves out how long the host takes to launch.
  void hold_stream() {
    constexpr int hold_microseconds = 100;
    long long cycles = static_cast<long long>(gpu_.clock_mhz) * hold_microseconds;
    void* argument = &cycles;
    cuda::check(cudaLaunchKernel(hold_stream_entry(), 1, 1, &argument, 0, stream_.get()),
                "holding the stream");
  }

  Sample run(const LaunchPlan& plan, const DevicePlanes& planes, bool smooth,
             const StopCheck& should_stop) {
    const std::vector<Region> parts = split_launch(plan, gpu_);
    const void* const entry = kernel_entry(plan.variant);
    Sample sample{0, static_cast<int>(parts.size())};
    with_job(plan.picture, plan.grid, [&](auto job) {
      job.counts = planes.counts.data();
      job.escape_norms = smooth ? planes.escape_norms.data() : nullptr;
      for (const Region& part : parts) {
        job.first_block_x = static_cast<unsigned>(part.origin.x);
        job.first_block_y = static_cast<unsigned>(part.origin.y);
        void* argument = &job;
        cuda::check(cudaEventRecord(start_.get(), stream_.get()), "recording an event");
        cuda::check(cudaLaunchKernel(entry, to_dim3(part.size), to_dim3(plan.block), &argument, 0,
                                     stream_.get()),
                    "launching the kernel");
        cuda::check(cudaEventRecord(stop_.get(), stream_.get()), "recording an event");
        sample.milliseconds += wait_for_time(should_stop);
      }
    });
    return sample;
  }

  // Polls, so that a long kernel can be left behind and costs no CPU.
  double wait_for_time(const StopCheck& should_stop) {
    constexpr double spin_ms = 2;
    const Stopwatch waited;
    cudaError_t status = cudaEventQuery(stop_.get());
    for (; status == cudaErrorNotReady; status = cudaEventQuery(stop_.get())) {
      if (waited.elapsed_ms() < spin_ms) continue;
      throw_if_stopped(should_stop);
      std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
    cuda::check(status, "running the kernel");
    float milliseconds = 0;
    cuda::check(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()), "reading a time");
    return milliseconds;
  }

  int device_;
  GpuSpec gpu_;
  cuda::Stream stream_ = cuda::make_stream();
  cuda::Event start_ = cuda::make_event();
  cuda::Event stop_ = cuda::make_event();
  DeviceFramePool frames_;
};

}  // namespace

std::shared_ptr<Backend> open_cuda_backend(int device, GpuSpec gpu) {
  cuda::use_device(device);
  auto backend = std::make_shared<CudaBackend>(device, std::move(gpu));
  Scene trial;
  trial.picture.size = {16, 16};
  backend->time(plan_launch(trial, *backend->gpu()), {});
  return backend;
}

}  // namespace warpscope
