#include "exec/cuda/driver_device.h"

#include <array>
#include <thread>

#include "base/stopwatch.h"
#include "exec/devices/cuda_device.h"
#include "ptx/parser.h"
#include "ptx/printer.h"

namespace warpscope {
namespace cuda {
namespace {

// Spins for so many cycles, and stores the cycles and the nanoseconds that passed.
constexpr std::string_view hold_ptx = R"(
.version 6.0
.target sm_50
.address_size 64
.visible .entry hold(.param .u64 cycles, .param .u64 readings) {
  .reg .u64 wanted, to, start, start_ns, passed, passed_ns;
  .reg .pred is_early;
  ld.param.u64 wanted, [cycles];
  ld.param.u64 to, [readings];
  mov.u64 start_ns, %globaltimer;
  mov.u64 start, %clock64;
again:
  mov.u64 passed, %clock64;
  sub.u64 passed, passed, start;
  setp.lt.u64 is_early, passed, wanted;
  @is_early bra again;
  mov.u64 passed_ns, %globaltimer;
  sub.u64 passed_ns, passed_ns, start_ns;
  st.u64 [to], passed;
  st.u64 [to+8], passed_ns;
  ret;
})";

CUdeviceptr unified_address(const void* host) { return std::bit_cast<CUdeviceptr>(host); }

// The driver's codes for a kernel's faults are the same as the runtime's.
std::optional<LaunchStatus> as_launch_status(CUresult status) {
  const bool is_fault = status >= CUDA_ERROR_ILLEGAL_ADDRESS && status <= CUDA_ERROR_LAUNCH_FAILED;
  if (status != CUDA_SUCCESS && !is_fault) return std::nullopt;
  return static_cast<LaunchStatus>(status);
}

// CUDA 12.4 brought PTX 8.4, and so on, but 12.6 brought nothing new.
std::string newest_ptx_version(int driver_version) {
  const int major = driver_version / 1000;
  const int minor = driver_version % 1000 / 10;
  return fmt::format("{}.{}", major - 4, major == 12 && minor > 5 ? minor - 1 : minor);
}

}  // namespace

ReadyLaunch::ReadyLaunch(const Driver& driver, CUfunction function, Launch launch)
    : driver_(driver), function_(function), launch_(std::move(launch)) {
  for (std::vector<std::byte>& argument : launch_.arguments) arguments_.push_back(argument.data());
}

CUresult ReadyLaunch::try_to_queue(CUstream stream) {
  const Dim3 grid = launch_.grid;
  const Dim3 block = launch_.block;
  if (launch_.is_cooperative) {
    return DRIVER_CALL(driver_, cuLaunchCooperativeKernel, function_, grid.x, grid.y, grid.z,
                       block.x, block.y, block.z, launch_.dynamic_shared_bytes, stream,
                       arguments_.data());
  }
  return DRIVER_CALL(driver_, cuLaunchKernel, function_, grid.x, grid.y, grid.z, block.x, block.y,
                     block.z, launch_.dynamic_shared_bytes, stream, arguments_.data(), nullptr);
}

DriverDevice::DriverDevice(int ordinal) : context_(ordinal), gpu_(driver_.describe(ordinal)) {}

// The members' releases need the context on this thread.
DriverDevice::~DriverDevice() { context_.make_current_unchecked(); }

MemoryUse DriverDevice::memory_use() const {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  DRIVER_CHECK(driver(), cuMemGetInfo, &free_bytes, &total_bytes);
  return {free_bytes, total_bytes};
}

DeviceAddress DriverDevice::allocate(const AllocationRequest& request) {
  if (request.kind == MemoryKind::pinned) {
    void* host = nullptr;
    DRIVER_CHECK(driver(), cuMemHostAlloc, &host, request.bytes, CU_MEMHOSTALLOC_DEVICEMAP);
    host_memory_.emplace(unified_address(host), DRIVER_OWN(driver_, host, cuMemFreeHost));
    return unified_address(host);
  }
  CUdeviceptr address = 0;
  if (request.kind == MemoryKind::managed) {
    DRIVER_CHECK(driver(), cuMemAllocManaged, &address, request.bytes, CU_MEM_ATTACH_GLOBAL);
  } else {
    DRIVER_CHECK(driver(), cuMemAlloc, &address, request.bytes);
  }
  device_memory_.emplace(address, DRIVER_OWN(driver_, address, cuMemFree));
  return address;
}

void DriverDevice::pin(std::span<std::byte> memory, HostSite /*site*/) {
  void* host = memory.data();
  DRIVER_CHECK(driver(), cuMemHostRegister, host, memory.size(), CU_MEMHOSTREGISTER_DEVICEMAP);
  host_memory_.emplace(unified_address(host), DRIVER_OWN(driver_, host, cuMemHostUnregister));
}

// Destructors call this and the next two, so after a kernel's fault they must not throw.
void DriverDevice::free(DeviceAddress address, HostSite /*site*/) {
  context_.make_current_unchecked();
  textures_.forget(address);
  device_memory_.erase(address);
  host_memory_.erase(address);
}

void DriverDevice::unload(ModuleId module) {
  context_.make_current_unchecked();
  modules_.erase(module);
}

void DriverDevice::destroy_texture(TextureHandle texture) {
  context_.make_current_unchecked();
  textures_.destroy(texture);
}

TextureHandle DriverDevice::create_texture(const TextureDescription& description) {
  std::ignore = driver();
  return textures_.create(description);
}

void DriverDevice::finish_abandoned_launch() {
  if (std::exchange(has_abandoned_launch_, false))
    DRIVER_CHECK(driver(), cuStreamSynchronize, kernels_.get());
}

void DriverDevice::write(DeviceAddress to, std::span<const std::byte> from) {
  copy(to, unified_address(from.data()), from.size());
}

void DriverDevice::read(std::span<std::byte> to, DeviceAddress from) {
  copy(unified_address(to.data()), from, to.size());
}

void DriverDevice::copy(DeviceAddress to, DeviceAddress from, std::uint64_t bytes) {
  finish_abandoned_launch();
  DRIVER_CHECK(driver(), cuMemcpyAsync, to, from, bytes, copies_.get());
  DRIVER_CHECK(driver_, cuStreamSynchronize, copies_.get());
}

void DriverDevice::fill(DeviceAddress to, std::byte value, std::uint64_t bytes) {
  finish_abandoned_launch();
  DRIVER_CHECK(driver(), cuMemsetD8Async, to, std::to_integer<unsigned char>(value), bytes,
               copies_.get());
  DRIVER_CHECK(driver_, cuStreamSynchronize, copies_.get());
}

void DriverDevice::set_heap_bytes(std::uint64_t bytes) {
  DRIVER_CHECK(driver(), cuCtxSetLimit, CU_LIMIT_MALLOC_HEAP_SIZE, bytes);
}

DriverHandle<CUmodule> DriverDevice::load_ptx(const PtxModule& ptx) const {
  std::array<char, 4096> log{};
  std::array options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  CUmodule loaded = nullptr;
  const auto load_text = [&](const PtxModule& text) {
    // The driver writes the log's length over its size.
    std::array<void*, 2> values{log.data(), std::bit_cast<void*>(log.size())};
    return DRIVER_CALL(driver(), cuModuleLoadDataEx, &loaded, print_ptx(text).c_str(),
                       static_cast<unsigned>(options.size()), options.data(), values.data());
  };
  CUresult status = load_text(ptx);
  // Most code uses nothing that is new in its compiler's PTX, and the driver checks that.
  if (status == CUDA_ERROR_UNSUPPORTED_PTX_VERSION) {
    PtxModule older = ptx;
    older.version = newest_ptx_version(*gpu_.driver_version);
    status = load_text(older);
    if (status == CUDA_ERROR_UNSUPPORTED_PTX_VERSION || status == CUDA_ERROR_INVALID_PTX) {
      throw InputError(
          "the NVIDIA driver supports only CUDA {}, which is too old for PTX {}; update the driver",
          cuda_version_text(*gpu_.driver_version), ptx.version);
    }
  }
  if (status == CUDA_ERROR_INVALID_PTX)
    throw InputError("the NVIDIA driver rejected the compiled code: {}", log.data());
  driver_.check(status, {"cuModuleLoadDataEx", __FILE__, __LINE__});
  return DRIVER_OWN(driver_, loaded, cuModuleUnload);
}

ModuleId DriverDevice::load(std::shared_ptr<const Module> module) {
  const std::string& machine_code = module->machine_code();
  const auto id = static_cast<ModuleId>(modules_loaded_++);
  modules_.emplace(
      id, machine_code.empty() ? load_ptx(module->ptx()) : context_.load(machine_code.data()));
  return id;
}

std::optional<DeviceRange> DriverDevice::variable(ModuleId module, const std::string& name) {
  CUdeviceptr address = 0;
  std::size_t bytes = 0;
  const CUresult status = DRIVER_CALL(driver(), cuModuleGetGlobal, &address, &bytes,
                                      modules_.at(module).get(), name.c_str());
  if (status == CUDA_ERROR_NOT_FOUND) return std::nullopt;
  driver_.check(status, {"cuModuleGetGlobal", __FILE__, __LINE__});
  return DeviceRange{address, bytes};
}

CUfunction DriverDevice::function_of(ModuleId module, const std::string& kernel) const {
  return context_.function_of(modules_.at(module).get(), kernel);
}

KernelResources DriverDevice::resources(ModuleId module, const std::string& kernel) {
  CUfunction function = function_of(module, kernel);
  const auto attribute = [&](CUfunction_attribute which) {
    int value = 0;
    DRIVER_CHECK(driver_, cuFuncGetAttribute, &value, which, function);
    return value;
  };
  return {{attribute(CU_FUNC_ATTRIBUTE_NUM_REGS), attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES),
           attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK), Source::measured},
          static_cast<std::uint64_t>(attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)),
          static_cast<std::uint64_t>(attribute(CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES))};
}

