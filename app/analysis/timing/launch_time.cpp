#include "analysis/timing/launch_time.h"

#include "analysis/accesses/request_cost.h"
#include "analysis/timing/fitted_constants.h"
#include "analysis/timing/memory_traffic.h"
#include "analysis/timing/overlap.h"

namespace warpscope {
namespace {

// A load through PCIe takes about this many times as long as one from DRAM.
constexpr double host_latency_factor = 3;

double ratio_of(std::uint64_t count, std::uint64_t other) {
  return static_cast<double>(count) / static_cast<double>(std::max<std::uint64_t>(other, 1));
}

// The cycles that the launch would take if only one thing limited it.
struct LaunchBounds {
  PipeCycles pipes{};  // of the busiest SM
  double shared = 0;   // as in BlockProfile
  double shared_atomics = 0;
  double l2 = 0;
  double dram = 0;
  double host = 0;
  double atomics = 0;
  double block_starts = 0;
  double waiting = 0;  // for the blocks that follow each other in one place on an SM

  double waves = 1;
  double mean_block = 0;  // if it has an SM to itself
  double longest_block = 0;
  double unevenness = 0;  // the standard deviation of the work that is left on an SM at the end
};

LaunchBounds bounds_of(const LaunchProfile& profile, const Counters& counters, const GpuSpec& gpu,
                       const Calibration& speeds) {
  const Residency& residency = profile.residency;
  const auto blocks = static_cast<double>(profile.blocks);
  const auto samples = static_cast<double>(profile.samples.size());
  // Blocks differ, so the samples are scaled to the instructions that all of them ran.
  std::uint64_t sampled_instructions = 0;
  for (const BlockProfile& block : profile.samples) sampled_instructions += block.warp_instructions;
  const double weight = profile.is_whole_launch && sampled_instructions > 0
                            ? ratio_of(counters.warp_instructions, sampled_instructions)
                            : blocks / samples;
  const MemoryTraffic traffic = memory_traffic_of(profile, weight, gpu, speeds);
  const double beyond_l2 =
      traffic.dram_share * (fitted::dram_latency_factor * speeds.dram_latency - speeds.l2_latency) +
      traffic.host_share * (host_latency_factor * speeds.dram_latency - speeds.l2_latency);

  const double cycles_per_second = 1e6 * gpu.clock_mhz;
  LaunchBounds bounds{.dram = traffic.dram_seconds * cycles_per_second,
                      .host = traffic.host_seconds * cycles_per_second,
                      .atomics = traffic.atomic_cycles,
                      .block_starts = blocks * speeds.block_start_cycles};
  const double on_busiest_sm = weight / blocks * residency.blocks_per_sm;
  double l2_lines = 0;
  double work = 0;
  double squared_work = 0;
  for (const BlockProfile& block : profile.samples) {
    bounds.pipes.add(block.pipes, on_busiest_sm);
    bounds.shared += block.shared_cycles * on_busiest_sm;
    bounds.shared_atomics += block.shared_atomic_cycles * on_busiest_sm;
    bounds.l2 += block.l2_cycles * weight / gpu.sm_count;
    l2_lines += block.l2_lines * on_busiest_sm;
    work += std::ranges::max(block.pipes) / samples;
    squared_work += std::pow(std::ranges::max(block.pipes), 2) / samples;
    const double duration = block.duration.cycles + block.duration.misses * beyond_l2;
    bounds.mean_block += duration * weight / blocks;
    bounds.longest_block = std::max(bounds.longest_block, duration);
  }
  bounds.l2 = std::max(bounds.l2, l2_lines * speeds.lone_sm_line_cycles);
  bounds.unevenness =
      std::sqrt((residency.resident_blocks() - 0.5) * std::max(squared_work - work * work, 0.0));
  bounds.waves = std::ceil(residency.blocks_per_sm / residency.max_blocks_per_sm);
  const double replacement =
      speeds.block_replace_cycles + (residency.warps_per_block - 1) * speeds.warp_start_cycles;
  bounds.waiting = bounds.waves * bounds.mean_block + (bounds.waves - 1) * replacement;
  return bounds;
}

Bottleneck bottleneck_in_sm(const LaunchBounds& bounds, const Counters& counters) {
  // An f64 instruction holds up the scheduler too, but the cure is the same.
  if (bounds.pipes[Pipe::f64] > 0.6 * std::ranges::max(bounds.pipes)) return Bottleneck::f64;
  switch (static_cast<Pipe>(std::ranges::max_element(bounds.pipes) - bounds.pipes.begin())) {
    case Pipe::special:
      return Bottleneck::special_functions;
    case Pipe::constant:
      return Bottleneck::constant_memory;
    case Pipe::l1:
      if (2 * bounds.shared_atomics > bounds.pipes[Pipe::l1]) return Bottleneck::atomics;
      if (2 * bounds.shared > bounds.pipes[Pipe::l1]) {
        return 3 * counters.bank_conflicts > counters.shared_passes() ? Bottleneck::bank_conflicts
                                                                      : Bottleneck::shared_memory;
      }
      return Bottleneck::l1_cache;
    default:
      return ratio_of(counters.thread_instructions, counters.warp_instructions) < 0.6 * warp_size
                 ? Bottleneck::idle_lanes
                 : Bottleneck::instructions;
  }
}

Bottleneck bottleneck_of(const LaunchBounds& bounds, const LaunchProfile& profile,
                         const Counters& counters, const GpuSpec& gpu) {
  const Residency& residency = profile.residency;
  const double sm = std::ranges::max(bounds.pipes);
  const double resident_warps = residency.resident_blocks() * residency.warps_per_block;
  const Bottleneck when_waiting = 2 * resident_warps > gpu.sm.warps() ? Bottleneck::latency
                                  : residency.blocks_per_sm < residency.max_blocks_per_sm
                                      ? Bottleneck::too_few_threads
                                      : Bottleneck::occupancy;
  // A block's duration includes its own instructions, which are not waiting.
  const double own_work = sm * bounds.waves / residency.blocks_per_sm;
  const bool leaves_sms_idle = 2 * profile.blocks <= static_cast<std::uint64_t>(gpu.sm_count);
  const auto [cycles, largest] = std::ranges::max(std::to_array<std::pair<double, Bottleneck>>({
      {sm, leaves_sms_idle ? Bottleneck::too_few_threads : bottleneck_in_sm(bounds, counters)},
      {bounds.l2, leaves_sms_idle ? Bottleneck::too_few_threads : Bottleneck::l2_cache},
      {bounds.dram, Bottleneck::dram},
      {bounds.host, Bottleneck::host_memory},
      {bounds.atomics, Bottleneck::atomics},
      {bounds.block_starts, Bottleneck::block_starts},
      {bounds.waiting - own_work, when_waiting},
      {bounds.longest_block - bounds.mean_block, Bottleneck::uneven_blocks},
  }));
  const bool is_traffic = largest == Bottleneck::l1_cache || largest == Bottleneck::l2_cache ||
                          largest == Bottleneck::dram;
  const bool wastes_sectors =
      counters.global_sectors() * bytes_per_sector > 3 * counters.global_bytes / 2;
  return is_traffic && wastes_sectors ? Bottleneck::uncoalesced : largest;
}

}  // namespace

LaunchTime model_launch_time(const LaunchProfile& profile, const Counters& counters,
                             const GpuSpec& gpu, const Calibration& speeds) {
  if (profile.samples.empty()) return {speeds.launch_us / 1e3};
  const LaunchBounds bounds = bounds_of(profile, counters, gpu, speeds);
  PipeCycles pipes = bounds.pipes;
  // Every instruction is issued, so the pipes of the arithmetic add nothing unless one is slower.
  const double arithmetic =
      std::max({pipes[Pipe::issue], pipes[Pipe::f32], pipes[Pipe::f64], pipes[Pipe::logic],
                pipes[Pipe::multiply], pipes[Pipe::special]});
  const double sm = overlapped(std::array{arithmetic, pipes[Pipe::l1], pipes[Pipe::constant]},
                               fitted::overlap_of_pipes);
  const double memory = std::max({bounds.l2, bounds.dram, bounds.host, bounds.atomics});
  const double busy =
      overlapped(std::array{sm, memory, bounds.block_starts}, fitted::overlap_of_units);

  // A block's own work is in both bounds, and must count only once.
  const double own_work =
      std::min(sm * bounds.waves / profile.residency.blocks_per_sm, bounds.waiting);
  double cycles =
      own_work + overlapped(bounds.waiting - own_work, busy - own_work, fitted::overlap_of_waiting);
  // At the end, the other SMs wait for the one that has the most work left.
  cycles = std::max(cycles + fitted::imbalance * bounds.unevenness, bounds.longest_block);

  const double microseconds = cycles / gpu.clock_mhz;
  const double places = 1.0 * gpu.sm_count * profile.residency.max_blocks_per_sm;
  const double sms_in_use = std::min(static_cast<double>(profile.blocks) / gpu.sm_count, 1.0);
  return {(speeds.launch_us + microseconds) / 1e3,
          microseconds < speeds.launch_us ? Bottleneck::launch
                                          : bottleneck_of(bounds, profile, counters, gpu),
          std::min(std::max(static_cast<double>(profile.blocks) / places,
                            busy * sms_in_use / std::max(cycles, 1.0)),
                   1.0)};
}

}  // namespace warpscope
