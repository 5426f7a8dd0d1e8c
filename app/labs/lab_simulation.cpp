#include "labs/lab_simulation.h"

#include <algorithm>
#include <deque>
#include <list>
#include <mutex>

#include "exec/devices/kernel_rig.h"
#include "gpu/model_accuracy.h"
#include "labs/lab_observer.h"
#include "labs/placed_lab.h"
#include "platform/virtual_memory.h"
#include "ptx/ptx_guard.h"

namespace warpscope {
namespace {

// An array whose parts are filled when they are first used. A lab's arrays are far larger than a
// GPU's cache, and the simulator touches little of them.
class LazyArray {
 public:
  static constexpr std::uint64_t part_bytes = 4096;

  explicit LazyArray(PlannedArray array)
      : array_(std::move(array)),
        is_filled_(divide_up(array_.bytes(), part_bytes)),
        pages_(is_filled_.size() * part_bytes),
        bytes_(pages_.commit(0, is_filled_.size() * part_bytes).first(array_.bytes())) {}

  [[nodiscard]] std::byte* data() const { return bytes_.data(); }

  void fill_around(std::uint64_t offset) {
    const std::uint64_t index = offset / part_bytes;
    if (index >= is_filled_.size() || is_filled_[index]) return;
    is_filled_[index] = true;
    const std::uint64_t start = index * part_bytes;
    const auto part = bytes_.subspan(start, std::min(part_bytes, bytes_.size() - start));
    if (array_.contents) return array_.generate(start / array_.parameter.element->bytes, part);
    std::ranges::fill(part, std::byte{0xff});
  }

 private:
  PlannedArray array_;
  std::vector<bool> is_filled_;
  ReservedPages pages_;
  std::span<std::byte> bytes_;
};

// A simulator with a lab's arrays. It runs on one thread.
class SimulatedStore final : public LabStore, private Observer {
 public:
  SimulatedStore(const GpuSpec& gpu, const LabCode& code, SimulatedDeviceOptions options)
      : rig_(gpu, files_of(code), observed(std::move(options))) {}

  [[nodiscard]] Simulator& simulator() { return rig_.simulator(); }
  // It is told of the events of all launches from now on.
  void tell(BlockObserver& listener) { listener_ = &listener; }

  Device& device() override { return rig_.device(); }
  ModuleId load(const std::shared_ptr<const Module>& module) override {
    return device().load(module);
  }

  DeviceAddress place(const PlannedArray& array, const std::string& /*key*/) override {
    // The host reads the start of the output, and no observer is told of that.
    constexpr std::uint64_t eager_bytes = LabObservation::max_grid_threads * sizeof(double);
    LazyArray& lazy = arrays_.emplace_back(array);
    const std::uint64_t filled = array.parameter.is_texture ? array.bytes() : eager_bytes;
    for (std::uint64_t at = 0; at < filled; at += LazyArray::part_bytes) lazy.fill_around(at);
    // The checks take a variable to be written, and findings give its name.
    return simulator()
        .memory()
        .adopt({.bytes = array.bytes(),
                .kind = MemoryKind::variable,
                .name = array.parameter.name,
                .data = lazy.data()})
        .address;
  }

 private:
  class Forwarder final : public BlockObserver {
   public:
    Forwarder(std::list<LazyArray>& arrays, BlockObserver& next) : arrays_(arrays), next_(next) {}

    void begin_block(std::uint64_t number) override { next_.begin_block(number); }
    void on_instructions(const WarpAt& first, std::uint32_t count) override {
      next_.on_instructions(first, count);
    }
    void on_barrier(std::span<const WarpAt> arrivals, bool is_whole_block) override {
      next_.on_barrier(arrivals, is_whole_block);
    }
    void on_warp_sync(const WarpAt& at, bool orders_memory) override {
      next_.on_warp_sync(at, orders_memory);
    }
    void on_access(const MemoryAccess& access) override {
      const auto array = std::ranges::find(arrays_, access.allocation->data, &LazyArray::data);
      if (array != arrays_.end())
        for_each_lane(access.at.lanes,
                      [&](int lane) { array->fill_around((*access.offsets)[lane]); });
      next_.on_access(access);
    }

   private:
    std::list<LazyArray>& arrays_;
    BlockObserver& next_;
  };

  static std::vector<SourceFile> files_of(const LabCode& code) {
    const SourceFile* const file = code.module->user_file(user_file_name);
    return file == nullptr ? std::vector<SourceFile>() : std::vector{*file};
  }

  SimulatedDeviceOptions observed(SimulatedDeviceOptions options) {
    options.is_repeatable = true;
    options.observer = this;
    return options;
  }

  [[nodiscard]] ObservedEvents events() const override {
    const bool has_listener = listener_ != &no_listener_;
    return {.instructions = has_listener, .accesses = true, .synchronisation = has_listener};
  }
  std::unique_ptr<BlockObserver> observe_blocks() override {
    return std::make_unique<Forwarder>(arrays_, *listener_);
  }

