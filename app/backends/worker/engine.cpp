#include "backends/worker/worker.h"

#include <cstdlib>
#include <mutex>
#include <utility>

#include "backends/labs/lab_runner.h"
#include "backends/nvrtc/compiler.h"
#include "backends/reference_check.h"
#include "backends/simulated_launch.h"
#include "backends/worker/protocol.h"
#include "base/stopwatch.h"
#include "exec/channel.h"
#include "exec/compile_watch.h"
#include "exec/devices/cuda_device.h"
#include "inspection/inspector.h"
#include "platform/standard_streams.h"
#include "scene/scene_launch.h"

namespace warpscope {
namespace {

constexpr double step_seconds = 5;
constexpr double ceilings_seconds = 60;
// Windows resets a GPU that has been busy for 2 s, and the screen goes black meanwhile.
constexpr double display_launch_seconds = 1.5;
constexpr double min_simulation_seconds = 60;

HostPlanes preview_of(const Frame& frame) {
  const Int2 size = frame.size();
  HostPlanes small(preview_size(size), frame.planes().escape_norms != nullptr);
  const auto nearest = [](int at, int of, int whole) {
    return static_cast<int>((at + 0.5) * whole / of);
  };
  for (int y = 0; y < small.size.y; ++y) {
    const HostPlanes row =
        copy_to_host(frame, {{0, nearest(y, small.size.y, size.y)}, {size.x, 1}});
    for (int x = 0; x < small.size.x; ++x) {
      const int from = nearest(x, small.size.x, size.x);
      small.counts[offset_of({x, y}, small.size)] = row.counts[from];
      if (!row.escape_norms.empty())
        small.escape_norms[offset_of({x, y}, small.size)] = row.escape_norms[from];
    }
  }
  return small;
}

class Engine final : private WorkerServices {
 public:
  Engine(const Target& target, const MachineOptions& machine_options)
      : machine_(CpuMethod::vectors, machine_options),
        selection_(machine_.select_here(target, Machine::Wait::yes)) {}

  void run() {
    channel_.send(greeting());
    while (!channel_.is_closed()) {
      std::optional<Packet> newest;
      while (std::optional<Packet> packet = channel_.next()) newest = std::move(packet);
      if (newest) {
        serve(*newest);
      } else {
        channel_.transfer(3600);
      }
    }
  }

 private:
  void serve(const Packet& packet) {
    number_ = packet.number;
    began_ = {};
    has_used_gpu_ = false;
    notice_ = {};
    allow_silence(step_seconds);
    try {
      request_ = decode_request(packet);
      Answer found = answer();
      found.notice = notice_;
      send(encode_answer(request_, std::move(found)));
    } catch (const Cancelled&) {
      // Only ending the process stops a kernel that is running.
      if (selection_.cuda_device && (!request_.simulated_gpu || has_used_gpu_)) std::_Exit(0);
    } catch (const InputError& error) {
      send(encode_failure(FailureKind::input, error.message()));
    } catch (const OutOfMemory& error) {
      send(encode_failure(FailureKind::memory, error.message()));
    } catch (const std::bad_alloc&) {
      send(encode_failure(FailureKind::memory,
                          tr("the worker ran out of memory; choose a smaller size")));
    } catch (const std::exception& error) {
      end_with(message_of(error));
    }
  }

  // Nothing is freed first, because that would wait for a kernel that still runs.
  [[noreturn]] void end_with(const Message& fault) {
    send(encode_failure(FailureKind::fault, fault));
    std::_Exit(1);
  }

  void send(Packet packet) {
    channel_.send(std::move(packet), number_);
    channel_.flush();
  }

  void allow_silence(double seconds) {
    since_heartbeat_ = {};
    send(encode_busy(seconds));
  }

  // Our own code sends heartbeats while it works. A user's kernel must end within its deadline.
  StopCheck stop_check(bool is_user_kernel) {
    constexpr double min_run_ms = 300;
    allow_silence(is_user_kernel ? request_.deadline_seconds : step_seconds);
    return [this, is_user_kernel, watchdog = is_user_kernel ? watchdog_check() : nullptr] {
      if (watchdog) watchdog();
      const std::lock_guard lock(mutex_);
      if (!is_user_kernel && since_heartbeat_.elapsed_ms() > 500) allow_silence(step_seconds);
      if (began_.elapsed_ms() < min_run_ms) return false;
      channel_.transfer(0);
      return channel_.is_closed() || !channel_.reader().unread().empty();
    };
  }

  StopCheck stop_check() override { return stop_check(false); }

