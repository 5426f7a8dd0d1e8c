#include "exec/devices/simulated_device.h"

#include <cstring>

#include "analysis/explain/bug_context.h"
#include "analysis/explain/explain.h"
#include "analysis/explain/host_source.h"
#include "analysis/footprint.h"
#include "analysis/kernel_attributes.h"
#include "analysis/memory_checks.h"
#include "analysis/timing/launch_time.h"
#include "ptx/linker.h"

namespace warpscope {
namespace {

LaunchStatus status_after(FaultKind failure) {
  switch (failure) {
    case FaultKind::bad_address:
    case FaultKind::write_to_constant:
    case FaultKind::bad_texture:
      return LaunchStatus::illegal_address;
    case FaultKind::misaligned:
      return LaunchStatus::misaligned_address;
    case FaultKind::bad_call:
      return LaunchStatus::illegal_instruction;
    case FaultKind::stack_overflow:
      return LaunchStatus::stack_error;
    case FaultKind::failed_assertion:
      return LaunchStatus::failed_assertion;
    case FaultKind::deadlock:
    case FaultKind::instruction_limit:
      return LaunchStatus::timeout;
    default:
      return LaunchStatus::failure;
  }
}

std::uint64_t bytes_in_space(std::span<const PtxVariable> variables, StateSpace space) {
  std::uint64_t bytes = 0;
  for (const PtxVariable& variable : variables) {
    if (variable.space == space) bytes += variable.bytes();
  }
  return bytes;
}

bool depends_on_order(const PtxModule& module, const std::string& kernel) {
  const auto orders_blocks = [](const PtxInstruction& instruction) {
    return instruction.space() != StateSpace::shared &&
           (instruction.opcode == "atom" || instruction.opcode == "red" ||
            instruction.has("volatile") || instruction.has("acquire"));
  };
  return std::ranges::any_of(reachable_from(module, std::span(&kernel, 1)).functions,
                             [&](const PtxFunction& function) {
                               return std::ranges::any_of(function.body, orders_blocks);
                             });
}

class SimulatedDevice final : public Device {
 public:
  SimulatedDevice(Simulator& simulator, HostCode& host, SimulatedDeviceOptions options)
      : simulator_(simulator),
        memory_(simulator.memory()),
        code_(host),
        options_(std::move(options)) {
    if (options_.has_checks) checks_.emplace();
  }

  [[nodiscard]] const GpuSpec& gpu() const override { return simulator_.gpu(); }

  [[nodiscard]] MemoryUse memory_use() const override {
    return {memory_.max_bytes() - memory_.bytes_in_use(), memory_.max_bytes()};
  }

  DeviceAddress allocate(const AllocationRequest& request) override {
    Allocation& allocation = memory_.allocate(request.bytes, request.kind);
    allocation.allocated_at = request.site;
    allocation.pitch = request.pitch;
    allocation.row_bytes = request.row_bytes;
    return allocation.address;
  }

  void pin(std::span<std::byte> memory, HostSite site) override {
    memory_.map(memory, MemoryKind::pinned).allocated_at = site;
  }

  void free(DeviceAddress address, HostSite site) override {
    const Allocation& allocation = *range_at(address, 0).allocation;
    if (checks_) checks_->on_free(allocation);
    memory_.free(allocation, site);
  }

  void write(DeviceAddress to, std::span<const std::byte> from) override {
    if (!from.empty()) std::memmove(overwrite(to, from.size()), from.data(), from.size());
  }

  void read(std::span<std::byte> to, DeviceAddress from) override {
    if (!to.empty()) std::memmove(to.data(), range_at(from, to.size()).data(), to.size());
  }

  void copy(DeviceAddress to, DeviceAddress from, std::uint64_t bytes) override {
    if (bytes == 0) return;
    const AllocatedRange target = range_at(to, bytes);
    const AllocatedRange source = range_at(from, bytes);
    std::memmove(target.data(), source.data(), bytes);
    if (checks_)
      checks_->on_copy(*target.allocation, target.offset, *source.allocation, source.offset, bytes);
  }

  void fill(DeviceAddress to, std::byte value, std::uint64_t bytes) override {
    if (bytes > 0) std::fill_n(overwrite(to, bytes), bytes, value);
  }

  TextureHandle create_texture(const TextureDescription& description) override {
    const TextureHandle texture = simulator_.create_texture(description);
    textures_[texture] = description;
    return texture;
  }
  void destroy_texture(TextureHandle texture) override {
    simulator_.destroy_texture(texture);
    textures_.erase(texture);
  }
  void set_heap_bytes(std::uint64_t bytes) override { simulator_.set_heap_bytes(bytes); }

