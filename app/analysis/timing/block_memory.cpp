#include "analysis/timing/block_memory.h"

#include <cmath>

#include "analysis/timing/fitted_constants.h"

namespace warpscope {
namespace {

constexpr int sectors_per_line = cache_line_bytes / bytes_per_sector;
constexpr double lines_looked_up_per_cycle = 4;
constexpr double passes_of_a_texture_fetch = 4;
// Neighbouring lines belong to the same unit of the L2 cache, so their atomics take turns too.
constexpr std::uint64_t bytes_per_atomic_unit = 512;

// A bit for each half of a line.
unsigned pieces_in(unsigned sectors) {
  return ((sectors & 0b0011) != 0 ? 1 : 0) | ((sectors & 0b1100) != 0 ? 2 : 0);
}

int new_pieces(unsigned sectors, unsigned earlier_sectors) {
  const unsigned pieces = pieces_in(sectors) & ~pieces_in(earlier_sectors);
  return static_cast<int>(pieces % 2 + pieces / 2);
}

// True if all lanes use neighbouring elements, in order.
bool is_one_row(const MemoryAccess& access) {
  const Lanes<std::uint32_t>& offsets = *access.offsets;
  std::uint32_t difference = ~access.at.lanes;
  for (std::uint32_t lane = 0; lane < warp_size; ++lane)
    difference |= offsets[lane] ^ (offsets[0] + lane * access.bytes);
  return difference == 0;
}

// Calls visit(address, lanes) for each different address, in ascending order.
template <class Visit>
void for_each_address(const MemoryAccess& access, Visit visit) {
  std::array<std::uint32_t, warp_size> offsets{};
  auto* end = offsets.data();
  for_each_lane(access.at.lanes, [&](int lane) { *end++ = (*access.offsets)[lane]; });
  std::sort(offsets.data(), end);
  for (auto* first = offsets.data(); first != end;) {
    auto* const next = std::upper_bound(first, end, *first);
    visit(access.allocation->address + *first, static_cast<int>(next - first));
    first = next;
  }
}

}  // namespace

BlockMemory::BlockMemory(const Calibration& speeds, const Residency& residency,
                         std::size_t max_lines, BlockProfile& profile)
    : speeds_(speeds), residency_(residency), max_lines_(max_lines), profile_(profile) {}

AccessDelay BlockMemory::add(const MemoryAccess& access, const TimedInstruction& instruction) {
  switch (access.allocation->kind) {
    case MemoryKind::shared:
      return access.kind == AccessKind::atomic ? add_shared_atomic(access, instruction.atomic_form)
                                               : add_shared(access, instruction);
    case MemoryKind::local:
    case MemoryKind::constant:
    case MemoryKind::parameter:
      return add_private(access);
    default:
      return add_global(access, instruction);
  }
}

int BlockMemory::bank_passes(const MemoryAccess& access, std::uint32_t bytes) {
  const Lanes<std::uint32_t>& offsets = *access.offsets;
  const std::uint32_t first = offsets[std::countr_zero(access.at.lanes)] & ~(bytes_per_bank - 1);
  std::array<std::uint32_t, warp_size> distances;
  for (int lane = 0; lane < warp_size; ++lane) distances[lane] = offsets[lane] - first;
  KnownPasses& known = known_passes_[access.at.instruction % known_passes_.size()];
  if (known.instruction != access.at.instruction || known.lanes != access.at.lanes ||
      known.distances != distances) {
    WarpRequest request{.lanes = access.at.lanes, .bytes = bytes, .kind = access.kind};
    for (int lane = 0; lane < warp_size; ++lane) request.addresses[lane] = offsets[lane];
    known = {access.at.instruction, access.at.lanes, distances, count_bank_passes(request).passes};
  }
  return known.passes;
}

AccessDelay BlockMemory::add_shared(const MemoryAccess& access,
                                    const TimedInstruction& instruction) {
  const int passes =
      bank_passes(access, std::max<std::uint32_t>(access.bytes, instruction.merged_bytes));
  const double cycles = passes * speeds_.shared_pass_cycles;
  profile_.pipes[Pipe::l1] += cycles;
  profile_.shared_cycles += cycles;
  return {2 * cycles, speeds_.shared_latency + 2 * (passes - 1)};
}

AccessDelay BlockMemory::add_shared_atomic(const MemoryAccess& access, AtomicForm form) {
  std::array<int, shared_memory_banks> steps{};
  int most_sharers = 1;
  for_each_address(access, [&](DeviceAddress address, int lanes) {
    const bool is_one_step = form == AtomicForm::counting || form == AtomicForm::merged;
    steps[address / bytes_per_bank % shared_memory_banks] += is_one_step ? 1 : lanes;
    most_sharers = std::max(most_sharers, lanes);
  });
  double cycles = std::ranges::max(steps) * speeds_.shared_atomic_cycles;
  double waiting = cycles;
  if (form == AtomicForm::real || form == AtomicForm::wide) {
    // Shared memory lacks these, so they are loops around compare-and-swap. Each round lets one
    // lane through at each address.
    cycles *= fitted::retry_passes;
    waiting = most_sharers * fitted::retry_latency;
  }
  profile_.pipes[Pipe::l1] += cycles;
  profile_.shared_cycles += cycles;
  profile_.shared_atomic_cycles += cycles;
  return {waiting, speeds_.shared_latency + waiting};
}

// Constant memory serves one address at a time. Local memory interleaves the lanes' words, so the
// lanes with one offset share a line.
AccessDelay BlockMemory::add_private(const MemoryAccess& access) {
  double addresses = 0;
  for_each_address(access, [&](DeviceAddress, int) { ++addresses; });
  if (access.allocation->kind != MemoryKind::local) {
    const double cycles = addresses * speeds_.constant_cycles;
    profile_.pipes[Pipe::constant] += cycles;
    return {cycles, speeds_.shared_latency + cycles};
  }
  const double cycles = std::max(speeds_.l1_request_cycles, addresses / lines_looked_up_per_cycle) *
                        std::max(access.bytes / bytes_per_bank, 1U);
  profile_.pipes[Pipe::l1] += cycles;
  return {2 * cycles, speeds_.l1_latency};
}

std::span<BlockMemory::LineUse> BlockMemory::lines_of(const MemoryAccess& access,
                                                      std::span<LineUse> room) {
  LineUse* end = room.data();
  std::uint64_t highest_line = 0;
  const auto add = [&](DeviceAddress address) {
    const std::uint64_t line = address / cache_line_bytes;
    LineUse* use = end;
    if (line <= highest_line) {
      use = end[-1].line == line ? end - 1
                                 : std::ranges::find(room.data(), end, line, &LineUse::line);
    }
    if (use == end) *end++ = {line};
    use->sectors |= 1U << (address % cache_line_bytes / bytes_per_sector);
    highest_line = std::max(highest_line, line);
  };
  const Lanes<std::uint32_t>& offsets = *access.offsets;
  const DeviceAddress start = access.allocation->address;
  if (is_one_row(access)) {
    for (DeviceAddress sector = (start + offsets[0]) / bytes_per_sector;
         sector <= (start + offsets[warp_size - 1]) / bytes_per_sector; ++sector)
      add(sector * bytes_per_sector);
  } else {
    for_each_lane(access.at.lanes, [&](int lane) { add(start + offsets[lane]); });
  }
  return {room.data(), end};
}

AccessDelay BlockMemory::add_global(const MemoryAccess& access,
                                    const TimedInstruction& instruction) {
  const Allocation& allocation = *access.allocation;
  const std::span<const LineUse> uses = lines_of(access, line_uses_);
  ArrayTraffic& array = profile_.arrays[allocation.address];
  array.bytes = allocation.bytes;
  array.is_on_host = allocation.kind == MemoryKind::pinned;
  const bool skips_l1 = instruction.skips_l1 || access.order != MemoryOrder::weak;
  double miss = access.kind == AccessKind::atomic ? 1 : 0;
  for (const LineUse& use : uses) {
    array.lowest = std::min(array.lowest, use.line * cache_line_bytes);
    array.highest = std::max(array.highest, (use.line + 1) * cache_line_bytes);
    if (access.kind == AccessKind::read)
      miss = std::max(miss, load_line(access, use, skips_l1, array));
    else
      store_line(access, use, array);
  }
  if (access.kind != AccessKind::read)
    array.stored_bytes += std::popcount(access.at.lanes) * access.bytes;
  if (access.kind == AccessKind::atomic) add_atomic_steps(access, instruction.atomic_form);

  const double passes = std::max({1.0 * bank_passes(access, access.bytes),
                                  static_cast<double>(uses.size()) / lines_looked_up_per_cycle,
                                  access.is_texture ? passes_of_a_texture_fetch : 0});
  const double cycles = std::max(speeds_.l1_request_cycles, passes * speeds_.shared_pass_cycles);
  profile_.pipes[Pipe::l1] += cycles;
  return {2 * cycles, std::lerp(speeds_.l1_latency, speeds_.l2_latency, miss) + 2 * (passes - 1),
          miss};
}

UsedLine& BlockMemory::line_at(std::uint64_t line, int warp) {
  const UsedLine fresh{line, uses_of_own_lines_[warp], static_cast<std::uint8_t>(warp)};
  if (lines_.size() >= max_lines_) {
    list_pieces();
    lines_.clear();
  }
  return lines_.find_or_add(fresh);
}

double BlockMemory::load_line(const MemoryAccess& access, LineUse use, bool skips_l1,
                              ArrayTraffic& array) {
  UsedLine& cached = line_at(use.line, access.at.warp);
  const unsigned present = cached.loaded | cached.stored;
  array.loaded_lines += present == 0 ? 1 : 0;
  array.loaded_pieces += new_pieces(use.sectors, present);
  array.used_pieces += new_pieces(use.sectors, present);
  cached.loaded |= static_cast<std::uint8_t>(use.sectors);

  // The simulator runs one warp after another, but on a GPU all the SM's warps go on together. So
  // each of them has used about as many lines of its own since this one was last used.
  double evicted = skips_l1 ? 1 : 0;
  if (cached.owner == access.at.warp && !skips_l1) {
    std::uint32_t& uses = uses_of_own_lines_[access.at.warp];
    const double bytes_since = (uses - cached.last_use) * residency_.resident_blocks() *
                               residency_.warps_per_block * cache_line_bytes;
    evicted = std::max(1 - fitted::l1_useful_share * residency_.l1_bytes / (bytes_since + 1), 0.0);
    cached.last_use = ++uses;
  }
  // Earlier blocks on the SM leave much of a small array in the cache.
  const double kept = skips_l1 ? 0
                               : std::min(fitted::l1_useful_share * residency_.l1_bytes /
                                              static_cast<double>(array.bytes),
                                          1 - 1 / residency_.blocks_per_sm);
  const unsigned missing = use.sectors & ~present;
  const double chance = (missing != 0 ? 1 : evicted) * (1 - kept);
  const int sectors = std::popcount(missing != 0 ? missing : use.sectors);
  add_l2_traffic(sectors, speeds_.l2_load_sector_cycles, speeds_.l2_load_line_cycles, chance);
  profile_.l2_lines +=
      chance * sectors / sectors_per_line * (access.bytes < 16 ? fitted::narrow_load_factor : 1);
  return chance;
}

// The L1 cache passes every store and atomic on.
void BlockMemory::store_line(const MemoryAccess& access, LineUse use, ArrayTraffic& array) {
  UsedLine& cached = line_at(use.line, access.at.warp);
  const int first_uses = new_pieces(use.sectors, cached.loaded | cached.stored);
  array.used_pieces += first_uses;
  array.stored_pieces += new_pieces(use.sectors, cached.stored);
  array.stored_lines += cached.stored == 0 ? 1 : 0;
  const int sectors = std::popcount(use.sectors);
  const bool is_atomic = access.kind == AccessKind::atomic;
  if (is_atomic) {
    array.loaded_pieces += first_uses;
    array.loaded_lines += (cached.loaded | cached.stored) == 0 ? 1 : 0;
  }
  cached.stored |= static_cast<std::uint8_t>(use.sectors);
  add_l2_traffic(sectors,
                 is_atomic ? speeds_.l2_atomic_sector_cycles : speeds_.l2_store_sector_cycles,
                 is_atomic ? speeds_.l2_atomic_line_cycles : speeds_.l2_store_line_cycles);
}

void BlockMemory::add_l2_traffic(int sectors, double one_sector_cycles, double line_cycles,
                                 double times) {
  if (times == 0) return;
  const double share = 1.0 * sectors / sectors_per_line;
  profile_.l2_cycles += times * std::max(one_sector_cycles, share * line_cycles);
}

// One step of the L2 cache's atomic unit serves the different addresses of one sector.
void BlockMemory::add_atomic_steps(const MemoryAccess& access, AtomicForm form) {
  const double step_cycles =
      form == AtomicForm::real ? speeds_.same_float_cycles : speeds_.same_address_cycles;
  std::uint64_t sector = 0;
  int steps = 0;
  const auto end_sector = [&] {
    if (steps == 0) return;
    if (profile_.atomics_by_sector.size() < max_lines_ ||
        profile_.atomics_by_sector.contains(sector)) {
      profile_.atomics_by_sector[sector] += steps * step_cycles;
      profile_.atomics_by_unit[sector * bytes_per_sector / bytes_per_atomic_unit] +=
          steps * speeds_.same_line_cycles;
    }
    profile_.l2_cycles += (steps - 1) * speeds_.l2_atomic_sector_cycles;
  };
  for_each_address(access, [&](DeviceAddress address, int lanes) {
    if (address / bytes_per_sector != sector) {
      end_sector();
      sector = address / bytes_per_sector;
      steps = 0;
    }
    steps = std::max(steps, form == AtomicForm::merged ? 1 : lanes);
  });
  end_sector();
}

// Only the first lines are listed, if there were too many to remember.
void BlockMemory::list_pieces() {
  if (!profile_.pieces.empty()) return;
  for (const UsedLine& cached : lines_.places()) {
    const unsigned pieces = pieces_in(cached.loaded | cached.stored);
    if ((pieces & 1) != 0) profile_.pieces.push_back(2 * cached.line);
    if ((pieces & 2) != 0) profile_.pieces.push_back(2 * cached.line + 1);
  }
  std::ranges::sort(profile_.pieces);
}

}  // namespace warpscope