ReadyLaunch DriverDevice::prepare(ModuleId module, const Launch& launch) const {
  CUfunction function = function_of(module, launch.kernel);
  // For a small request the driver chooses, and leaves the rest to the L1 cache.
  constexpr std::uint32_t small_bytes = 4096;
  if (launch.dynamic_shared_bytes > small_bytes && gpu_.capability.major >= 7) {
    DRIVER_CHECK(driver_, cuFuncSetAttribute, function,
                 CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                 static_cast<int>(launch.dynamic_shared_bytes));
    // The occupancy figures assume the largest share of the cache as shared memory.
    DRIVER_CHECK(driver_, cuFuncSetAttribute, function,
                 CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
                 CU_SHAREDMEM_CARVEOUT_MAX_SHARED);
  }
  return {driver_, function, launch};
}

void DriverDevice::hold(CUstream stream) {
  constexpr std::uint64_t microseconds = 100;
  if (!hold_) {
    hold_readings_ = allocate({2 * sizeof(std::uint64_t)});
    hold_.emplace(prepare(load(std::make_shared<Module>(parse_ptx(hold_ptx))),
                          {.kernel = "hold",
                           .arguments = {argument_bytes(gpu_.clock_mhz * microseconds),
                                         argument_bytes(hold_readings_)}}));
  }
  hold_->queue(stream);
}