  ModuleId load(std::shared_ptr<const Module> module) override {
    LoadedModule& loaded = simulator_.load(module);
    modules_.push_back({&loaded, module, std::make_unique<TimedCode>(loaded, gpu())});
    return static_cast<ModuleId>(modules_.size() - 1);
  }

  // The simulator keeps its modules to its end.
  void unload(ModuleId /*module*/) override {}

  [[nodiscard]] std::optional<DeviceRange> variable(ModuleId module,
                                                    const std::string& name) override {
    const Allocation* const allocation = entry_of(module).loaded->variable(name);
    if (allocation == nullptr) return std::nullopt;
    return DeviceRange{allocation->address, allocation->bytes};
  }

  [[nodiscard]] KernelResources resources(ModuleId module, const std::string& kernel) override {
    return facts_of(module, kernel).resources;
  }

  LaunchResult launch(ModuleId module, const Launch& launch, HostSite site,
                      Footprint* footprint) override {
    return run(module, launch, site, footprint, options_.should_stop, options_.on_finding);
  }

  Sample time(ModuleId module, const Launch& launch, const TimingOptions& options) override {
    Message error;
    const LaunchResult result =
        run(module, launch, HostSite::unknown, nullptr, options.should_stop, [&](Finding finding) {
          if (error.empty() && finding.severity == Severity::error) error = finding.message;
          if (options_.on_finding) options_.on_finding(std::move(finding));
        });
    if (options_.on_printed) options_.on_printed(result.printed);
    if (result.status != LaunchStatus::success)
      throw InputError(error.empty() ? tr("the kernel failed") : error);
    return {.milliseconds = result.record.milliseconds, .bottleneck = result.record.bottleneck};
  }

 private:
  LaunchResult run(ModuleId module, const Launch& launch, HostSite site, Footprint* footprint,
                   const StopCheck& should_stop, const std::function<void(Finding)>& on_finding) {
    if (options_.before_launch) options_.before_launch([&] { return snapshot_of(module, launch); });
    LoadedModule& loaded = *entry_of(module).loaded;
    CounterObserver counter(loaded);
    FaultObserver faults(loaded, static_cast<int>(launch.block.count()));
    TimedCode& timed_code = *entry_of(module).timed_code;
    BlockSampler sampler(timed_code, launch, facts_of(module, launch.kernel).resources.attributes);
    std::optional<FootprintObserver> footprints;
    const auto checks = checks_ ? checks_->check(loaded, launch) : nullptr;
    std::vector<Observer*> observers = checks ? checks->observers() : std::vector<Observer*>();
    observers.insert(observers.end(), {&counter, &faults, &sampler});
    if (checks && footprint != nullptr) observers.push_back(&footprints.emplace(*footprint));

    if (options_.observer != nullptr) observers.insert(observers.begin(), options_.observer);
    const SimulationOptions options = simulation_options(module, launch, should_stop);
    SimulationResult run = options_.sample_budget
                               ? run_sample(loaded, launch, observers, options, sampler, counter)
                               : simulator_.run(loaded, launch, observers, options);

    LaunchEvidence evidence{faults.evidence(), faults.barrier_mismatches(),
                            faults.partial_barriers(),
                            checks ? checks->finish() : MemoryEvidence()};
    for (Finding& finding : explain_launch(loaded, code_, launch, site, std::move(evidence))) {
      if (on_finding) on_finding(std::move(finding));
    }

    LaunchProfile profile = sampler.take_profile();
    profile.is_whole_launch =
        !run.failure && !options_.sample_budget && options_.max_blocks >= profile.blocks;
    const LaunchTime time =
        model_launch_time(profile, counter.result().total, gpu(), timed_code.speeds());
    LaunchRecord record{.kernel = facts_of(module, launch.kernel).name_as_written,
                        .grid = launch.grid,
                        .block = launch.block,
                        .milliseconds = time.milliseconds,
                        .counters = counter.result(),
                        .bottleneck = time.bottleneck};
    return {run.failure ? status_after(*run.failure) : LaunchStatus::success, std::move(record),
            std::move(run.printed), std::move(run.assertions), time.gpu_share};
  }

  struct AllocatedRange {
    const Allocation* allocation;
    std::uint64_t offset;

    [[nodiscard]] std::byte* data() const { return allocation->data + offset; }
  };

  // Worked out once, since a program may launch a kernel very often.
  struct KernelFacts {
    std::string name_as_written;
    KernelResources resources;
    bool depends_on_order = false;
  };

  struct ModuleEntry {
    LoadedModule* loaded;
    std::shared_ptr<const Module> module;
    std::unique_ptr<TimedCode> timed_code;
    std::map<std::string, KernelFacts> kernels;
  };

