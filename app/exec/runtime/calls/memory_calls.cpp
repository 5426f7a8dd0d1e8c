// Allocates and frees memory, and asks about it.
#include "exec/runtime/calls/call_table.h"
#include "exec/runtime/memory_findings.h"

namespace warpscope {
namespace {

using AddressResult = ProgramPointer<DeviceAddress>;
using SizeResult = ProgramPointer<std::uint64_t>;

// The values of cudaMemPoolAttr. Those up to the release threshold are settings.
enum class PoolAttribute { release_threshold = 4, reserved, max_reserved, used, max_used };

// Returns null for a request of no bytes.
AllocationPointer allocate_into(RuntimeContext& context, AddressResult result, MemoryOrigin origin,
                                AllocationRequest request) {
  if (result.address == 0) {
    throw invalid_value(tr("Its first argument is null. Pass the address of the pointer, with &."));
  }
  context.store(result, 0);
  if (request.bytes == 0) return nullptr;
  request.site = context.site();
  AllocationPointer allocation = context.allocations.allocate(origin, request);
  context.store(result, allocation->range.address);
  return allocation;
}

void cuda_malloc(RuntimeContext& context, AddressResult result, std::uint64_t bytes) {
  allocate_into(context, result, MemoryOrigin::device, {bytes});
}

void cuda_malloc_pitch(RuntimeContext& context, AddressResult result, SizeResult pitch_result,
                       Extent3 size) {
  constexpr std::uint64_t alignment = 512;
  const std::uint64_t pitch = (size.x + alignment - 1) / alignment * alignment;
  std::uint64_t bytes = 0;
  if (pitch < size.x || __builtin_mul_overflow(pitch, size.y, &bytes) ||
      __builtin_mul_overflow(bytes, size.z, &bytes)) {
    throw CallFailure(CudaError::cudaErrorMemoryAllocation,
                      tr("The size does not fit in 64 bits. Is one of its sides negative?"));
  }
  context.store(pitch_result, pitch);
  allocate_into(context, result, MemoryOrigin::device,
                {.bytes = bytes, .pitch = pitch, .row_bytes = size.x});
}

void cuda_malloc_managed(RuntimeContext& context, AddressResult result, std::uint64_t bytes,
                         std::uint32_t flags) {
  if (flags != 1 && flags != 2) {
    throw invalid_value(tr("Its flags must be cudaMemAttachGlobal or cudaMemAttachHost."));
  }
  allocate_into(context, result, MemoryOrigin::managed, {bytes});
}

void cuda_host_alloc(RuntimeContext& context, AddressResult result, std::uint64_t bytes,
                     std::uint32_t flags) {
  constexpr std::uint32_t known_flags = 7;
  if (flags > known_flags) throw invalid_value(tr("The flags {:#x} are not valid.", flags));
  if (const auto allocation = allocate_into(context, result, MemoryOrigin::pinned, {bytes})) {
    allocation->flags = flags;
  }
}

// `origin` stands for all memory that is freed in the same way.
AllocationPointer allocation_to_free(RuntimeContext& context, DeviceAddress pointer,
                                     MemoryOrigin origin) {
  const AllocationOffset place = context.allocations.nearest(pointer);
  if (!place) {
    throw invalid_value(
        tr("CUDA did not allocate this pointer. Memory from malloc is freed with free, and memory "
           "from new with delete."));
  }
  const RuntimeAllocation& allocation = *place.allocation;
  const std::string_view function = freeing_function(allocation.origin);
  if (!allocation.freed_at && !allocation.is_variable() && place.offset == 0 &&
      function == freeing_function(origin)) {
    return place.allocation;
  }
  const Message name = context.allocations.name_of(allocation, context.site());
  if (allocation.freed_at) {
    throw invalid_value(tr("It frees {}, which was already freed on {}.", name,
                           context.reporter.line_name(*allocation.freed_at, context.site())));
  }
  if (allocation.is_variable()) {
    throw invalid_value(tr("It frees the variable {}, which exists until the program ends.", name));
  }
  if (place.offset != 0) {
    throw invalid_value(
        tr("Its pointer is at byte {} of {}, but only the start of an allocation can be freed.",
           place.offset, name));
  }
  throw invalid_value(tr("It frees {}, which needs {} instead.", name, function));
}

void mark_as_freed(RuntimeContext& context, const AllocationPointer& allocation) {
  context.allocations.mark_freed(allocation, context.site());
  const auto pool = context.pools.all().find(allocation->pool.value_or(0));
  if (pool != context.pools.all().end()) pool->second.used_bytes -= allocation->range.bytes;
}

// Freeing waits for all work, as it does on a GPU.
template <MemoryOrigin origin>
void cuda_free(RuntimeContext& context, DeviceAddress pointer) {
  if (pointer == 0) return;
  const AllocationPointer allocation = allocation_to_free(context, pointer, origin);
  context.wait_for_device();
  context.arrays.erase(pointer);
  mark_as_freed(context, allocation);
  context.allocations.release(*allocation);
}

void cuda_host_register(RuntimeContext& context, DeviceAddress pointer, std::uint64_t bytes,
                        std::uint32_t flags) {
  if (bytes == 0) throw invalid_value(tr("The size is 0."));
  if (context.allocations.overlaps_live_memory({pointer, bytes})) {
    throw CallFailure(CudaError::cudaErrorHostMemoryAlreadyRegistered,
                      tr("CUDA has already allocated or registered some of this memory."));
  }
  const std::span<std::byte> memory = context.host_bytes(pointer, bytes);
  try {
    context.device.pin(memory, context.site());
  } catch (const OutOfMemory& failure) {
    throw CallFailure(CudaError::cudaErrorMemoryAllocation, as_sentence(failure.message()));
  }
  context.allocations.add({.origin = MemoryOrigin::registered,
                           .range = {pointer, bytes},
                           .device_address = reinterpret_cast<DeviceAddress>(memory.data()),
                           .allocated_at = context.site(),
                           .flags = flags});
}

void cuda_host_unregister(RuntimeContext& context, DeviceAddress pointer) {
  if (!context.allocations.find(pointer)) {
    throw CallFailure(CudaError::cudaErrorHostMemoryNotRegistered,
                      tr("This memory is not registered with cudaHostRegister."));
  }
  cuda_free<MemoryOrigin::registered>(context, pointer);
}

AllocationOffset page_locked_place(RuntimeContext& context, DeviceAddress pointer) {
  AllocationOffset place = context.allocations.find(pointer);
  if (!place || place.allocation->is_device_only()) {
    throw invalid_value(
        tr("The pointer is not to pinned memory, from cudaHostAlloc or cudaHostRegister."));
  }
  return place;
}

void cuda_host_get_device_pointer(RuntimeContext& context, AddressResult result,
                                  DeviceAddress pointer) {
  const AllocationOffset place = page_locked_place(context, pointer);
  context.store(result, place.allocation->device_address + place.offset);
}

void cuda_host_get_flags(RuntimeContext& context, ProgramPointer<std::uint32_t> result,
                         DeviceAddress pointer) {
  constexpr std::uint32_t is_mapped = 2;
  context.store(result, page_locked_place(context, pointer).allocation->flags | is_mapped);
}

void cuda_mem_get_info(RuntimeContext& context, SizeResult free_bytes, SizeResult total_bytes) {
  const MemoryUse use = context.device.memory_use();
  if (free_bytes.address != 0) context.store(free_bytes, use.free_bytes);
  if (total_bytes.address != 0) context.store(total_bytes, use.total_bytes);
}

void cuda_get_symbol_address(RuntimeContext& context, AddressResult result, DeviceAddress symbol) {
  context.store(result, context.variable(symbol).range.address);
}

void cuda_get_symbol_size(RuntimeContext& context, SizeResult result, DeviceAddress symbol) {
  context.store(result, context.variable(symbol).range.bytes);
}

void cuda_pointer_get_attributes(RuntimeContext& context, ProgramPointer<int> type,
                                 ProgramPointer<int> device, AddressResult on_device,
                                 AddressResult on_host, DeviceAddress pointer) {
  enum MemoryType { unregistered_type, host_type, device_type, managed_type };
  constexpr int invalid_device = -2;
  const auto [allocation, offset] = context.allocations.find(pointer);
  context.store(type, !allocation                    ? unregistered_type
                      : allocation->is_managed()     ? managed_type
                      : allocation->is_page_locked() ? host_type
                                                     : device_type);
  context.store(device, allocation ? 0 : invalid_device);
  context.store(on_device, allocation ? allocation->device_address + offset : 0);
  context.store(on_host, !allocation                    ? pointer
                         : allocation->is_device_only() ? 0
                                                        : allocation->range.address + offset);
}

// The host and the simulator share one memory, so advice and prefetches have nothing to move.
void check_managed_range(RuntimeContext& context, DeviceAddress pointer, std::uint64_t bytes,
                         int device) {
  constexpr int cpu_device = -1;
  if (device != cpu_device) require_device(device);
  const AllocationOffset place = context.allocations.find(pointer);
  if (!place || !place.allocation->is_managed()) {
    throw invalid_value(tr("The pointer is not to managed memory, from cudaMallocManaged."));
  }
  if (bytes > place.allocation->range.bytes - place.offset) {
    throw invalid_value(tr("It uses {} from byte {} of {}, which has only {}.", byte_count(bytes),
                           place.offset,
                           context.allocations.name_of(*place.allocation, context.site()),
                           byte_count(place.allocation->range.bytes)));
  }
}

void cuda_mem_prefetch(RuntimeContext& context, DeviceAddress pointer, std::uint64_t bytes,
                       int device, RuntimeHandle stream) {
  check_managed_range(context, pointer, bytes, device);
  context.streams.submit(stream, {});
}

void cuda_mem_advise(RuntimeContext& context, DeviceAddress pointer, std::uint64_t bytes,
                     int advice, int device) {
  constexpr int set_preferred_location = 3;
  constexpr int set_accessed_by = 5;
  const bool has_device = advice == set_preferred_location || advice >= set_accessed_by;
  check_managed_range(context, pointer, bytes, has_device ? device : 0);
}

RuntimeHandle default_memory_pool(RuntimeContext& context) {
  std::optional<RuntimeHandle>& pool = context.settings.default_pool;
  if (!pool) pool = context.pools.add({});
  return *pool;
}

RuntimeHandle current_memory_pool(RuntimeContext& context) {
  return context.settings.current_pool.value_or(default_memory_pool(context));
}

void refuse_in_capture(RuntimeContext& context, RuntimeHandle stream) {
  if (context.streams.at(stream).captured.is_active()) {
    throw InputError("{} is not supported while its stream is being captured", context.call_name);
  }
}

void cuda_malloc_async(RuntimeContext& context, AddressResult result, std::uint64_t bytes,
                       RuntimeHandle chosen_pool, RuntimeHandle stream) {
  refuse_in_capture(context, stream);
  const RuntimeHandle handle = chosen_pool != 0 ? chosen_pool : current_memory_pool(context);
  MemoryPool& pool = context.pools.at(handle);
  // A pool reuses what cudaFreeAsync has freed, so a queued free may make room.
  if (bytes > context.device.memory_use().free_bytes) context.wait_for_device();
  if (const auto allocation = allocate_into(context, result, MemoryOrigin::device, {bytes})) {
    allocation->pool = handle;
    pool.used_bytes += bytes;
    pool.max_used_bytes = std::max(pool.max_used_bytes, pool.used_bytes);
  }
}

void cuda_free_async(RuntimeContext& context, DeviceAddress pointer, RuntimeHandle stream) {
  refuse_in_capture(context, stream);
  if (pointer == 0) return;
  const AllocationPointer allocation = allocation_to_free(context, pointer, MemoryOrigin::device);
  StreamWork work{WorkKind::transfer, std::string(context.call_name), context.site()};
  work.runs_after_fault = true;
  work.run = [&context, allocation](Footprint* footprint) {
    const DeviceRange range = allocation->range;
    if (footprint != nullptr) footprint->written.add(range.address, range.bytes);
    context.allocations.release(*allocation);
    return WorkTime();
  };
  context.streams.submit(stream, std::move(work));
  mark_as_freed(context, allocation);
}

template <RuntimeHandle (*choose)(RuntimeContext&)>
void cuda_get_pool(RuntimeContext& context, ProgramPointer<RuntimeHandle> result, int device) {
  require_device(device);
  context.store(result, choose(context));
}

RuntimeHandle new_memory_pool(RuntimeContext& context) { return context.pools.add({}); }

void cuda_set_pool(RuntimeContext& context, int device, RuntimeHandle pool) {
  require_device(device);
  context.pools.at(pool);
  context.settings.current_pool = pool;
}

void cuda_pool_destroy(RuntimeContext& context, RuntimeHandle pool) {
  if (pool == context.settings.default_pool) {
    throw invalid_value(tr("The default memory pool cannot be destroyed."));
  }
  context.pools.destroy(pool);
  if (pool == context.settings.current_pool) context.settings.current_pool.reset();
}

// A pool keeps no memory beyond what is in use, so there is never any to trim.
void cuda_pool_trim(RuntimeContext& context, RuntimeHandle pool) { context.pools.at(pool); }

void cuda_pool_set_attribute(RuntimeContext& context, RuntimeHandle handle, PoolAttribute attribute,
                             DeviceAddress value) {
  MemoryPool& pool = context.pools.at(handle);
  if (attribute < PoolAttribute::release_threshold) {
    pool.settings[static_cast<int>(attribute)] = context.load(ProgramPointer<int>{value});
  } else if (attribute == PoolAttribute::release_threshold) {
    pool.settings[static_cast<int>(attribute)] = context.load(SizeResult{value});
  } else if (attribute == PoolAttribute::max_reserved || attribute == PoolAttribute::max_used) {
    pool.max_used_bytes = pool.used_bytes;
  } else {
    throw invalid_value(tr("This attribute cannot be set."));
  }
}

void cuda_pool_get_attribute(RuntimeContext& context, RuntimeHandle handle, PoolAttribute attribute,
                             DeviceAddress result) {
  MemoryPool& pool = context.pools.at(handle);
  const auto number = static_cast<int>(attribute);
  if (attribute < PoolAttribute::release_threshold) {
    const std::uint64_t is_on = pool.settings.try_emplace(number, 1).first->second;
    context.store(ProgramPointer<int>{result}, static_cast<int>(is_on));
  } else if (attribute == PoolAttribute::release_threshold) {
    context.store(SizeResult{result}, pool.settings[number]);
  } else {
    const bool is_now = attribute == PoolAttribute::reserved || attribute == PoolAttribute::used;
    context.store(SizeResult{result}, is_now ? pool.used_bytes : pool.max_used_bytes);
  }
}

}  // namespace

std::vector<RuntimeCall> memory_calls() {
  return {
      answered_by<cuda_malloc>({"cudaMalloc"}),
      answered_by<cuda_malloc_pitch>({"cudaMallocPitch", "cudaMalloc3D"}),
      answered_by<cuda_malloc_managed>({"cudaMallocManaged"}),
      answered_by<cuda_host_alloc>({"cudaMallocHost", "cudaHostAlloc"}),
      answered_by<cuda_free<MemoryOrigin::device>>({"cudaFree"}),
      answered_by<cuda_free<MemoryOrigin::pinned>>({"cudaFreeHost"}),
      answered_by<cuda_free<MemoryOrigin::array>>({"cudaFreeArray"}),
      answered_by<cuda_host_register>({"cudaHostRegister"}),
      answered_by<cuda_host_unregister>({"cudaHostUnregister"}),
      answered_by<cuda_host_get_device_pointer>({"cudaHostGetDevicePointer"}),
      answered_by<cuda_host_get_flags>({"cudaHostGetFlags"}),
      answered_by<cuda_mem_get_info>({"cudaMemGetInfo"}),
      answered_by<cuda_get_symbol_address>({"cudaGetSymbolAddress"}),
      answered_by<cuda_get_symbol_size>({"cudaGetSymbolSize"}),
      answered_by<cuda_pointer_get_attributes>({"cudaPointerGetAttributes"}),
      answered_by<cuda_mem_prefetch>(
          {"cudaMemPrefetchAsync", "cudaMemPrefetchAsync_v2", "cudaStreamAttachMemAsync"}),
      answered_by<cuda_mem_advise>({"cudaMemAdvise", "cudaMemAdvise_v2"}),
      answered_by<cuda_malloc_async>({"cudaMallocAsync", "cudaMallocFromPoolAsync"}),
      answered_by<cuda_free_async>({"cudaFreeAsync"}),
      answered_by<cuda_get_pool<default_memory_pool>>({"cudaDeviceGetDefaultMemPool"}),
      answered_by<cuda_get_pool<current_memory_pool>>({"cudaDeviceGetMemPool"}),
      answered_by<cuda_get_pool<new_memory_pool>>({"cudaMemPoolCreate"}),
      answered_by<cuda_set_pool>({"cudaDeviceSetMemPool"}),
      answered_by<cuda_pool_destroy>({"cudaMemPoolDestroy"}),
      answered_by<cuda_pool_trim>({"cudaMemPoolTrimTo"}),
      answered_by<cuda_pool_set_attribute>({"cudaMemPoolSetAttribute"}),
      answered_by<cuda_pool_get_attribute>({"cudaMemPoolGetAttribute"}),
  };
}

}  // namespace warpscope
