// A real GPU as a Device, through the driver API.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "exec/cuda/context.h"
#include "exec/cuda/driver_textures.h"
#include "exec/devices/device.h"

namespace warpscope::cuda {

// A launch whose kernel has been looked up, so that it can be queued with no further work.
class ReadyLaunch {
 public:
  ReadyLaunch(const Driver& driver, CUfunction function, Launch launch);
  ReadyLaunch(const ReadyLaunch&) = delete;
  ReadyLaunch(ReadyLaunch&&) = default;

  [[nodiscard]] CUresult try_to_queue(CUstream stream);
  void queue(CUstream stream) {
    driver_.check(try_to_queue(stream), {"cuLaunchKernel", __FILE__, __LINE__});
  }

 private:
  const Driver& driver_;
  CUfunction function_;
  Launch launch_;
  std::vector<void*> arguments_;
};

class DriverDevice final : public Device {
 public:
  explicit DriverDevice(int ordinal);
  DriverDevice(const DriverDevice&) = delete;
  DriverDevice& operator=(const DriverDevice&) = delete;
  ~DriverDevice() override;

  [[nodiscard]] const GpuSpec& gpu() const override { return gpu_; }
  [[nodiscard]] MemoryUse memory_use() const override;
  DeviceAddress allocate(const AllocationRequest& request) override;
  void pin(std::span<std::byte> memory, HostSite site) override;
  void free(DeviceAddress address, HostSite site) override;
  void write(DeviceAddress to, std::span<const std::byte> from) override;
  void read(std::span<std::byte> to, DeviceAddress from) override;
  void copy(DeviceAddress to, DeviceAddress from, std::uint64_t bytes) override;
  void fill(DeviceAddress to, std::byte value, std::uint64_t bytes) override;
  TextureHandle create_texture(const TextureDescription& description) override;
  void destroy_texture(TextureHandle texture) override;
  void set_heap_bytes(std::uint64_t bytes) override;
  ModuleId load(std::shared_ptr<const Module> module) override;
  void unload(ModuleId module) override;
  [[nodiscard]] std::optional<DeviceRange> variable(ModuleId module,
                                                    const std::string& name) override;
  [[nodiscard]] KernelResources resources(ModuleId module, const std::string& kernel) override;
  LaunchResult launch(ModuleId module, const Launch& launch, HostSite site,
                      Footprint* footprint) override;
  Sample time(ModuleId module, const Launch& launch, const TimingOptions& options) override;

  // The rest is for code that queues work in streams of its own.

  // Also makes the device current, since any thread may call.
  [[nodiscard]] const Driver& driver() const { return context_.driver(); }
  [[nodiscard]] CUfunction function_of(ModuleId module, const std::string& kernel) const;
  [[nodiscard]] ReadyLaunch prepare(ModuleId module, const Launch& launch) const;
  [[nodiscard]] DriverHandle<CUevent> make_event() const { return context_.make_event(); }
  [[nodiscard]] DriverHandle<CUstream> make_stream(CUstream_flags flags) const {
    return context_.make_stream(flags);
  }
  // Keeps the stream busy for 0.1 ms, so that the host can queue what follows in the meantime.
  void hold(CUstream stream);

 private:
  [[nodiscard]] DriverHandle<CUmodule> load_ptx(const PtxModule& ptx) const;
  void finish_abandoned_launch();
  CUresult run(ModuleId module, const Launch& launch, const TimingOptions& options);
  [[nodiscard]] double last_milliseconds() const;
  bool was_throttled();

  PrimaryContext context_;
  const Driver& driver_ = context_.driver();
  GpuSpec gpu_;
  // Copies have their own stream, so that a StopCheck can read memory while a kernel runs.
  DriverHandle<CUstream> kernels_ = make_stream(CU_STREAM_NON_BLOCKING);
  DriverHandle<CUstream> copies_ = make_stream(CU_STREAM_NON_BLOCKING);
  DriverHandle<CUevent> start_ = make_event();
  DriverHandle<CUevent> end_ = make_event();
  std::map<ModuleId, DriverHandle<CUmodule>> modules_;
  std::uint32_t modules_loaded_ = 0;
  std::map<DeviceAddress, DriverHandle<CUdeviceptr>> device_memory_;
  std::map<DeviceAddress, DriverHandle<void*>> host_memory_;
  DriverTextures textures_{driver_};
  std::optional<ReadyLaunch> hold_;
  DeviceAddress hold_readings_ = 0;
  bool has_abandoned_launch_ = false;
};

}  // namespace warpscope::cuda
