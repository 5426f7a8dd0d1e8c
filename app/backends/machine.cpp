#include "backends/machine.h"

#include "document/recording_file.h"
#include "gpu/gpu_catalogue.h"
#include "platform/output_file.h"

namespace warpscope {
namespace {

template <class Value>
bool is_available(const std::shared_future<Value>& value, Machine::Wait wait) {
  return wait == Machine::Wait::yes ||
         value.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

bool requires_cuda(const Target& target) {
  return target.backend == BackendChoice::cuda ||
         (target.backend == BackendChoice::automatic && target.device);
}

Machine::Machine(CpuMethod method, MachineOptions machine_options,
                 std::function<void()> on_progress)
    : method_(method),
      options_(std::move(machine_options)),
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

const CudaDeviceList* Machine::cuda_devices(Wait wait) {
  if (!cuda_devices_.value.valid()) cuda_devices_ = start(options_.cuda_devices);
  if (!is_available(cuda_devices_.value, wait)) return nullptr;
  const CudaDeviceList& found = cuda_devices_.value.get();
  if (options_.prefer && found.devices.size() > 1) {
    preferred_device_ = std::exchange(options_.prefer, nullptr)().value_or(0);
  }
  return &found;
}

BackendSelection Machine::select_here(const Target& target, Wait wait) {
  if (target.backend == BackendChoice::cpu) return {cpu_, {}, tr("the CPU was chosen")};
  if (target.backend == BackendChoice::simulator) return {cpu_, {}, tr("the simulator was chosen")};
  const CudaDeviceList* found = cuda_devices(wait);
  if (found == nullptr) return {cpu_, {}, tr("CUDA is starting"), true};
  if (found->devices.empty()) return {cpu_, {}, found->problem};

  const int device = target.device.value_or(preferred_device_);
  if (device < 0 || device >= std::ssize(found->devices)) {
    return {cpu_,
            {},
            tr("there is no device {}: this machine has {}, numbered from 0", device,
               tr_n("{} GPU", "{} GPUs", std::ssize(found->devices)))};
  }
  if (failures_.contains(device)) return {cpu_, {}, failures_[device]};

  auto& opening = opened_[device];
  if (!opening.value.valid()) {
    opening = start<std::shared_ptr<Backend>>(
        [this, device, gpu = found->devices[device]] { return options_.open(device, gpu); });
  }
  if (!is_available(opening.value, wait)) return {cpu_, {}, tr("CUDA is starting"), true};
  try {
    return {opening.value.get(), device};
  } catch (const std::exception& error) {
    mark_failed(device, tr("on {}, {}", found->devices[device].name, message_of(error)));
    return {cpu_, {}, failures_[device]};
  }
}

void Machine::connect(const RemoteCommand& command, const Target& target) {
  const auto on_output = [on_line = options_.on_remote_line,
                          wake = on_progress_](const std::string& line) {
    if (on_line && !line.empty()) on_line(line);
    if (wake) wake();
  };
  auto next = std::make_unique<Remote>(command, target, method_ == CpuMethod::as_launched,
                                       on_output, options_.on_notice);
  disconnect();
  remote_ = std::move(next);
}

void Machine::disconnect() {
  if (!remote_) return;
  remote_->close();
  past_remotes_.push_back(std::move(remote_));
}

std::shared_ptr<WorkerBackend> Machine::remote_backend(const Target& target, Wait wait) {
  if (const auto first = std::exchange(options_.remote, std::nullopt)) connect(*first, target);
  if (remote_ && wait == Wait::yes) remote_->wait();
  return remote_ && remote_->state() == Remote::State::connected ? remote_->backend() : nullptr;
}

BackendSelection Machine::select(const Target& target, Wait wait) {
  if (const auto worker = remote_backend(target, wait)) {
    worker->set_deadline(target.deadline_seconds);
    return {.backend = worker, .no_cuda_reason = worker->no_gpu_reason(), .is_remote = true};
  }
  BackendSelection selection = select_here(target, wait);
  auto& [worker, combined] = workers_[selection.backend.get()];
  if (!worker) {
    const std::string where = selection.cuda_device
                                  ? fmt::format("--device={}", *selection.cuda_device)
                                  : "--backend=cpu";
    worker = std::make_shared<WorkerBackend>(WorkerOptions{
        .command = {path_text(own_program()), "worker", where}, .on_notice = options_.on_notice});
    combined = with_worker(selection.backend, worker);
  }
  worker->set_deadline(target.deadline_seconds);
  selection.backend = combined;
  return selection;
}

BackendSelection Machine::require(const Target& target) {
  BackendSelection selection = select(target, Wait::yes);
  if (remote_ && !selection.is_remote) throw Error(remote_->news());
  if (requires_cuda(target) && selection.backend->gpu() == nullptr) {
    throw InputError("CUDA was requested, but {}; use --backend cpu, or see `warpscope devices`",
                     selection.no_cuda_reason);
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
  if (const auto worker = remote_backend(target, wait))
    return worker->gpu() != nullptr ? *worker->gpu() : shipped_recording().gpu;
  const CudaDeviceList* found = cuda_devices(wait);
  const int device = target.device.value_or(preferred_device_);
  if (found == nullptr || device < 0 || device >= std::ssize(found->devices))
    return shipped_recording().gpu;
  // An open device also knows its kernels' measured attributes.
  if (opened_.contains(device)) {
    const BackendSelection open = select_here({BackendChoice::cuda, device}, Wait::no);
    if (open.cuda_device) return *open.backend->gpu();
  }
  return found->devices[device];
}

BenchSetup Machine::bench_setup(const BackendSelection& selection, const Target& target,
                                Wait wait) {
  const GpuSpec& gpu = target_gpu(target, wait);
  const bool simulates = target.backend == BackendChoice::simulator;
  const bool measures =
      target.source == TimeSource::automatic && gpu.source == Source::measured && !simulates;
  return {selection.backend, &gpu, &recording(target),
          measures ? TimeSource::measured : target.source, simulates};
}

}  // namespace warpscope
