#include "exec/runtime/launches.h"

#include <algorithm>
#include <numeric>

#include "analysis/explain/wording.h"
#include "gpu/occupancy.h"

namespace warpscope {
namespace {

// The limit that __launch_bounds__ sets.
std::optional<int> declared_thread_limit(const RegisteredKernel& kernel) {
  const auto found = kernel.function->directives.find("maxntid");
  if (found == kernel.function->directives.end()) return std::nullopt;
  return static_cast<int>(std::accumulate(found->second.begin(), found->second.end(),
                                          std::int64_t{1}, std::multiplies()));
}

CallFailure invalid_configuration(Message reason) {
  return {CudaError::cudaErrorInvalidConfiguration, std::move(reason)};
}

void check_launch_shape(const LaunchLimits& limits, Dim3 grid, Dim3 block) {
  if (grid.x == 0 || grid.y == 0 || grid.z == 0) {
    throw invalid_configuration(
        tr("The grid is {}, so it has no blocks. If its size comes from a division, round up: (n + "
           "threads - 1) / threads.",
           format_shape(grid)));
  }
  if (block.x == 0 || block.y == 0 || block.z == 0) {
    throw invalid_configuration(tr("The block is {}, so it has no threads.", format_shape(block)));
  }
  const auto max_threads = static_cast<std::uint64_t>(limits.threads_per_block);
  if (std::max({block.x, block.y, block.z}) > max_threads || block.count() > max_threads) {
    Message cause;
    if (grid.count() >= warp_size && grid.count() <= max_threads && grid.count() % warp_size == 0 &&
        block.count() % warp_size != 0) {
      cause = tr("Are the two sizes swapped? The number of blocks comes first.");
    }
    throw invalid_configuration(
        sentences({tr("The block has {} threads, but the limit is {} threads per block.",
                      format_shape(block), max_threads),
                   cause}));
  }
  struct Side {
    std::string_view name;
    std::int64_t size;
    int limit;
  };
  for (const Side& side :
       {Side{"blockDim.z", block.z, limits.block_z}, Side{"gridDim.x", grid.x, limits.grid.x},
        Side{"gridDim.y", grid.y, limits.grid.y}, Side{"gridDim.z", grid.z, limits.grid_z}}) {
    if (side.size <= side.limit) continue;
    throw invalid_configuration(
        tr("Here {} is {}, but its limit is {}.", side.name, side.size, side.limit));
  }
}

void check_shared_memory(const GpuSpec& gpu, const RegisteredKernel& kernel, std::uint64_t bytes) {
  const int limit = max_dynamic_shared_bytes(gpu, kernel);
  if (limit >= 0 && bytes <= static_cast<std::uint64_t>(limit)) return;
  const int opt_in_limit =
      gpu.sm.shared_bytes_per_block - kernel.resources.attributes.static_shared_bytes;
  Message cure;
  if (opt_in_limit > 0 && bytes <= static_cast<std::uint64_t>(opt_in_limit)) {
    cure =
        tr("On this GPU it can have up to {}, if cudaFuncSetAttribute first raises "
           "cudaFuncAttributeMaxDynamicSharedMemorySize.",
           byte_count(opt_in_limit));
  }
  throw invalid_value(
      sentences({tr("It asks for {} of dynamic shared memory, but this kernel may have only {}.",
                    byte_count(bytes), byte_count(std::max(limit, 0))),
                 cure}));
}

void check_launch_resources(const GpuSpec& gpu, const RegisteredKernel& kernel,
                            const LaunchRequest& request) {
  const auto threads = static_cast<int>(request.block.count());
  if (const std::optional<int> limit = declared_thread_limit(kernel); limit && threads > *limit) {
    throw invalid_value(
        tr("The block has {} threads, but the kernel's __launch_bounds__ allows only {}.", threads,
           *limit));
  }
  if (threads > max_threads_per_block(gpu, kernel)) {
    throw CallFailure(
        CudaError::cudaErrorLaunchOutOfResources,
        tr("The block has {} threads, but the kernel needs {} registers per thread, "
           "which leaves room for only {}.",
           threads, kernel.resources.attributes.registers, max_threads_per_block(gpu, kernel)));
  }
  check_shared_memory(gpu, kernel, request.dynamic_shared_bytes);
  if (!request.is_cooperative) return;
  const int per_sm = resident_blocks_per_sm(gpu, kernel, threads, request.dynamic_shared_bytes);
  if (request.grid.count() > static_cast<std::uint64_t>(per_sm) * gpu.sm_count) {
    throw CallFailure(CudaError::cudaErrorCooperativeLaunchTooLarge,
                      tr("All {} blocks of a cooperative launch must be resident at once, but this "
                         "GPU holds only {} on each of its {} SMs.",
                         request.grid.count(), per_sm, gpu.sm_count));
  }
}

std::vector<std::vector<std::byte>> read_launch_arguments(RuntimeContext& context,
                                                          const PtxFunction& function,
                                                          const LaunchRequest& request) {
  std::vector<std::vector<std::byte>> arguments;
  std::uint64_t offset = 0;
  for (const PtxVariable& parameter : function.signature.parameters) {
    offset += (parameter.alignment - offset % parameter.alignment) % parameter.alignment;
    const DeviceAddress address =
        request.has_packed_arguments
            ? request.arguments + offset
            : context.load(ProgramPointer<DeviceAddress>{request.arguments}, arguments.size());
    const std::span<const std::byte> bytes = context.host_bytes(address, parameter.bytes());
    arguments.emplace_back(bytes.begin(), bytes.end());
    offset += parameter.bytes();
  }
  return arguments;
}

// What the arguments point to. Managed memory is often reached through other memory too, so all of
// it counts, unless it is in so many pieces that watching them would be slow.
std::vector<AllocationPointer> shared_memory_of(const AllocationTable& allocations,
                                                const Launch& launch) {
  constexpr std::size_t max_watched_allocations = 256;
  std::vector<AllocationPointer> memory;
  if (allocations.managed().size() <= max_watched_allocations) {
    memory.assign(allocations.managed().begin(), allocations.managed().end());
  }
  for (const std::vector<std::byte>& argument : launch.arguments) {
    DeviceAddress address = 0;
    for (std::size_t at = 0; at + sizeof address <= argument.size(); at += sizeof address) {
      std::memcpy(&address, &argument[at], sizeof address);
      const AllocationOffset place = allocations.find(address);
      if (place && place.allocation->is_watchable()) memory.push_back(place.allocation);
    }
  }
  return memory;
}

WorkTime run_kernel(RuntimeContext& context, const RegisteredKernel& kernel, const Launch& launch,
                    HostSite site, Footprint* footprint) {
  LaunchResult result = context.device.launch(kernel.module, launch, site, footprint);
  const double early_ms = (context.speeds.launch_us - context.speeds.queued_launch_us) / 1e3;
  const WorkTime time{result.record.milliseconds,
                      std::clamp(early_ms, 0.0, result.record.milliseconds), result.gpu_share};
  // Only the simulator counts, and it explains each fault itself.
  const bool is_fault_explained = result.record.counters.has_value();
  const auto code = static_cast<CudaError>(result.status);
  if (result.status == LaunchStatus::out_of_resources) {
    context.errors.on_failed_launch(
        kernel.written_name, site,
        {code, tr("The GPU has too few registers or too little memory for it.")});
    return {};
  }
  // The queue asks for a footprint only where another stream's work could race with this.
  result.record.may_overlap = footprint != nullptr;
  if (context.options.on_launch) context.options.on_launch(std::move(result.record));

  if (context.lost_output) {
    *context.lost_output += result.printed;
  } else if (!result.printed.empty()) {
    context.host.print(result.printed);
  }
  if (!result.assertions.empty()) context.host.print_error(result.assertions);
  if (result.status != LaunchStatus::success) {
    context.errors.on_kernel_fault(kernel.written_name, site, code, is_fault_explained);
  }
  return time;
}

}  // namespace

RegisteredKernel& find_kernel(RuntimeContext& context, DeviceAddress handle) {
  const auto found = context.kernels.find(handle);
  if (found == context.kernels.end()) {
    throw CallFailure(CudaError::cudaErrorInvalidDeviceFunction,
                      tr("The function is not a __global__ function."));
  }
  RegisteredKernel& kernel = found->second;
  if (kernel.function == nullptr) {
    kernel.resources = context.device.resources(kernel.module, kernel.name);
    kernel.written_name = name_as_written(kernel.name);
    kernel.function = &context.modules.at(kernel.module)->kernel(kernel.name);
  }
  return kernel;
}

StreamWork launch_work(RuntimeContext& context, const LaunchRequest& request) {
  const GpuSpec& gpu = context.device.gpu();
  const RegisteredKernel& kernel = find_kernel(context, request.kernel);
  check_launch_shape(gpu.launch, request.grid, request.block);
  check_launch_resources(gpu, kernel, request);
  Launch launch{kernel.name,
                request.grid,
                request.block,
                static_cast<std::uint32_t>(request.dynamic_shared_bytes),
                read_launch_arguments(context, *kernel.function, request),
                request.is_cooperative};

  StreamWork work{WorkKind::kernel, kernel.written_name, context.site()};
  work.engine = GpuEngine::all_sms;
  if (context.options.has_checks)
    work.shared_memory = shared_memory_of(context.allocations, launch);
  work.run = [&context, &kernel, launch = std::move(launch), site = work.site](Footprint* used) {
    return run_kernel(context, kernel, launch, site, used);
  };
  return work;
}

// The simulator only estimates registers, and a launch must not fail on an estimate.
int max_threads_per_block(const GpuSpec& gpu, const RegisteredKernel& kernel) {
  const int limit = gpu.launch.threads_per_block;
  return std::min(declared_thread_limit(kernel).value_or(limit),
                  kernel.resources.attributes.max_threads_per_block.value_or(limit));
}

void check_launch_limits(const GpuSpec& gpu, const PtxFunction& kernel,
                         const KernelResources& resources, const Launch& launch) {
  RegisteredKernel registered{.function = &kernel, .resources = resources};
  registered.settings.max_dynamic_shared_bytes =
      gpu.sm.shared_bytes_per_block - resources.attributes.static_shared_bytes;
  try {
    check_launch_shape(gpu.launch, launch.grid, launch.block);
    check_launch_resources(gpu, registered,
                           {.grid = launch.grid,
                            .block = launch.block,
                            .dynamic_shared_bytes = launch.dynamic_shared_bytes});
  } catch (const CallFailure& failure) {
    throw InputError(failure.reason());
  }
}

int max_dynamic_shared_bytes(const GpuSpec& gpu, const RegisteredKernel& kernel) {
  return kernel.settings.max_dynamic_shared_bytes.value_or(
      gpu.launch.default_shared_bytes_per_block - kernel.resources.attributes.static_shared_bytes);
}

int resident_blocks_per_sm(const GpuSpec& gpu, const RegisteredKernel& kernel, int threads,
                           std::uint64_t dynamic_shared_bytes) {
  const int limit = max_dynamic_shared_bytes(gpu, kernel);
  if (threads > gpu.launch.threads_per_block || limit < 0 ||
      dynamic_shared_bytes > static_cast<std::uint64_t>(limit)) {
    return 0;
  }
  const KernelAttributes& attributes = kernel.resources.attributes;
  const BlockResources block{
      threads, attributes.registers,
      attributes.static_shared_bytes + static_cast<int>(dynamic_shared_bytes)};
  return occupancy_of(gpu.capability, gpu.sm, block).blocks_per_sm;
}

}  // namespace warpscope