bool DriverDevice::was_throttled() {
  std::array<std::uint64_t, 2> readings{};
  read(std::as_writable_bytes(std::span(readings)), hold_readings_);
  const double mhz = 1e3 * static_cast<double>(readings[0]) / static_cast<double>(readings[1]);
  return mhz < 0.85 * gpu_.clock_mhz;
}

CUresult DriverDevice::run(ModuleId module, const Launch& launch, const TimingOptions& options) {
  constexpr double spin_ms = 2;
  finish_abandoned_launch();
  ReadyLaunch ready = prepare(module, launch);
  textures_.before_launch();
  if (options.hides_host) hold(kernels_.get());
  DRIVER_CHECK(driver_, cuEventRecord, start_.get(), kernels_.get());
  CUresult status = ready.try_to_queue(kernels_.get());
  if (status == CUDA_SUCCESS)
    status = DRIVER_CALL(driver_, cuEventRecord, end_.get(), kernels_.get());
  if (status != CUDA_SUCCESS) return status;
  // Sleeping lets the wait for a long kernel be cancelled, and costs no CPU time.
  for (const Stopwatch waited;
       DRIVER_CALL(driver_, cuEventQuery, end_.get()) == CUDA_ERROR_NOT_READY;) {
    if (waited.elapsed_ms() < spin_ms) continue;
    has_abandoned_launch_ = options.should_stop && options.should_stop();
    if (has_abandoned_launch_) throw Cancelled();
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  // This also brings out what the kernel printed.
  status = DRIVER_CALL(driver_, cuStreamSynchronize, kernels_.get());
  if (status == CUDA_SUCCESS) textures_.after_launch();
  return status;
}

double DriverDevice::last_milliseconds() const {
  float milliseconds = 0;
  DRIVER_CHECK(driver_, cuEventElapsedTime, &milliseconds, start_.get(), end_.get());
  return milliseconds;
}

LaunchResult DriverDevice::launch(ModuleId module, const Launch& launch, HostSite /*site*/,
                                  Footprint* /*footprint*/) {
  const CUresult status = run(module, launch, {.hides_host = false});
  if (!as_launch_status(status)) driver_.check(status, {"cuLaunchKernel", __FILE__, __LINE__});
  return {*as_launch_status(status),
          {name_as_written(launch.kernel), launch.grid, launch.block,
           status == CUDA_SUCCESS ? last_milliseconds() : 0, Source::measured}};
}

Sample DriverDevice::time(ModuleId module, const Launch& launch, const TimingOptions& options) {
  driver_.check(run(module, launch, options), {"cuLaunchKernel", __FILE__, __LINE__});
  return {last_milliseconds(), 1, options.hides_host && was_throttled()};
}

}  // namespace cuda

std::unique_ptr<Device> make_cuda_device(int ordinal) {
  return std::make_unique<cuda::DriverDevice>(ordinal);
}

}  // namespace warpscope