  BlockObserver no_listener_;
  BlockObserver* listener_ = &no_listener_;
  std::list<LazyArray> arrays_;
  KernelRig rig_;
};

}  // namespace

LabResult simulate_lab(const LabPlan& plan, const LabCode& code, const GpuSpec& gpu,
                       const StopCheck& should_stop) {
  // The labs need at most a few million, and this ends an endless loop within seconds.
  constexpr std::uint64_t max_warp_instructions = 100'000'000;
  constexpr std::size_t max_printed_bytes = std::size_t{64} << 10;
  LabResult result{.source = Source::counted, .device = tr("the simulator")};
  SimulatedDeviceOptions options{.should_stop = should_stop,
                                 .max_warp_instructions = max_warp_instructions};
  options.on_finding = [&](const Finding& finding) {
    if (result.reason.empty() && finding.severity == Severity::error)
      result.reason = finding.message;
  };
  if (const int blocks = plan.variant().simulated_blocks; blocks > 0) options.max_blocks = blocks;
  SimulatedStore store(gpu, code, std::move(options));
  const PlacedLab lab(store, plan, code, true);
  lab.check_limits();
  for (const Launch& launch : lab.launches()) {
    const LaunchResult run =
        store.device().launch(lab.module(), launch, HostSite::unknown, nullptr);
    result.printed += run.printed.substr(0, max_printed_bytes);
    if (run.status != LaunchStatus::success && result.reason.empty())
      result.reason = tr("the kernel failed");
  }
  const LabOutcome checked = lab.check();
  result.outcome = {checked.check, checked.has_a_bug};
  result.outcome.error = result.reason.english();
  return result;
}

std::optional<Timing> model_lab(const LabPlan& plan, const LabCode& code, const GpuSpec& gpu,
                                const StopCheck& should_stop) {
  constexpr std::uint64_t warp_instructions = 2'000'000;
  SimulatedStore store(gpu, code,
                       {.has_checks = false,
                        .should_stop = should_stop,
                        .max_warp_instructions = warp_instructions,
                        .sample_budget = warp_instructions});
  const PlacedLab lab(store, plan, code, false);
  lab.check_limits();
  LaunchRecord longest;
  double milliseconds = 0;
  for (const Launch& launch : lab.launches()) {
    LaunchResult run = store.device().launch(lab.module(), launch, HostSite::unknown, nullptr);
    if (run.status != LaunchStatus::success) return std::nullopt;
    milliseconds += run.record.milliseconds;
    if (run.record.milliseconds > longest.milliseconds) longest = std::move(run.record);
  }
  return modelled_timing(milliseconds, gpu.name, longest.bottleneck);
}

std::shared_ptr<const LabObservation> observe_lab(const LabPlan& plan, const LabCode& code,
                                                  const GpuSpec& gpu,
                                                  const StopCheck& should_stop) {
  constexpr std::uint64_t first_values = 64;
  const LabVariant& variant = plan.variant();
  const LabSizes sizes(plan, gpu.sm_count);
  LabObservation seen{evaluate_size(variant.grid, sizes.names()),
                      evaluate_size(variant.block, sizes.names())};
  seen.is_whole_grid = variant.observes_grid &&
                       seen.grid.count() * seen.block.count() <= LabObservation::max_grid_threads;
  SimulatedStore store(gpu, code,
                       {.has_checks = false,
                        .should_stop = should_stop,
                        .max_warp_instructions = LabObservation::max_warp_instructions,
                        .max_blocks = seen.is_whole_grid ? UINT64_MAX : 1});
  const PlacedLab lab(store, plan, code, false);
  if (plan.settings().is_user_code()) lab.check_limits();
  // A second copy of the module numbers its instructions as the device's copy does.
  LabObserver observer(store.simulator().load(code.module), seen);
  store.tell(observer);
  const Launch& launch = lab.launches().front();
  const LaunchResult run = store.device().launch(lab.module(), launch, HostSite::unknown, nullptr);
  seen.shared_bytes = launch.dynamic_shared_bytes;
  seen.is_cut_short |= run.status != LaunchStatus::success;
  seen.counters = run.record.counters.value().total;
  seen.output =
      lab.read_output(seen.is_whole_grid ? LabObservation::max_grid_threads : first_values);
  return std::make_shared<const LabObservation>(std::move(seen));
}

std::shared_ptr<const LabObservation> observe_built_in(const LabPlan& plan, const GpuSpec& gpu) {
  constexpr std::size_t max_remembered = 64;
  static std::mutex mutex;
  static std::deque<std::tuple<LabPlan, int, std::shared_ptr<const LabObservation>>> recent;
  const LabPlan unedited = plan.unedited();
  const std::lock_guard lock(mutex);
  for (const auto& [earlier, sms, seen] : recent) {
    if (earlier == unedited && sms == gpu.sm_count) return seen;
  }
  if (!unedited.runs_a_kernel()) return nullptr;
  auto seen = observe_lab(unedited, shipped_code(unedited, gpu.capability), gpu, {});
  if (recent.size() == max_remembered) recent.pop_back();
  recent.emplace_front(unedited, gpu.sm_count, seen);
  return seen;
}

}  // namespace warpscope