  ModuleEntry& entry_of(ModuleId module) { return modules_.at(static_cast<std::size_t>(module)); }

  const KernelFacts& facts_of(ModuleId id, const std::string& name) {
    LoadedModule* const loaded = entry_of(id).loaded;
    std::map<std::string, KernelFacts>& kernels = entry_of(id).kernels;
    if (const auto known = kernels.find(name); known != kernels.end()) return known->second;
    const Module& module = loaded->module();
    const PtxFunction& kernel = module.kernel(name);
    const KernelResources resources{
        modelled_attributes(gpu(), kernel, static_cast<int>(loaded->static_shared_bytes(name))),
        bytes_in_space(kernel.variables, StateSpace::local),
        bytes_in_space(module.ptx().variables, StateSpace::constant)};
    return kernels[name] = {name_as_written(name), resources,
                            options_.before_launch && depends_on_order(module.ptx(), name)};
  }

  LaunchSnapshot snapshot_of(ModuleId id, const Launch& launch) {
    const ModuleEntry& entry = entry_of(id);
    std::vector<DeviceAddress> roots;
    for (const std::vector<std::byte>& argument : launch.arguments)
      std::ranges::copy(possible_pointers(argument), std::back_inserter(roots));
    for (const PtxVariable& variable : entry.module->ptx().variables) {
      if (const Allocation* const own = entry.loaded->variable(variable.name))
        roots.push_back(own->address);
    }
    for (const auto& [handle, texture] : textures_) roots.push_back(texture.address);

    LaunchSnapshot snapshot{entry.module, launch, textures_};
    const std::vector<const Allocation*> reached = reachable_allocations(memory_, roots);
    for (const Allocation* const array : reached) snapshot.reachable_bytes += array->bytes;
    if (snapshot.reachable_bytes > LaunchSnapshot::max_bytes) return snapshot;
    for (const Allocation* const array : reached) {
      const bool is_tracked =
          checks_ && array->kind != MemoryKind::managed && array->kind != MemoryKind::pinned;
      snapshot.arrays.push_back(
          {array->address,
           array->kind,
           array->name,
           reached.size() > 16 ? "" : allocated_name(code_.host(), array->allocated_at),
           array->pitch,
           is_tracked ? checks_->first_unwritten(*array, 0, array->bytes).value_or(array->bytes)
                      : 0,
           {array->data, array->data + array->bytes}});
    }
    return snapshot;
  }

  [[nodiscard]] AllocatedRange range_at(DeviceAddress address, std::uint64_t bytes) const {
    const Allocation* const allocation = memory_.find(address);
    if (allocation == nullptr || bytes > allocation->bytes - (address - allocation->address))
      throw Error("{} bytes at the address {} are not inside one allocation", bytes,
                  fmt::format("{:#x}", address));
    return {allocation, address - allocation->address};
  }

  std::byte* overwrite(DeviceAddress address, std::uint64_t bytes) {
    const AllocatedRange range = range_at(address, bytes);
    if (checks_) checks_->on_write(*range.allocation, range.offset, bytes);
    return range.data();
  }

  SimulationResult run_sample(LoadedModule& loaded, const Launch& launch,
                              std::span<Observer* const> observers, SimulationOptions options,
                              const BlockSampler& sampler, const CounterObserver& counter) {
    SimulationResult result;
    for (const std::uint64_t block : sampler.blocks_by_importance()) {
      options.first_block = block;
      options.end_block = block + 1;
      result = simulator_.run(loaded, launch, observers, options);
      if (result.failure || counter.result().total.warp_instructions > *options_.sample_budget)
        break;
    }
    return result;
  }

  SimulationOptions simulation_options(ModuleId module, const Launch& launch,
                                       const StopCheck& should_stop) {
    SimulationOptions options{
        options_.is_repeatable || facts_of(module, launch.kernel).depends_on_order,
        options_.max_warp_instructions, should_stop};
    options.end_block = options_.max_blocks;
    if (options_.on_progress)
      options.on_progress = [this, &launch](std::uint64_t blocks) {
        options_.on_progress(launch, blocks);
      };
    return options;
  }

  Simulator& simulator_;
  AddressSpace& memory_;
  UserCode code_;
  SimulatedDeviceOptions options_;
  std::optional<MemoryChecks> checks_;
  std::vector<ModuleEntry> modules_;
  std::map<TextureHandle, TextureDescription> textures_;
};

}  // namespace

std::unique_ptr<Device> make_simulated_device(Simulator& simulator, HostCode& host,
                                              SimulatedDeviceOptions options) {
  return std::make_unique<SimulatedDevice>(simulator, host, std::move(options));
}

}  // namespace warpscope
