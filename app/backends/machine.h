// The devices of this computer, and the choice among them.
#pragma once

#include <functional>
#include <future>
#include <list>
#include <map>

#include "backends/bench_setup.h"
#include "backends/cpu_backend.h"
#include "backends/cuda_devices.h"
#include "backends/worker/remote.h"

namespace warpscope {

// How a Machine finds and opens its devices. Tests replace these functions with fakes.
struct MachineOptions {
  std::function<CudaDeviceList()> cuda_devices = list_cuda_devices;
  std::function<std::shared_ptr<Backend>(int, GpuSpec)> open = open_cuda_backend;
  // Which of several GPUs to use by default. Asked once, on the thread that owns the Machine.
  std::function<std::optional<int>()> prefer;
  // A remote to connect to at the start. `on_remote_line` gets what it prints, on any thread.
  std::optional<RemoteCommand> remote;
  std::function<void(const std::string&)> on_remote_line;
  // Is told, on any thread, when a user's kernel has run with no check of its addresses.
  std::function<void(const Message&)> on_notice;
};

struct BackendSelection {
  std::shared_ptr<Backend> backend;
  std::optional<int> cuda_device;
  Message no_cuda_reason;  // empty when a GPU computes
  bool pending = false;    // the CPU is used while CUDA starts
  bool is_remote = false;
};

// True if the user asked for CUDA or named a device, so that the CPU must not be used.
bool requires_cuda(const Target& target);

// CUDA can take seconds to start, so it starts in the background, and only when it is needed.
class Machine {
 public:
  enum class Wait { no, yes };

  // `on_progress` is called, from another thread, when select() may have a new answer.
  explicit Machine(CpuMethod method, MachineOptions machine_options = {},
                   std::function<void()> on_progress = {});

  // Null while the devices are still being listed.
  const CudaDeviceList* cuda_devices(Wait wait);
  // Chooses a local device. If CUDA is not available, it chooses the CPU and gives the reason.
  BackendSelection select_here(const Target& target, Wait wait);

  // Chooses the remote if it is connected, or else a local device with a worker for users' kernels.
  BackendSelection select(const Target& target, Wait wait);

  // Replaces any other remote. Throws an InputError for an invalid command.
  void connect(const RemoteCommand& command, const Target& target);
  void disconnect();
  [[nodiscard]] const Remote* remote() const { return remote_.get(); }
  // Like select(), but waits, and throws an InputError if the target requires a missing GPU.
  BackendSelection require(const Target& target);

  // The recording that the target names, or else the shipped one. It lives as long as the Machine.
  // Throws an InputError for a file that cannot be opened.
  const Recording& recording(const Target& target);
  // Reads the file again, even if it has been read before.
  const Recording& open_recording(const std::string& path);
  // The GPU whose limits apply. It is the first of these that exists: the target's named GPU, the
  // GPU of the target's recording, the remote or local GPU, the GPU of the shipped recording.
  const GpuSpec& target_gpu(const Target& target, Wait wait);

  // For the window and its figures: a local GPU is measured, unless the target names another.
  BenchSetup bench_setup(const BackendSelection& selection, const Target& target, Wait wait);
  BenchSetup bench_setup(const Target& target, Wait wait) {
    return bench_setup(select(target, wait), target, wait);
  }
  BenchSetup require_bench_setup(const Target& target) {
    return bench_setup(require(target), target, Wait::yes);
  }

  [[nodiscard]] const std::shared_ptr<Backend>& cpu() const { return cpu_; }
  // Stops using the GPU, because most CUDA errors last until the process ends.
  void mark_failed(int device, Message reason) { failures_[device] = std::move(reason); }

 private:
  // A value that another thread is computing.
  template <class Value>
  struct Pending {
    std::shared_future<Value> value;
    std::future<void> worker;
  };
  // Null unless a remote is connected.
  std::shared_ptr<WorkerBackend> remote_backend(const Target& target, Wait wait);

  template <class Value>
  Pending<Value> start(std::function<Value()> work);

  CpuMethod method_;
  MachineOptions options_;
  std::function<void()> on_progress_;
  std::shared_ptr<Backend> cpu_;
  int preferred_device_ = 0;
  std::map<int, Message> failures_;
  std::list<std::pair<std::string, Recording>> recordings_;  // the newest first
  Pending<CudaDeviceList> cuda_devices_;
  std::map<int, Pending<std::shared_ptr<Backend>>> opened_;

  // For each local backend: its worker, and the backend that combines the two.
  std::map<const Backend*, std::pair<std::shared_ptr<WorkerBackend>, std::shared_ptr<Backend>>>
      workers_;
  std::unique_ptr<Remote> remote_;
  // Kept because results on screen may still point to their GPUs.
  std::vector<std::unique_ptr<Remote>> past_remotes_;
};

}  // namespace warpscope
