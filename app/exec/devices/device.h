// Something that runs kernels: the simulator or a CUDA GPU. Each call has finished when it returns.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "analysis/byte_set.h"
#include "analysis/launch_record.h"
#include "base/error.h"
#include "gpu/gpu_spec.h"
#include "gpu/texture_description.h"
#include "gpu/timing.h"
#include "ptx/module.h"
#include "sim/address_space.h"

namespace warpscope {

// The values are those of cudaError_t.
enum class LaunchStatus {
  success = 0,
  illegal_address = 700,
  out_of_resources = 701,
  timeout = 702,
  failed_assertion = 710,
  stack_error = 714,
  illegal_instruction = 715,
  misaligned_address = 716,
  failure = 719,
};

struct LaunchResult {
  LaunchStatus status = LaunchStatus::success;
  LaunchRecord record;
  std::string printed;     // for standard output; a real GPU prints by itself
  std::string assertions;  // for standard error
  double gpu_share = 1;    // how much of the GPU it keeps from the kernels of other streams
};

struct KernelResources {
  KernelAttributes attributes;
  std::uint64_t local_bytes = 0;
  std::uint64_t constant_bytes = 0;
};

struct AllocationRequest {
  std::uint64_t bytes = 0;
  MemoryKind kind = MemoryKind::device;
  HostSite site = HostSite::unknown;
  std::uint64_t pitch = 0;  // as in Allocation
  std::uint64_t row_bytes = 0;
};

struct DeviceRange {
  DeviceAddress address = 0;
  std::uint64_t bytes = 0;
};

struct MemoryUse {
  std::uint64_t free_bytes = 0;
  std::uint64_t total_bytes = 0;
};

enum class ModuleId : std::uint32_t {};

// How Device::time() runs a launch.
struct TimingOptions {
  // Keeps the GPU busy while the host queues the launch, so that the time leaves the host out.
  bool hides_host = true;
  StopCheck should_stop;
};

class Device {
 public:
  virtual ~Device() = default;

  [[nodiscard]] virtual const GpuSpec& gpu() const = 0;
  [[nodiscard]] virtual MemoryUse memory_use() const = 0;

  // Device, managed or pinned memory. The last two are at an address that this process can follow.
  // Throws OutOfMemory.
  virtual DeviceAddress allocate(const AllocationRequest& request) = 0;
  // Lets kernels use memory that the host already has, at the host's address. free() undoes it.
  virtual void pin(std::span<std::byte> memory, HostSite site) = 0;
  virtual void free(DeviceAddress address, HostSite site) = 0;

  // Each range must lie in one live allocation or variable.
  virtual void write(DeviceAddress to, std::span<const std::byte> from) = 0;
  virtual void read(std::span<std::byte> to, DeviceAddress from) = 0;
  virtual void copy(DeviceAddress to, DeviceAddress from, std::uint64_t bytes) = 0;
  virtual void fill(DeviceAddress to, std::byte value, std::uint64_t bytes) = 0;

  virtual TextureHandle create_texture(const TextureDescription& description) = 0;
  virtual void destroy_texture(TextureHandle texture) = 0;
  virtual void set_heap_bytes(std::uint64_t bytes) = 0;

  virtual ModuleId load(std::shared_ptr<const Module> module) = 0;
  // Its id and its variables must not be used again.
  virtual void unload(ModuleId module) = 0;
  // A __managed__ variable is at an address that this process can follow.
  [[nodiscard]] virtual std::optional<DeviceRange> variable(ModuleId module,
                                                            const std::string& name) = 0;
  [[nodiscard]] virtual KernelResources resources(ModuleId module, const std::string& kernel) = 0;

  // The launch must be within the GPU's limits. `site` is the host's line that launched it. The
  // simulator fills in `footprint` if it is given.
  virtual LaunchResult launch(ModuleId module, const Launch& launch, HostSite site,
                              Footprint* footprint) = 0;
  // Runs the launch too. A GPU measures its time, and the simulator models it. Throws an Error if
  // the kernel fails, and Cancelled, after which a GPU may still be running it.
  virtual Sample time(ModuleId module, const Launch& launch, const TimingOptions& options) = 0;
};

}  // namespace warpscope
