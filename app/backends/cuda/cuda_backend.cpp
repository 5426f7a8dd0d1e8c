#include <deque>

#include "backends/cuda/ceilings.h"
#include "backends/cuda/device_code/measurements.h"
#include "backends/cuda/device_frames.h"
#include "backends/cuda/fat_binary.h"
#include "backends/cuda/microbenchmarks.h"
#include "backends/cuda_devices.h"
#include "backends/device_launch.h"
#include "exec/devices/guarded_module.h"
#include "kernels/julia/job.cuh"
#include "scene/scene_launch.h"

namespace warpscope {
namespace {

Schedule schedule_from(const std::vector<BlockClock>& clocks) {
  const unsigned long long first = std::ranges::min(clocks, {}, &BlockClock::start_ns).start_ns;
  const auto in_us = [&](unsigned long long ns) { return static_cast<float>(ns - first) / 1e3F; };
  Schedule schedule{{}, static_cast<int>(clocks.front().sm_count)};
  schedule.blocks.reserve(clocks.size());
  for (const BlockClock& clock : clocks) {
    schedule.blocks.push_back({in_us(clock.start_ns), in_us(std::max(clock.end_ns, clock.start_ns)),
                               static_cast<std::uint16_t>(clock.sm)});
  }
  return schedule;
}

struct LoadedRungs {
  LoadedRungs(Device& device, std::string_view name)
      : binary(name), module(load_on(device, binary.module())) {}

  RungBinary binary;
  OwnedModule module;
};

struct LoadedUserKernel {
  LoadedUserKernel(Device& device, std::shared_ptr<const MachineCode> machine_code)
      : code(std::move(machine_code)), module(load_on(device, code->module)) {
    try {
      guarded.emplace(device, *code->module, code->name);
    } catch (const CannotGuard& error) {
      notice = error.notice();
    }
  }

  std::shared_ptr<const MachineCode> code;
  OwnedModule module;
  std::optional<GuardedModule> guarded;
  Message notice;  // why there is no guarded copy
};

class CudaBackend final : public Backend {
 public:
  CudaBackend(int ordinal, GpuSpec gpu) : gpu_(std::move(gpu)), device_(ordinal), frames_(ordinal) {
    gpu_.kernels.clear();
    for (const KernelVariant& variant : all_variants()) {
      gpu_.kernels[variant.symbol()] =
          device_.resources(rungs_.module.get(), rungs_.binary.entry_of(variant)).attributes;
    }
  }

  [[nodiscard]] Message device_name() const override { return verbatim(gpu_.name); }
  [[nodiscard]] const GpuSpec* gpu() const override { return &gpu_; }

  Rendering render(const LaunchPlan& plan, bool smooth, const StopCheck& should_stop) override {
    run_guarded(plan, smooth, should_stop);
    std::shared_ptr<DevicePlanes> planes = prepare(plan, smooth);
    const JuliaBuffers buffers = buffers_of(*planes, smooth);
    const Sample sample = run(plan, buffers, {.hides_host = false, .should_stop = should_stop});
    if (plan.variant.code) check_spare_counts(plan, buffers);
    Rendering rendering{std::make_shared<DeviceFrame>(std::move(planes), smooth), sample};
    if (plan.variant.kernel->skips_steps) rendering.skipped_steps.reset();
    return rendering;
  }

  Sample time(const LaunchPlan& plan, const StopCheck& should_stop) override {
    run_guarded(plan, false, should_stop);
    const std::shared_ptr<DevicePlanes> planes = prepare(plan, false);
    return run(plan, buffers_of(*planes, false), {.should_stop = should_stop});
  }

  std::optional<Schedule> trace(const LaunchPlan& plan, const StopCheck& should_stop) override {
    if (const Message reason = cannot_trace_reason(plan); !reason.empty()) throw InputError(reason);
    const std::shared_ptr<DevicePlanes> planes = prepare(plan, false);
    if (!instrumented_) instrumented_.emplace(device_, "instrumented");
    const ModuleId module = instrumented_->module.get();
    const std::uint64_t bytes = plan.grid.area() * sizeof(BlockClock);
    const OwnedMemory clocks = allocate_on(device_, bytes);
    JuliaBuffers buffers = buffers_of(*planes, false);
    buffers.block_clocks = clocks.get();
    Sample instrumented;
    // The first run warms the caches.
    for (int attempt = 0; attempt < 2; ++attempt) {
      device_.fill(clocks.get(), std::byte{0}, bytes);
      instrumented =
          launch_parts(device_, module, instrumented_->binary.entry_of(plan.variant), plan,
                       split_launch(plan, gpu_), buffers, {.should_stop = should_stop});
    }
    Schedule schedule =
        schedule_from(read_values<BlockClock>(device_, clocks.get(), plan.grid.area()));
    schedule.device = device_name();
    schedule.instrumented_ms = instrumented.milliseconds;
    schedule.plain_ms = time(plan, should_stop).milliseconds;
    device_.time(module, {.kernel = "find_clock_tick", .arguments = {argument_bytes(clocks.get())}},
                 {.hides_host = false});
    schedule.tick_us =
        static_cast<double>(read_values<std::uint64_t>(device_, clocks.get(), 1)[0]) / 1e3;
    return schedule;
  }

