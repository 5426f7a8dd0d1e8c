// All that the runtime knows, which each call works on.
#pragma once

#include <cstring>
#include <map>
#include <memory>
#include <set>

#include "exec/runtime/streams.h"
#include "gpu/calibration.h"

namespace warpscope {

// The address of a value in the program's memory.
template <class Value>
struct ProgramPointer {
  DeviceAddress address = 0;
};

// What a program can change about a kernel.
struct KernelSettings {
  std::optional<int> max_dynamic_shared_bytes;
  int shared_memory_carveout = -1;
};

struct RegisteredKernel {
  ModuleId module{};
  std::string name;  // mangled
  // These three are filled in when the kernel is first used.
  const PtxFunction* function = nullptr;
  std::string written_name;
  KernelResources resources;
  KernelSettings settings;
};

struct RegisteredVariable {
  AllocationPointer memory;
  std::vector<std::byte> initial_value;  // empty if it is all zeros
};

// A cudaChannelFormatDesc.
struct ChannelFormat {
  std::array<int, 4> bits{};
  int kind = 0;

  [[nodiscard]] std::uint64_t texel_bytes() const {
    return static_cast<std::uint64_t>(bits[0] + bits[1] + bits[2] + bits[3]) / 8;
  }
};

// A cudaExtent or a cudaPos.
struct Extent3 {
  std::uint64_t x = 0;
  std::uint64_t y = 0;
  std::uint64_t z = 0;
};

// Its rows have no padding, and its handle is the address of its memory.
struct CudaArray {
  AllocationPointer memory;
  ChannelFormat format;
  Extent3 size;  // an unused dimension is 0
  std::uint32_t flags = 0;

  [[nodiscard]] std::uint64_t row_bytes() const { return size.x * format.texel_bytes(); }
  [[nodiscard]] std::uint64_t rows() const { return std::max<std::uint64_t>(size.y, 1); }
  [[nodiscard]] std::uint64_t layers() const { return std::max<std::uint64_t>(size.z, 1); }
};

struct MemoryPool {
  std::map<int, std::uint64_t> settings;  // by cudaMemPoolAttr
  std::uint64_t used_bytes = 0;
  std::uint64_t max_used_bytes = 0;
};

// What cudaDeviceReset puts back as it was, apart from memory, streams and kernels.
struct DeviceSettings {
  std::uint32_t flags = 0;
  int cache_config = 0;
  // By cudaLimit: the stack, the printf buffer, the heap, the depth and the count of nested
  // launches, the L2 fetch granularity, and the persisting L2 cache.
  std::array<std::uint64_t, 7> limits{1024, 1 << 20, 8 << 20, 2, 2048, 64, 0};
  std::optional<RuntimeHandle> default_pool;
  std::optional<RuntimeHandle> current_pool;
};

struct RuntimeContext {
  RuntimeContext(Device& used_device, HostProgram& program, RuntimeOptions chosen_options)
      : device(used_device), host(program), options(std::move(chosen_options)) {}

  // The place of the call that is being answered.
  HostSite site();
  // The program's memory. Throws a CallFailure if the host could not use all of it.
  std::span<std::byte> host_bytes(DeviceAddress address, std::uint64_t bytes);
  template <class Value>
  Value load(ProgramPointer<Value> pointer, std::uint64_t index = 0) {
    Value value;
    std::memcpy(&value, host_bytes(pointer.address + index * sizeof value, sizeof value).data(),
                sizeof value);
    return value;
  }
  template <class Value>
  void store(ProgramPointer<Value> pointer, const std::type_identity_t<Value>& value,
             std::uint64_t index = 0) {
    std::memcpy(host_bytes(pointer.address + index * sizeof value, sizeof value).data(), &value,
                sizeof value);
  }
  // Writes as much of the text as fits, and a zero.
  void store_text(DeviceAddress address, std::uint64_t room, std::string_view text);

  // Both throw a CallFailure if a kernel has failed.
  void wait_for(const WorkEnds& ends);
  void wait_for_device();

  // These throw a CallFailure if there is no such thing.
  const RuntimeAllocation& variable(DeviceAddress symbol);
  const CudaArray& array(DeviceAddress handle) const;

  Device& device;
  HostProgram& host;
  const RuntimeOptions options;
  const Calibration speeds = calibration_of(device.gpu());

  HostReporter reporter{host, options};
  ErrorState errors{reporter};
  AllocationTable allocations{device, host, reporter};
  MemoryWatch watch{host};
  StreamRaces races{allocations, reporter};
  WorkQueue queue{errors, watch, races, options.has_checks, speeds.submit_us / 1e3};
  RuntimeStreams streams{queue};

  std::map<ModuleId, std::shared_ptr<const Module>> modules;
  std::map<DeviceAddress, RegisteredKernel> kernels;
  std::map<DeviceAddress, RegisteredVariable> variables;
  std::map<DeviceAddress, CudaArray> arrays;
  std::set<TextureHandle> textures;
  HandleTable<MemoryPool> pools{HandleKind::pool,
                                tr("The memory pool was never created, or it has been destroyed.")};
  HandleTable<WorkGraph> graphs{HandleKind::graph,
                                tr("The graph was never created, or it has been destroyed.")};
  HandleTable<WorkGraph> graph_instances{
      HandleKind::graph_instance,
      tr("The graph was never instantiated, or it has been destroyed.")};
  DeviceSettings settings;

  std::string_view call_name;
  std::optional<HostSite> call_site;
  // Once the program has ended, what its kernels print goes here, as a GPU would lose it.
  std::optional<std::string> lost_output;
};

// Throws a CallFailure unless this is device 0, the only one.
void require_device(int ordinal);

}  // namespace warpscope
