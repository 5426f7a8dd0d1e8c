#include "analysis/timing/memory_traffic.h"

#include "analysis/timing/fitted_constants.h"

namespace warpscope {
namespace {

std::map<DeviceAddress, ArrayTraffic> sum_over_blocks(const LaunchProfile& profile, double weight) {
  std::map<DeviceAddress, ArrayTraffic> sums;
  for (const BlockProfile& block : profile.samples) {
    for (const auto& [address, array] : block.arrays) {
      ArrayTraffic& sum = sums[address];
      sum = {array.bytes,
             array.is_on_host,
             std::min(sum.lowest, array.lowest),
             std::max(sum.highest, array.highest),
             sum.loaded_pieces + weight * array.loaded_pieces,
             sum.stored_pieces + weight * array.stored_pieces,
             sum.used_pieces + weight * array.used_pieces,
             sum.loaded_lines + weight * array.loaded_lines,
             sum.stored_lines + weight * array.stored_lines,
             sum.stored_bytes + weight * array.stored_bytes};
    }
  }
  return sums;
}

// The blocks beyond the first and the last sample reach a little further than the samples do.
double footprint_bytes(const ArrayTraffic& array, std::size_t samples) {
  const double reach =
      static_cast<double>(array.highest - array.lowest) * (1 + 1 / static_cast<double>(samples));
  return std::min({reach, static_cast<double>(array.bytes), array.used_pieces * dram_piece_bytes});
}

// Neighbouring blocks run at about the same time, so they fetch what they have in common once.
double share_in_common(const LaunchProfile& profile, DeviceAddress array, std::uint64_t bytes) {
  const auto anchor = std::ranges::find(profile.samples, profile.anchor, &BlockProfile::number);
  if (anchor == profile.samples.end()) return 0;
  const std::vector<std::uint64_t>& all = anchor->pieces;
  const std::span pieces(std::ranges::lower_bound(all, array / dram_piece_bytes),
                         std::ranges::upper_bound(all, (array + bytes - 1) / dram_piece_bytes));
  const auto in_common = std::ranges::count_if(pieces, [&](std::uint64_t piece) {
    return std::ranges::any_of(profile.neighbours, [&](const BlockProfile& neighbour) {
      return std::ranges::binary_search(neighbour.pieces, piece);
    });
  });
  return pieces.empty() ? 0 : static_cast<double>(in_common) / static_cast<double>(pieces.size());
}

// What only one sample uses is taken to be that block's own.
double busiest_place(const LaunchProfile& profile, double weight,
                     std::map<std::uint64_t, double> BlockProfile::* cycles_by_place) {
  std::map<std::uint64_t, std::pair<double, int>> places;
  double most = 0;
  for (const BlockProfile& block : profile.samples) {
    for (const auto& [place, cycles] : block.*cycles_by_place) {
      auto& [sum, users] = places[place];
      sum += cycles;
      most = std::max(most, ++users > 1 ? sum * weight : sum);
    }
  }
  return most;
}

// Reads and writes that come mixed go at the speed of a copy.
double dram_seconds_of(double loaded, double stored, const Calibration& speeds) {
  const double mixed = std::min(loaded, stored);
  return 2 * mixed / speeds.dram_copy_bytes_per_second +
         (loaded - mixed) / speeds.dram_load_bytes_per_second +
         (stored - mixed) / speeds.dram_store_bytes_per_second;
}

}  // namespace

MemoryTraffic memory_traffic_of(const LaunchProfile& profile, double blocks_per_sample,
                                const GpuSpec& gpu, const Calibration& speeds) {
  const auto arrays = sum_over_blocks(profile, blocks_per_sample);
  double footprint = 0;
  for (const auto& [address, array] : arrays)
    footprint += array.is_on_host ? 0 : footprint_bytes(array, profile.samples.size());
  const double l2_bytes = std::max(gpu.l2_bytes, 1);
  const double evicted = std::clamp((footprint / l2_bytes - fitted::l2_holds_all) /
                                        (fitted::l2_holds_none - fitted::l2_holds_all),
                                    0.0, 1.0);
  MemoryTraffic traffic{
      .atomic_cycles =
          std::max(busiest_place(profile, blocks_per_sample, &BlockProfile::atomics_by_sector),
                   busiest_place(profile, blocks_per_sample, &BlockProfile::atomics_by_unit))};
  double wanted = 0;
  double waited_for = 0;
  double loaded = 0;
  double stored = 0;
  double lines = 0;
  double from_host = 0;
  double to_host = 0;
  for (const auto& [address, array] : arrays) {
    const double load_bytes = array.loaded_pieces * dram_piece_bytes;
    const double store_bytes = array.stored_pieces * dram_piece_bytes;
    wanted += load_bytes;
    if (array.is_on_host) {
      from_host += load_bytes;
      to_host += store_bytes;
      continue;
    }
    // Each byte is fetched once, and again for distant blocks if the array is too large to stay.
    const double once = footprint_bytes(array, profile.samples.size());
    const double used = array.used_pieces * dram_piece_bytes;
    const double again =
        std::max(used * (1 - share_in_common(profile, address, array.bytes)) - once, 0.0) *
        std::max(1 - fitted::l2_holds_all * l2_bytes / once, 0.0);
    const double missed = evicted * (once + again) / std::max(used, 1.0);
    // A sector that is only partly written has to be read first.
    const double partial = std::max(1 - 2 * array.stored_bytes / std::max(store_bytes, 1.0), 0.0);
    waited_for += missed * load_bytes;
    loaded += missed * std::max(load_bytes, partial * store_bytes);
    stored += missed * store_bytes;
    lines +=
        missed * (std::max(array.loaded_lines, partial * array.stored_lines) + array.stored_lines);
  }
  traffic.dram_seconds = std::max(dram_seconds_of(loaded, stored, speeds),
                                  lines / speeds.dram_scattered_loads_per_second);
  traffic.host_seconds = std::max(from_host / speeds.pinned_to_device_bytes_per_second,
                                  to_host / speeds.pinned_to_host_bytes_per_second);
  traffic.dram_share = waited_for / std::max(wanted, 1.0);
  traffic.host_share = from_host / std::max(wanted, 1.0);
  return traffic;
}

}  // namespace warpscope
