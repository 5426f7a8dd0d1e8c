#include "inspection/gpu_timing.h"

#include <algorithm>
#include <cstring>

#include "exec/devices/guarded_module.h"
#include "ptx/linker.h"

namespace warpscope {
namespace {

// The snapshot's arrays at the GPU's own addresses.
class MovedSnapshot {
 public:
  MovedSnapshot(Device& device, const LaunchSnapshot& snapshot)
      : device_(device), snapshot_(snapshot), launch_(snapshot.launch) {
    for (const SnapshotArray& array : snapshot.arrays) {
      originals_.push_back(allocate_on(device, array.bytes.size()));
      if (!array.bytes.empty()) device.write(originals_.back().get(), array.bytes);
      copies_.push_back(allocate_on(device, array.bytes.size()));
    }
    for (std::vector<std::byte>& argument : launch_.arguments) {
      for (std::size_t at = 0; at + sizeof(DeviceAddress) <= argument.size();
           at += sizeof(DeviceAddress)) {
        DeviceAddress word = 0;
        std::memcpy(&word, &argument[at], sizeof word);
        word = moved(word);
        std::memcpy(&argument[at], &word, sizeof word);
      }
    }
  }

  [[nodiscard]] const Launch& launch() const { return launch_; }

  [[nodiscard]] std::vector<GuardedBuffer> buffers() const {
    std::vector<GuardedBuffer> all;
    all.reserve(copies_.size());
    for (std::size_t index = 0; index < copies_.size(); ++index)
      all.push_back({copies_[index].get(), snapshot_.arrays[index].bytes.size()});
    return all;
  }

  // A kernel may work in place, so each launch starts from the snapshot.
  void restore(ModuleId module) const {
    for (std::size_t index = 0; index < copies_.size(); ++index) {
      const SnapshotArray& array = snapshot_.arrays[index];
      const std::optional<DeviceRange> variable =
          array.symbol.empty() ? std::nullopt : device_.variable(module, array.symbol);
      if (!array.bytes.empty()) {
        device_.copy(variable ? variable->address : copies_[index].get(), originals_[index].get(),
                     array.bytes.size());
      }
    }
  }

 private:
  [[nodiscard]] DeviceAddress moved(DeviceAddress word) const {
    const SnapshotArray* const array = snapshot_.array_at(word);
    if (array == nullptr) return word;
    return copies_[array - snapshot_.arrays.data()].get() + (word - array->address);
  }

  Device& device_;
  const LaunchSnapshot& snapshot_;
  Launch launch_;
  std::vector<OwnedMemory> originals_;
  std::vector<OwnedMemory> copies_;
};

bool uses_texture_or_function_pointer(const PtxFunction& function) {
  return !function.prototypes.empty() ||
         std::ranges::any_of(function.body, [](const PtxInstruction& instruction) {
           constexpr std::array opcodes{"tex", "tld4", "txq", "suld", "sust", "sured", "suq"};
           return std::ranges::count(opcodes, instruction.opcode) > 0;
         });
}

}  // namespace

std::vector<Sample> take_samples(const std::function<Sample()>& one) {
  one();
  std::vector<Sample> samples;
  for (double spent_ms = 0; samples.size() < 3 || (samples.size() < 21 && spent_ms < 15);) {
    Sample& sample = samples.emplace_back(one());
    sample.milliseconds = std::max(sample.milliseconds, 1e-6);
    spent_ms += sample.milliseconds;
  }
  return samples;
}

Timing measure_snapshot(const LaunchSnapshot& snapshot, WorkerServices& worker) {
  const std::string& kernel = snapshot.launch.kernel;
  PtxModule code = reachable_from(snapshot.module->ptx(), std::span(&kernel, 1));
  for (PtxVariable& variable : code.variables) variable.is_managed = false;
  // Their handles and addresses are the simulator's, and nothing tells them from other numbers.
  if (std::ranges::any_of(code.functions, uses_texture_or_function_pointer) ||
      snapshot.launch.is_cooperative || snapshot.arrays.size() > max_guarded_buffers) {
    throw InputError(
        "a launch with textures, function pointers, a grid-wide barrier or more than {} arrays can "
        "be measured only by `exec --backend cuda`",
        max_guarded_buffers);
  }
  const auto module = std::make_shared<const Module>(snapshot.module->with_ptx(std::move(code)));
  Device& device = worker.gpu();
  auto watch = worker.watch_compiler(nvrtc_seconds);
  std::optional<GuardedModule> guarded;
  try {
    guarded.emplace(device, *module, kernel);
  } catch (const CannotGuard& error) {
    throw InputError(
        "this kernel is measured only by `exec --backend cuda`: its addresses cannot be checked, "
        "because {}",
        error.message());
  }
  const OwnedModule loaded = load_on(device, module);
  watch.reset();

  const KernelAttributes attributes = device.resources(loaded.get(), kernel).attributes;
  const auto threads = static_cast<int>(snapshot.launch.block.count());
  if (threads > device.resources(guarded->id(), kernel).attributes.max_threads_per_block) {
    throw InputError("with {} registers per thread, the GPU has no room for {} threads per block",
                     attributes.registers, threads);
  }
  const MovedSnapshot moved(device, snapshot);
  moved.restore(guarded->id());
  try {
    guarded->run(moved.launch(), moved.buffers(), worker.start_gpu_deadline());
  } catch (const InputError&) {
    throw InputError(
        "a launch whose arrays hold pointers is measured only by `exec --backend cuda`");
  }
  const auto one_sample = [&] {
    moved.restore(loaded.get());
    return device.time(loaded.get(), moved.launch(), {true, worker.start_gpu_deadline()});
  };
  return summarise(take_samples(one_sample), verbatim(device.gpu().name));
}

}  // namespace warpscope