  // A longer deadline than the usual one says that the user's system allows long launches.
  [[nodiscard]] bool avoids_watchdog() const {
    const GpuSpec* const gpu = selection_.backend->gpu();
    return gpu != nullptr && gpu->has_watchdog.value_or(false) &&
           request_.deadline_seconds <= Target().deadline_seconds;
  }

  // The time counts from the first call, which comes once the kernel is running.
  StopCheck watchdog_check() override {
    if (!avoids_watchdog()) return {};
    return [this, running = std::make_shared<std::optional<Stopwatch>>()] {
      if (!*running) running->emplace();
      if ((*running)->elapsed_ms() < 1e3 * display_launch_seconds) return false;
      end_with(
          tr("the launch was stopped after {:g} s, because {} drives a display, which allows "
             "about 2 s; look for an infinite loop, or make the launch smaller",
             display_launch_seconds, selection_.backend->device_name()));
    };
  }

  StopCheck start_gpu_deadline() override {
    has_used_gpu_ = true;
    return stop_check(true);
  }

  // Only ending the process stops the compiler. The supervisor then starts a new engine.
  std::unique_ptr<CompileWatch> watch_compiler(double seconds) override {
    const CompileLimits limits = compile_limits(seconds);
    allow_silence(std::min(limits.seconds + step_seconds, max_deadline_seconds));
    return std::make_unique<CompileWatch>(limits, [this](const Message& reason) {
      send(encode_failure(FailureKind::input, reason));
    });
  }

  Device& gpu() override {
    if (!selection_.cuda_device) throw InputError(selection_.no_cuda_reason);
    if (!gpu_) gpu_ = make_cuda_device(*selection_.cuda_device);
    return *gpu_;
  }

  [[nodiscard]] double simulation_seconds() const override {
    return std::max(min_simulation_seconds, request_.deadline_seconds);
  }

  Backend& backend() {
    return selection_.cuda_device || !request_.as_launched ? *selection_.backend : *as_launched_;
  }

  const Compiler::Built& build(const KernelVariant& variant, ComputeCapability target) {
    const auto watch = watch_compiler(nvrtc_seconds);
    return compiler_.build(variant, target);
  }

  // Compiles and loads a user's kernel if there is one. Returns the StopCheck for the launch.
  StopCheck prepare_launch(bool smooth = false) {
    const KernelVariant& variant = request_.plan.variant;
    if (!variant.code) {
      check_launch(request_.plan, GpuSpec());
      return stop_check(false);
    }
    if (backend().gpu() == nullptr)
      throw InputError("your own kernel needs a GPU to run, and {}", selection_.no_cuda_reason);
    const Compiler::Built& built = build(variant, backend().gpu()->capability);
    accept_compilation(variant, built.target, built.compilation);
    backend().load(built.code);
    notice_ = backend().run_guarded(request_.plan, smooth, stop_check(true));
    return stop_check(true);
  }

  Rendering simulate(bool smooth) {
    const GpuSpec& gpu = request_.simulated_gpu.value();
    const Compiler::Built& built = build(request_.plan.variant, gpu.capability);
    accept_compilation(request_.plan.variant, built.target, built.compilation);
    check_launch(request_.plan, gpu);
    return render_in_simulator(request_.plan, smooth, *built.code, gpu,
                               start_simulation_deadline());
  }

  Rendering launch() {
    const StopCheck should_stop = prepare_launch(request_.smooth);
    printed_.take();
    Rendering result = backend().render(request_.plan, request_.smooth, should_stop);
    if (request_.plan.variant.code) result.printed = printed_.take();
    return result;
  }

  // All that a rendering depends on. The string is the name of the simulated GPU, if there is one.
  using RenderingKey = std::tuple<LaunchPlan, bool, bool, std::optional<std::string>>;
  [[nodiscard]] RenderingKey rendering_key() const {
    const std::optional<GpuSpec>& gpu = request_.simulated_gpu;
    return {request_.plan, request_.smooth, request_.as_launched,
            gpu ? std::optional(gpu->name) : std::nullopt};
  }

  const Rendering& rendering() {
    if (rendered_for_ == rendering_key() && request_.task != Task::render) return rendering_;
    rendered_for_.reset();
    rendering_ = {};
    rendering_ = request_.simulated_gpu ? simulate(request_.smooth) : launch();
    if (request_.plan.variant.code) {
      reference_.check(rendering_, request_.plan.picture,
                       request_.simulated_gpu ? *machine_.cpu() : backend(), stop_check(false));
    }
    rendered_for_ = rendering_key();
    return rendering_;
  }