  std::optional<Ceilings> measure_ceilings() override {
    return measure_device_ceilings(device_, rungs_.module.get());
  }

  std::map<std::string, double> calibrate() override { return run_microbenchmarks(device_); }

  void load(const std::shared_ptr<const MachineCode>& code) override {
    if (!user_kernel_ || user_kernel_->code != code) user_kernel_.emplace(device_, code);
  }

  // Without smooth colour, job.escape_norms is null, so each setting of `smooth` is checked.
  Message run_guarded(const LaunchPlan& plan, bool smooth, const StopCheck& should_stop) override {
    constexpr std::size_t max_remembered = 256;
    if (!plan.variant.code) return {};
    if (!user_kernel_.value().guarded) return user_kernel_.value().notice;
    const std::pair key(plan, smooth);
    if (std::ranges::find(passed_guard_, key) != passed_guard_.end()) return {};
    try {
      launch_guarded(plan, smooth, should_stop);
    } catch (const CannotGuard& error) {
      return error.notice();
    }
    if (passed_guard_.size() == max_remembered) passed_guard_.pop_back();
    passed_guard_.push_front(key);
    return {};
  }

 private:
  std::shared_ptr<DevicePlanes> prepare(const LaunchPlan& plan, bool smooth) {
    check_launch(plan, gpu_);
    std::shared_ptr<DevicePlanes> planes = frames_.acquire(plan.picture.size, smooth);
    clear_pixels(device_, plan, buffers_of(*planes, smooth), planes->values());
    return planes;
  }

  // The frames and the Device share the GPU's primary context.
  [[nodiscard]] JuliaBuffers buffers_of(const DevicePlanes& planes, bool smooth) const {
    return {planes.counts(), smooth ? planes.escape_norms() : 0, next_batch_.get()};
  }

  Sample run(const LaunchPlan& plan, const JuliaBuffers& buffers, const TimingOptions& options) {
    const bool is_users = static_cast<bool>(plan.variant.code);
    return launch_parts(
        device_, is_users ? user_kernel_.value().module.get() : rungs_.module.get(),
        is_users ? user_kernel_.value().code->name : rungs_.binary.entry_of(plan.variant), plan,
        split_launch(plan, gpu_), buffers, options);
  }

  void launch_guarded(const LaunchPlan& plan, bool smooth, const StopCheck& should_stop) {
    const GuardedModule& guarded = user_kernel_.value().guarded.value();
    const std::string& kernel = user_kernel_.value().code->name;
    const std::shared_ptr<DevicePlanes> planes = prepare(plan, smooth);
    const JuliaBuffers buffers = buffers_of(*planes, smooth);
    std::vector<GuardedBuffer> allowed{{buffers.counts, planes->plane_bytes()},
                                       {buffers.next_batch, sizeof(unsigned)}};
    if (smooth) allowed.push_back({buffers.escape_norms, planes->plane_bytes()});
    device_.fill(buffers.next_batch, std::byte{0}, sizeof(unsigned));
    guarded.run(launch_of(plan, whole_launch(plan), kernel, buffers), std::move(allowed),
                should_stop);
  }

  // The spare counts belong to the buffer, so a write to them passes the guarded run.
  void check_spare_counts(const LaunchPlan& plan, const JuliaBuffers& buffers) {
    const std::vector<std::uint32_t> spare = read_values<std::uint32_t>(
        device_, buffers.counts + plan.picture.size.area() * sizeof(std::uint32_t), spare_counts);
    if (std::ranges::count(spare, unwritten) == std::ssize(spare)) return;
    throw Error("the kernel wrote past the end of job.counts; is its bounds check missing?");
  }

  GpuSpec gpu_;
  cuda::DriverDevice device_;
  LoadedRungs rungs_{device_, "rungs"};
  std::optional<LoadedRungs> instrumented_;  // loaded for the first timeline
  OwnedMemory next_batch_ = allocate_on(device_, sizeof(unsigned));
  DeviceFramePool frames_;

  std::optional<LoadedUserKernel> user_kernel_;
  std::deque<std::pair<LaunchPlan, bool>> passed_guard_;  // the newest first
};

}  // namespace

std::shared_ptr<Backend> open_cuda_backend(int device, GpuSpec gpu) {
  auto backend = std::make_shared<CudaBackend>(device, std::move(gpu));
  backend->render(plan_launch({{.size = {16, 16}}}, *backend->gpu()), false, {});
  return backend;
}

}  // namespace warpscope
