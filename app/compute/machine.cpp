#include "compute/machine.h"

#include "core/format.h"
#include "core/gpu_catalogue.h"
#include "core/output_file.h"
#include "core/recording_file.h"

namespace warpscope {
namespace {

template <class Value>
bool is_available(const std::shared_future<Value>& value, Machine::Wait wait) {
  return wait == Machine::Wait::yes ||
         value.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

bool insists_on_cuda(const Target& target) {
  return target.backend == BackendChoice::cuda ||
         (target.backend == BackendChoice::automatic && target.device);
}

Machine::Machine(CpuMethod method, CudaAccess access, std::function<void()> on_progress)
    : access_(std::move(access)),
      on_progress_(std::move(on_progress)),
      cpu_(make_cpu_backend(method)) {}

template <class Value>
Machine::Pending<Value> Machine::start(std::function<Value()> work) {
  std::packaged_task<Value()> task(std::move(work));
  Pending<Value> pending{task.get_future().share(), {}};
  pending.worker = std::async(std::launch::async, [this, task = std::move(task)]() mutable {
    task();
    if (on_progress_) on_progress_();
  });
  return pending;
}

const CudaSurvey* Machine::survey(Wait wait) {
  if (!survey_.value.valid()) survey_ = start(access_.survey);
  if (!is_available(survey_.value, wait)) return nullptr;
  const CudaSurvey& found = survey_.value.get();
  if (access_.prefer && found.devices.size() > 1) {
    preferred_device_ = std::exchange(access_.prefer, nullptr)().value_or(0);
  }
  return &found;
}

BackendSelection Machine::select(const Target& target, Wait wait) {
  if (target.backend == BackendChoice::cpu) return {cpu_, {}, "the CPU was chosen"};
  const CudaSurvey* found = survey(wait);
  if (found == nullptr) return {cpu_, {}, "CUDA is starting", true};
  if (found->devices.empty()) return {cpu_, {}, found->problem};

  const int device = target.device.value_or(preferred_device_);
  if (device < 0 || device >= std::ssize(found->devices)) {
    return {cpu_,
            {},
            fmt::format("there is no device {}: this machine has {}, numbered from 0", device,
                        format_plural(std::ssize(found->devices), "GPU"))};
  }
  if (failures_.contains(device)) return {cpu_, {}, failures_[device]};

  auto& opening = opened_[device];
  if (!opening.value.valid()) {
    opening = start<std::shared_ptr<Backend>>(
        [this, device, gpu = found->devices[device]] { return access_.open(device, gpu); });
  }
  if (!is_available(opening.value, wait)) return {cpu_, {}, "CUDA is starting", true};
  try {
    return {opening.value.get(), device};
  } catch (const std::exception& error) {
    give_up_on(device, fmt::format("on {}, {}", found->devices[device].name, error.what()));
    return {cpu_, {}, failures_[device]};
  }
}

BackendSelection Machine::require(const Target& target) {
  BackendSelection selection = select(target, Wait::yes);
  if (insists_on_cuda(target) && !selection.cuda_device) {
    throw InputError("CUDA was asked for, but {}; use --backend cpu, or see `warpscope devices`",
                     selection.why_not_cuda);
  }
  return selection;
}

const Recording& Machine::recording(const Target& target) {
  if (target.recording.empty()) return shipped_recording();
  for (const auto& [path, opened] : recordings_) {
    if (path == target.recording) return opened;
  }
  return open_recording(target.recording);
}

const Recording& Machine::open_recording(const std::string& path) {
  return recordings_.emplace_front(path, read_recording(path_from_utf8(path))).second;
}

const GpuSpec& Machine::target_gpu(const Target& target, Wait wait) {
  if (!target.gpu.empty()) return find_gpu(target.gpu).gpu;
  if (!target.recording.empty() || target.source == TimeSource::recorded)
    return recording(target).gpu;
  const CudaSurvey* found = survey(wait);
  const int device = target.device.value_or(preferred_device_);
  if (found == nullptr || device < 0 || device >= std::ssize(found->devices))
    return shipped_recording().gpu;
  // A device that is open has also been asked about its kernels.
  if (opened_.contains(device)) {
    const BackendSelection open = select({BackendChoice::cuda, device}, Wait::no);
    if (open.cuda_device) return *open.backend->gpu();
  }
  return found->devices[device];
}

BenchSetup Machine::bench_setup(const Target& target, Wait wait) {
  std::shared_ptr<Backend> backend = select(target, wait).backend;
  const GpuSpec& gpu = target_gpu(target, wait);
  const bool measures = target.source == TimeSource::automatic && gpu.source == Source::measured;
  return {std::move(backend), &gpu, &recording(target),
          measures ? TimeSource::measured : target.source};
}

}  // namespace warpscope