  // One answer holds several samples, because the link may be slow.
  std::vector<Sample> samples() {
    constexpr std::size_t max_samples = 22;
    constexpr double budget_ms = 15;
    if (request_.simulated_gpu)
      return {rendered_for_ == rendering_key() ? rendering_.kernel : simulate(false).kernel};
    std::vector<Sample> taken;
    prepare_launch();
    for (const Stopwatch spent;
         taken.size() < max_samples && (taken.empty() || spent.elapsed_ms() < budget_ms);) {
      taken.push_back(
          backend().time(request_.plan, stop_check(static_cast<bool>(request_.plan.variant.code))));
    }
    printed_.take();
    // The first sample is slower, because the GPU was idle.
    if (taken.size() > 2) taken.erase(taken.begin());
    return taken;
  }

  Compilation compile() {
    const Compiler::Built& built = build(request_.plan.variant, request_.target);
    Compilation result = built.compilation;
    if (!request_.wants_listings) result.ptx.clear();
    if (request_.wants_listings && result.has_succeeded) Compiler::disassemble(*built.code, result);
    return result;
  }

  LabResult run_lab() {
    if (request_.simulated_gpu) return labs_.simulate(request_.lab, *request_.simulated_gpu);
    Backend& device = *selection_.backend;
    if (device.gpu() == nullptr)
      throw InputError("a lab needs a GPU to run, and {}", selection_.no_cuda_reason);
    allow_silence(ceilings_seconds);
    if (!ceilings_) ceilings_ = device.measure_ceilings();

    if (avoids_watchdog()) check_fits_watchdog(request_.lab, *device.gpu(), ceilings_.value());

    printed_.take();
    LabResult result = labs_.measure(request_.lab);
    result.ceilings = ceilings_.value();
    result.printed = printed_.take();
    notice_ = result.notice;
    return result;
  }

  Answer answer() {
    switch (request_.task) {
      case Task::describe: {
        const GpuSpec* gpu = selection_.backend->gpu();
        return {host_name(), backend().device_name(), gpu ? std::optional(*gpu) : std::nullopt,
                selection_.no_cuda_reason};
      }
      case Task::compile:
        return {.compilation = compile()};
      case Task::render: {
        const Rendering& result = rendering();
        return {.samples = {result.kernel},
                .skipped_steps = result.skipped_steps,
                .check = result.check,
                .printed = result.printed,
                .pixels = pack_pixels(preview_of(*result.frame), request_.compress)};
      }
      case Task::pixels:
        return {.pixels = pack_pixels(copy_to_host(*rendering().frame, request_.region),
                                      request_.compress)};
      case Task::statistics: {
        const Frame& frame = *rendering().frame;
        return {.statistics = count_frame(frame, request_.plan, stop_check(false))};
      }
      case Task::time:
        return {.samples = samples()};
      case Task::trace:
        return {.schedule = backend().trace(request_.plan, prepare_launch())};
      case Task::lab:
        return {.lab = run_lab()};
      case Task::inspect: {
        Inspection inspection = inspector_.answer(request_.inspection, *request_.simulated_gpu);
        printed_.take();
        return {.inspection = std::move(inspection)};
      }
      case Task::ceilings:
        allow_silence(ceilings_seconds);
        if (request_.wants_calibration) return {.calibration = selection_.backend->calibrate()};
        return {.ceilings = selection_.backend->measure_ceilings()};
    }
    return {};
  }

  std::unique_ptr<Pipes> streams_ = take_standard_streams();
  Channel channel_{*streams_, false};
  CapturedOutput printed_;
  Machine machine_;
  BackendSelection selection_;
  std::shared_ptr<Backend> as_launched_ = make_cpu_backend(CpuMethod::as_launched);
  Compiler compiler_;
  ReferenceCheck reference_;
  std::optional<Ceilings> ceilings_;
  std::unique_ptr<Device> gpu_;
  bool has_used_gpu_ = false;  // for a user's kernel, during this request
  Inspector inspector_{*this};
  LabRunner labs_{*this};

  Request request_;
  Message notice_;  // for the answer to this request
  std::uint32_t number_ = 0;
  Stopwatch began_;
  Stopwatch since_heartbeat_;
  std::mutex mutex_;  // the CPU's threads all ask whether to stop

  std::optional<RenderingKey> rendered_for_;
  Rendering rendering_;
};

}  // namespace

void run_engine(const Target& target, const MachineOptions& machine_options) {
  Engine(target, machine_options).run();
}

}  // namespace warpscope
