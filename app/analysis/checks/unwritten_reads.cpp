#include "analysis/checks/unwritten_reads.h"

namespace warpscope {
namespace {

// Padding is never further from a member of its struct than this.
constexpr std::uint32_t padding_reach = 32;

bool depends_on_old_value(const MemoryAccess& access, const AccessPurpose& purpose) {
  return access.kind != AccessKind::write && !purpose.is_exchange;
}

// The first element of one lane's access that matters and has no written byte. An element that is
// partly written is a bit field, or a member with its padding.
std::optional<std::uint32_t> first_unwritten_element(const MemoryAccess& access,
                                                     const AccessPurpose& purpose,
                                                     std::uint32_t first_byte, ByteMask written) {
  const std::uint32_t element_bytes = access.bytes / purpose.elements;
  const ByteMask neighbours = byte_range(first_byte / padding_reach * padding_reach, padding_reach);
  const bool may_copy_padding =
      purpose.is_part_of_aggregate &&
      (access.allocation->kind == MemoryKind::local || (written & neighbours) != 0);
  const unsigned needed =
      purpose.used_elements & (may_copy_padding ? purpose.computed_elements : ~0U);
  for (std::uint32_t element = 0; element < purpose.elements; ++element) {
    const std::uint32_t byte = first_byte + element * element_bytes;
    if ((needed >> element & 1) != 0 && (written & byte_range(byte, element_bytes)) == 0)
      return byte;
  }
  return std::nullopt;
}

template <class WrittenIn>
std::uint64_t written_prefix_of(const Allocation& allocation, WrittenIn written_in) {
  for (std::uint64_t offset = 0; offset < allocation.bytes;) {
    const DeviceAddress address = allocation.address + offset;
    const ByteMask missing =
        ~written_in(address / memory_line_bytes) >> address % memory_line_bytes;
    if (missing != 0) return std::min(allocation.bytes, offset + first_byte_of(missing));
    offset += memory_line_bytes - address % memory_line_bytes;
  }
  return allocation.bytes;
}

constexpr std::uint32_t fresh_word_bytes = 4;

bool holds_fresh_word(const MemoryAccess& access, std::uint64_t offset) {
  return offset + fresh_word_bytes <= access.allocation->bytes &&
         std::all_of(access.memory + offset, access.memory + offset + fresh_word_bytes,
                     [](std::byte byte) { return byte == AddressSpace::fresh_byte; });
}

}  // namespace

WrittenBytes* WrittenMemory::of(const Allocation& allocation) {
  if (allocation.kind != MemoryKind::device && allocation.kind != MemoryKind::device_heap)
    return nullptr;
  return &allocations_.try_emplace(allocation.id, allocation).first->second;
}

WrittenBytes* GridWrites::incomplete(const Allocation& allocation) {
  const std::scoped_lock lock(mutex_);
  WrittenBytes* const written = memory_.of(allocation);
  if (written == nullptr || written->is_complete()) return nullptr;
  if (used_.emplace(&allocation, written).second) written->begin_launch();
  return written;
}

void GridWrites::add_atomic(const Allocation& allocation, LineNumber line, ByteMask bytes) {
  const std::scoped_lock lock(mutex_);
  atomics_.at(&allocation, line) |= bytes;
  has_atomics_ = true;
}

ByteMask GridWrites::atomics_in(const Allocation& allocation, LineNumber line) {
  if (!has_atomics_) return 0;
  const std::scoped_lock lock(mutex_);
  return atomics_.at(&allocation, line);
}

void GridWrites::finish() {
  atomics_.for_each([&](const Allocation* allocation, LineNumber line, ByteMask bytes) {
    used_.at(allocation)->mark_in(line, bytes);
  });
  for (const auto& [allocation, written] : used_) {
    if (allocation->is_freed)
      memory_.forget(*allocation);
    else
      written->end_launch();
  }
}

void UnwrittenReads::begin_block(std::uint64_t number) {
  block_ = number;
  has_faulted_ = false;
  for (SharedArray& array : shared_) {
    array.written.clear();
    array.written_bytes = 0;
    array.is_complete = false;
  }
  local_.clear();
}

void UnwrittenReads::on_global(const MemoryAccess& access, const DescribedAccess& described,
                               AccessPattern& pattern, WrittenBytes& written) {
  const Allocation& allocation = *access.allocation;
  const bool reads = depends_on_old_value(access, described.purpose);
  pattern.for_each_line([&](const LineAccess& part) {
    if (!reads) return written.mark_in(part.line, part.bytes);
    ByteMask known = written.written_in(part.line);
    if ((part.bytes & ~known) == 0) return;
    if (access.kind == AccessKind::atomic)
      grid_.add_atomic(allocation, part.line, part.bytes);
    else
      known |= grid_.atomics_in(allocation, part.line);
    if (std::uint64_t* const prefix = report(access, described, part, known))
      *prefix = written.prefix();
  });
}

void UnwrittenReads::on_host_visible(const MemoryAccess& access, const DescribedAccess& described,
                                     AccessPattern& pattern) {
  // Narrower data, such as grey pixels, may hold the fresh pattern by chance.
  if (!depends_on_old_value(access, described.purpose) ||
      access.bytes / described.purpose.elements < fresh_word_bytes)
    return;
  // To keep the usual case quick, the first and the last lane decide whether to look further.
  const Lanes<std::uint32_t>& offsets = *access.offsets;
  if (!holds_fresh_word(access, offsets[std::countr_zero(access.at.lanes)]) &&
      !holds_fresh_word(access, offsets[std::bit_width(access.at.lanes) - 1]))
    return;
  const auto written_in = [&](LineNumber line) {
    ByteMask written = 0;
    for (std::uint32_t byte = 0; byte < memory_line_bytes; byte += fresh_word_bytes) {
      const DeviceAddress address = line * memory_line_bytes + byte;
      if (address < access.allocation->address ||
          !holds_fresh_word(access, address - access.allocation->address))
        written |= byte_range(byte, fresh_word_bytes);
    }
    return written;
  };
  pattern.for_each_line([&](const LineAccess& part) {
    if (std::uint64_t* const prefix = report(access, described, part, written_in(part.line)))
      *prefix = written_prefix_of(*access.allocation, written_in);
  });
}

void UnwrittenReads::check_shared(const MemoryAccess& access, const DescribedAccess& described,
                                  AccessPattern& pattern) {
  const Allocation& allocation = *access.allocation;
  if (allocation.id >= shared_.size()) shared_.resize(allocation.id + 1);
  SharedArray& array = shared_[allocation.id];
  if (array.written.empty()) array.written.resize(allocation.bytes / memory_line_bytes + 2);
  const auto written_in = [&](LineNumber line) -> ByteMask& {
    return array.written[line - allocation.address / memory_line_bytes];
  };
  const bool reads = depends_on_old_value(access, described.purpose);
  pattern.for_each_line([&](const LineAccess& part) {
    ByteMask& written = written_in(part.line);
    const ByteMask unwritten = part.bytes & ~written;
    if (unwritten == 0) return;
    if (reads)
      if (std::uint64_t* const prefix = report(access, described, part, written))
        *prefix = written_prefix_of(*access.allocation, written_in);
    if (access.kind == AccessKind::read) return;
    written |= unwritten;
    array.written_bytes += count_bytes(unwritten);
  });
  array.is_complete = array.written_bytes == allocation.bytes;
}

void UnwrittenReads::on_local(const MemoryAccess& access, const DescribedAccess& described,
                              AccessPattern& pattern) {
  pattern.for_each_line([&](const LineAccess& part) {
    LanesByByte& writers = local_writers(access.at.warp, part.line);
    for (std::uint32_t element = 0; element < part.elements; ++element) {
      const std::uint32_t first = part.first_byte + element * part.spacing;
      const LaneMask lanes = part.sharers << (part.first_lane + element * part.lane_step);
      LaneMask missing = 0;
      for (LaneMask& byte_writers : std::span(writers).subspan(first, access.bytes)) {
        if (access.kind != AccessKind::read) byte_writers |= lanes;
        missing |= lanes & ~byte_writers;
      }
      for_each_lane(missing, [&](int lane) {
        report_local(access, described, lane, part.line * memory_line_bytes + first);
      });
    }
  });
}

void UnwrittenReads::report_local(const MemoryAccess& access, const DescribedAccess& described,
                                  int lane, DeviceAddress address) {
  const auto written_among = [&](LineNumber line, std::uint32_t first, std::uint32_t count) {
    const LanesByByte& writers = local_writers(access.at.warp, line);
    ByteMask written = 0;
    for (std::uint32_t byte = first; byte < first + count; ++byte)
      written |= ByteMask{writers[byte] >> lane & 1} << byte;
    return written;
  };
  const LineAccess part{.line = address / memory_line_bytes,
                        .first_byte = static_cast<std::uint32_t>(address % memory_line_bytes),
                        .first_lane = lane};
  const ByteMask written = written_among(part.line, part.first_byte, access.bytes);
  if (std::uint64_t* const prefix = report(access, described, part, written))
    *prefix = written_prefix_of(*access.allocation, [&](LineNumber line) {
      return written_among(line, 0, memory_line_bytes);
    });
}

std::uint64_t* UnwrittenReads::report(const MemoryAccess& access, const DescribedAccess& described,
                                      const LineAccess& part, ByteMask written) {
  if (has_faulted_ || described.purpose.is_in_library) return nullptr;
  UnwrittenExample example{.bytes = access.bytes / described.purpose.elements};
  std::uint64_t count = 0;
  for (std::uint32_t element = 0; element < part.elements; ++element) {
    const std::optional<std::uint32_t> byte = first_unwritten_element(
        access, described.purpose, part.first_byte + element * part.spacing, written);
    if (!byte) continue;
    if (count == 0) {
      const int thread =
          access.at.warp * warp_size + part.first_lane + static_cast<int>(element) * part.lane_step;
      example.read = {described.site,
                      static_cast<GridThread>(block_) * thread_ids_per_block + thread};
      example.address = part.line * memory_line_bytes + *byte;
    }
    count += std::popcount(part.sharers);
  }
  return count == 0 ? nullptr : log_.add_unwritten(*access.allocation, example, count);
}

}  // namespace warpscope
