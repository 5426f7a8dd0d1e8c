#include "exec/runtime/transfers.h"

#include <algorithm>
#include <limits>

#include "analysis/explain/wording.h"
#include "exec/runtime/memory_findings.h"

#include "exec/runtime/transfer_times.h"

namespace warpscope {
namespace {

// One side of a transfer that has been checked.
struct TransferSide {
  AllocationPointer allocation;  // null for pageable memory
  PitchedMemory memory;          // at its device address, unless it is pageable
  std::uint64_t span_bytes = 0;  // from its first byte to its last

  [[nodiscard]] bool is_pageable() const { return allocation == nullptr; }
  [[nodiscard]] bool is_host() const { return is_pageable() || allocation->is_page_locked(); }
  [[nodiscard]] bool is_device_only() const { return allocation && allocation->is_device_only(); }
  // cudaFreeAsync in another stream can release the memory while the transfer is queued.
  [[nodiscard]] bool is_released() const { return allocation && allocation->is_released; }
  [[nodiscard]] std::uint64_t offset_of(std::uint64_t row, std::uint64_t layer) const {
    return (layer * memory.rows_per_layer + row) * memory.pitch;
  }
};

struct CheckedCopy {
  TransferSide to;
  TransferSide from;
  Extent3 size;
  std::shared_ptr<std::vector<std::byte>> staged;  // the source, as it was when the call was made
};

bool has_no_bytes(Extent3 size) { return size.x == 0 || size.y == 0 || size.z == 0; }

std::uint64_t span_bytes_of(const PitchedMemory& memory, Extent3 size) {
  if (size.x > memory.pitch) {
    throw CallFailure(CudaError::cudaErrorInvalidPitchValue,
                      tr("Each row has {}, but the pitch is only {}. Both are counted in bytes.",
                         byte_count(size.x), byte_count(memory.pitch)));
  }
  if (size.z > 1 && size.y > memory.rows_per_layer) {
    throw invalid_value(tr("Each layer has {} rows, but the pitched pointer's ysize is only {}.",
                           size.y, memory.rows_per_layer));
  }
  std::uint64_t bytes = 0;
  if (__builtin_mul_overflow(size.z - 1, memory.rows_per_layer, &bytes) ||
      __builtin_add_overflow(bytes, size.y - 1, &bytes) ||
      __builtin_mul_overflow(bytes, memory.pitch, &bytes) ||
      __builtin_add_overflow(bytes, size.x, &bytes)) {
    return std::numeric_limits<std::int64_t>::max();
  }
  return bytes;
}

Message describe_transfer_overrun(RuntimeContext& context, const AllocationOffset& place,
                                  std::uint64_t bytes) {
  const std::uint64_t size = place.allocation->range.bytes;
  const Message name = context.allocations.name_of(*place.allocation, context.site());
  if (place.offset != 0) {
    return tr("It uses {} from byte {} of {}, which has only {}.", byte_count(bytes), place.offset,
              name, byte_count(size));
  }
  Message cause;
  if ((bytes == size * 4 || bytes == size * 8) && !place.allocation->is_variable()) {
    cause = tr("That is {} times as much. Is `sizeof` missing in the allocation?", bytes / size);
  }
  return sentences(
      {tr("It uses {} of {}, which has only {}.", byte_count(bytes), name, byte_count(size)),
       cause});
}

TransferSide check_side(RuntimeContext& context, PitchedMemory memory, Extent3 size) {
  const std::uint64_t bytes = span_bytes_of(memory, size);
  if (memory.address == 0) {
    throw invalid_value(tr("One of its pointers is null. Was the memory allocated?"));
  }
  const AllocationOffset place = context.allocations.nearest(memory.address);
  if (!place) return {nullptr, memory, bytes};
  const RuntimeAllocation& allocation = *place.allocation;
  if (allocation.freed_at) {
    throw invalid_value(tr("It uses {}, which was freed on {}.",
                           context.allocations.name_of(allocation, context.site()),
                           context.reporter.line_name(*allocation.freed_at, context.site())));
  }
  if (!place.is_inside() || bytes > allocation.range.bytes - place.offset) {
    throw invalid_value(describe_transfer_overrun(context, place, bytes));
  }
  memory.address = allocation.device_address + place.offset;
  return {place.allocation, memory, bytes};
}

Message symbol_advice(const RuntimeContext& context, const TransferSide& side) {
  const auto found = context.variables.find(side.memory.address);
  if (found == context.variables.end()) return {};
  return tr(
      "On the host, the name {} is not a device pointer. Use cudaMemcpyToSymbol, "
      "cudaMemcpyFromSymbol or cudaGetSymbolAddress.",
      found->second.memory->name);
}

void check_direction(RuntimeContext& context, const CheckedCopy& copy, CopyKind kind) {
  constexpr std::array<std::string_view, 4> names{"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                                  "cudaMemcpyDeviceToHost",
                                                  "cudaMemcpyDeviceToDevice"};
  if (kind == CopyKind::inferred) return;
  const auto index = static_cast<std::size_t>(kind);
  if (index >= names.size()) {
    throw CallFailure(CudaError::cudaErrorInvalidMemcpyDirection,
                      tr("Its direction is not one of the values of cudaMemcpyKind."));
  }
  const bool is_to_device = kind == CopyKind::host_to_device || kind == CopyKind::device_to_device;
  const bool is_from_device =
      kind == CopyKind::device_to_host || kind == CopyKind::device_to_device;
  const bool is_bad_destination = is_to_device && copy.to.is_pageable();
  if (!is_bad_destination && !(is_from_device && copy.from.is_pageable())) {
    // CUDA can tell a device pointer by its address, so it accepts one where the host's is
    // expected.
    const bool has_device_memory_as_host = (!is_to_device && copy.to.is_device_only()) ||
                                           (!is_from_device && copy.from.is_device_only());
    if (has_device_memory_as_host) report_wrong_direction(context, names[index]);
    return;
  }

  const TransferSide& wrong = is_bad_destination ? copy.to : copy.from;
  const TransferSide& other = is_bad_destination ? copy.from : copy.to;
  Message cause = symbol_advice(context, wrong);
  if (cause.empty() && other.is_device_only()) {
    cause = tr("The destination comes first, so these pointers need {}.",
               names[is_bad_destination ? 2 : 1]);
  }
  throw invalid_value(sentences(
      {is_bad_destination
           ? tr("Its direction is {}, but its destination is not device memory.", names[index])
           : tr("Its direction is {}, but its source is not device memory.", names[index]),
       cause}));
}

CheckedCopy check_copy(RuntimeContext& context, const CopyRequest& request) {
  CheckedCopy copy{check_side(context, request.to, request.size),
                   check_side(context, request.from, request.size), request.size};
  check_direction(context, copy, request.kind);
  for (const TransferSide* side : {&copy.to, &copy.from}) {
    if (side->is_pageable()) context.host_bytes(side->memory.address, side->span_bytes);
  }
  return copy;
}

// Rows that have no gaps between them are moved as one.
Extent3 joined_rows(Extent3 size, std::initializer_list<const TransferSide*> sides) {
  const std::uint64_t bytes = size.x * size.y * size.z;
  const auto is_dense = [&](const TransferSide* side) { return side->span_bytes == bytes; };
  return std::ranges::all_of(sides, is_dense) ? Extent3{bytes, 1, 1} : size;
}

CopyEnd end_of(const TransferSide& side) {
  return side.is_pageable() ? CopyEnd::pageable
         : side.is_host()   ? CopyEnd::pinned
                            : CopyEnd::device;
}

void run_copy(RuntimeContext& context, const CheckedCopy& copy, Footprint* footprint) {
  const auto host_memory = [&](const TransferSide& side) {
    return side.is_pageable() ? context.host.memory(side.memory.address, side.span_bytes)
                              : std::span<std::byte>();
  };
  const std::span<std::byte> host_to = host_memory(copy.to);
  const std::span<std::byte> host_from = copy.staged ? *copy.staged : host_memory(copy.from);
  const auto is_gone = [](const TransferSide& side, std::span<std::byte> memory) {
    return side.is_pageable() ? memory.size() < side.span_bytes : side.is_released();
  };
  const bool can_run = !is_gone(copy.to, host_to) && !is_gone(copy.from, host_from);

  const Extent3 size = joined_rows(copy.size, {&copy.to, &copy.from});
  for (std::uint64_t index = 0; index < size.y * size.z; ++index) {
    const std::uint64_t to_offset = copy.to.offset_of(index % size.y, index / size.y);
    const std::uint64_t from_offset = copy.from.offset_of(index % size.y, index / size.y);
    const DeviceAddress to = copy.to.memory.address + to_offset;
    const DeviceAddress from = copy.from.memory.address + from_offset;
    if (footprint != nullptr && !copy.to.is_pageable()) footprint->written.add(to, size.x);
    if (footprint != nullptr && !copy.from.is_pageable()) footprint->read.add(from, size.x);
    if (!can_run) continue;
    if (copy.to.is_pageable() && copy.from.is_pageable()) {
      std::memmove(&host_to[to_offset], &host_from[from_offset], size.x);
    } else if (copy.to.is_pageable()) {
      context.device.read(host_to.subspan(to_offset, size.x), from);
    } else if (copy.from.is_pageable()) {
      context.device.write(to, host_from.subspan(from_offset, size.x));
    } else {
      context.device.copy(to, from, size.x);
    }
  }
}

StreamWork transfer_work(RuntimeContext& context,
                         std::initializer_list<const TransferSide*> sides) {
  StreamWork work{WorkKind::transfer, std::string(context.call_name), context.site()};
  for (const TransferSide* side : sides) {
    if (side->allocation && side->allocation->is_watchable()) {
      work.shared_memory.push_back(side->allocation);
    }
  }
  return work;
}

StreamWork work_for_copy(RuntimeContext& context, const CheckedCopy& copy) {
  StreamWork work = transfer_work(context, {&copy.to, &copy.from});
  work.engine = copy.from.is_host() ? GpuEngine::copy_to_device
                : copy.to.is_host() ? GpuEngine::copy_to_host
                                    : GpuEngine::all_sms;
  work.staged_bytes = copy.staged ? copy.staged->size() : 0;
  const double milliseconds =
      copy_milliseconds(context.speeds, end_of(copy.to), end_of(copy.from),
                        static_cast<double>(copy.size.x * copy.size.y * copy.size.z));
  work.staging_ms = copy.staged ? milliseconds : 0;
  work.run = [&context, copy, milliseconds](Footprint* footprint) {
    run_copy(context, copy, footprint);
    return WorkTime{milliseconds};
  };
  return work;
}

void run_fill(Device& device, const TransferSide& side, const FillRequest& fill,
              Footprint* footprint) {
  const Extent3 size = joined_rows(fill.size, {&side});
  std::vector<std::byte> pattern(fill.value_bytes > 1 ? size.x : 0);
  for (std::size_t index = 0; index < pattern.size(); ++index) {
    pattern[index] = static_cast<std::byte>(fill.value >> (index % fill.value_bytes * 8));
  }
  for (std::uint64_t index = 0; index < size.y * size.z; ++index) {
    const DeviceAddress to = side.memory.address + side.offset_of(index % size.y, index / size.y);
    if (footprint != nullptr) footprint->written.add(to, size.x);
    if (side.is_released()) continue;
    if (pattern.empty()) {
      device.fill(to, static_cast<std::byte>(fill.value), size.x);
    } else {
      device.write(to, pattern);
    }
  }
}

}  // namespace

CopyRequest linear_copy(DeviceAddress to, DeviceAddress from, std::uint64_t bytes, CopyKind kind) {
  return {{to, bytes}, {from, bytes}, {bytes, 1, 1}, kind};
}

CopyRequest copy_3d(RuntimeContext& context, const CopySide3d& to, const CopySide3d& from,
                    Extent3 size, CopyKind kind) {
  if (const DeviceAddress array = to.array != 0 ? to.array : from.array) {
    size.x *= context.array(array).format.texel_bytes();
  }
  const auto first_byte_of = [&](CopySide3d side) {
    if ((side.array == 0) == (side.memory.address == 0)) {
      throw invalid_value(
          tr("The source and the destination must each be either a CUDA array or a pitched "
             "pointer. Were the parameters set to zero before they were filled in?"));
    }
    auto& [x, y, z] = side.position;
    if (side.array != 0) {
      const CudaArray& array = context.array(side.array);
      return array_box(array, {x * array.format.texel_bytes(), y, z}, size);
    }
    side.memory.address += (z * side.memory.rows_per_layer + y) * side.memory.pitch + x;
    return side.memory;
  };
  return {first_byte_of(to), first_byte_of(from), size, kind};
}

PitchedMemory array_box(const CudaArray& array, Extent3 position, Extent3 size) {
  const auto fits = [](std::uint64_t first, std::uint64_t count, std::uint64_t limit) {
    return first <= limit && count <= limit - first;
  };
  if (!fits(position.x, size.x, array.row_bytes()) || !fits(position.y, size.y, array.rows()) ||
      !fits(position.z, size.z, array.layers())) {
    throw invalid_value(tr(
        "The copy reaches outside the CUDA array, whose size is {} × {} × {} with {} per element.",
        array.size.x, array.rows(), array.layers(), byte_count(array.format.texel_bytes())));
  }
  const std::uint64_t row = position.z * array.rows() + position.y;
  return {array.memory->range.address + row * array.row_bytes() + position.x, array.row_bytes(),
          array.rows()};
}

StreamWork copy_work(RuntimeContext& context, const CopyRequest& request) {
  if (has_no_bytes(request.size)) return {};
  return work_for_copy(context, check_copy(context, request));
}

StreamWork fill_work(RuntimeContext& context, const FillRequest& request) {
  if (has_no_bytes(request.size)) return {};
  const TransferSide side = check_side(context, request.to, request.size);
  if (side.is_pageable()) {
    const Message advice = symbol_advice(context, side);
    throw invalid_value(
        sentences({tr("Its pointer is not device memory."),
                   advice.empty() ? Message(tr("Use memset for the host's memory.")) : advice}));
  }
  StreamWork work = transfer_work(context, {&side});
  work.engine = GpuEngine::all_sms;
  work.run = [&context, side, request](Footprint* footprint) {
    run_fill(context.device, side, request, footprint);
    const auto bytes = static_cast<double>(request.size.x * request.size.y * request.size.z);
    return WorkTime{fill_milliseconds(context.speeds, bytes)};
  };
  return work;
}

void submit_copy(RuntimeContext& context, const CopyRequest& request, TransferStream target) {
  const bool is_captured = context.streams.at(target.stream).captured.is_active();
  if (has_no_bytes(request.size)) return;
  CheckedCopy copy = check_copy(context, request);
  bool must_wait = !copy.to.is_device_only() || !copy.from.is_device_only();
  if (target.is_async) {
    must_wait = !is_captured &&
                (copy.to.is_pageable() || (copy.to.is_host() && copy.from.is_host()) ||
                 (copy.from.is_pageable() && copy.from.span_bytes > WorkQueue::max_staged_bytes));
    if (!must_wait && !is_captured && copy.from.is_pageable()) {
      const auto source = context.host_bytes(copy.from.memory.address, copy.from.span_bytes);
      copy.staged = std::make_shared<std::vector<std::byte>>(source.begin(), source.end());
    }
  }
  context.streams.submit(target.stream, work_for_copy(context, copy));
  if (must_wait) context.wait_for(context.streams.ends_of(target.stream));
}

void submit_fill(RuntimeContext& context, const FillRequest& request, TransferStream target) {
  context.streams.submit(target.stream, fill_work(context, request));
  const AllocationOffset place = context.allocations.find(request.to.address);
  if (!target.is_async && place && !place.allocation->is_device_only()) {
    context.wait_for(context.streams.ends_of(target.stream));
  }
}

}  // namespace warpscope
