#include "analysis/timing/block_sampler.h"

#include <numbers>

#include "analysis/timing/block_memory.h"
#include "analysis/timing/fitted_constants.h"
#include "analysis/timing/overlap.h"
#include "gpu/occupancy.h"

namespace warpscope {
namespace {

constexpr std::uint64_t grid_blocks_per_sample = 64;
constexpr std::uint64_t min_samples = 4;
constexpr std::uint64_t max_samples = 128;
constexpr std::size_t max_lines_of_a_block = 1 << 14;  // far more than an L1 cache holds
constexpr std::size_t max_lines_of_all_blocks = 1 << 20;

// One block of each equal part of the grid. Its place in the part varies, so that the samples of a
// two-dimensional grid do not all lie in one column.
std::vector<std::uint64_t> sample_of(std::uint64_t blocks) {
  const std::uint64_t count =
      std::min(blocks, std::clamp(blocks / grid_blocks_per_sample, min_samples, max_samples));
  std::vector<std::uint64_t> numbers(count);
  for (std::uint64_t part = 0; part < count; ++part) {
    const std::uint64_t first = blocks / count * part + blocks % count * part / count;
    const double place = std::fmod(static_cast<double>(part) * std::numbers::phi, 1.0);
    const std::uint64_t length = blocks / count;
    numbers[part] = first + static_cast<std::uint64_t>(place * static_cast<double>(length));
  }
  return numbers;
}

Residency residency_of(const GpuSpec& gpu, const Launch& launch, const KernelAttributes& kernel) {
  const auto threads = static_cast<int>(launch.block.count());
  const int shared = kernel.static_shared_bytes + static_cast<int>(launch.dynamic_shared_bytes);
  // The registers are an estimate, and ptxas gets by with 32 if it nearly can.
  const int registers = kernel.registers <= 40 ? std::min(kernel.registers, 32) : kernel.registers;
  Residency residency{
      .warps_per_block = std::max((threads + warp_size - 1) / warp_size, 1),
      .max_blocks_per_sm = std::max(
          occupancy_of(gpu.capability, gpu.sm, {threads, registers, shared}).blocks_per_sm, 1),
      .blocks_per_sm =
          std::max(std::ceil(static_cast<double>(launch.grid.count()) / gpu.sm_count), 1.0)};
  // From Volta on, the cache also has all that the blocks leave of shared memory.
  constexpr double own_l1_bytes = 28 << 10;
  const double unused = gpu.sm.shared_bytes - 1.0 * shared * residency.max_blocks_per_sm;
  residency.l1_bytes = own_l1_bytes + (gpu.capability.major >= 7 ? std::max(unused, 0.0) : 0);
  return residency;
}

// One block's warps, from barrier to barrier.
class FollowedBlock {
 public:
  FollowedBlock(TimedCode& code, const Residency& residency, std::size_t max_lines,
                std::uint64_t number)
      : code_(code),
        profile_{number},
        memory_(code.speeds(), residency, max_lines, profile_),
        warps_(residency.warps_per_block) {}

  void begin_run(const WarpAt& first, std::uint32_t count) {
    end_run();
    if (function_ == nullptr || !function_->contains(first.instruction))
      function_ = &code_.function_at(first.instruction);
    warp_ = &warps_[first.warp];
    warp_->enter(*function_);
    next_ = first.instruction;
    run_end_ = next_ + count;
    profile_.warp_instructions += count;
    profile_.pipes.add(function_->cycles_before[run_end_ - function_->first]);
    profile_.pipes.add(function_->cycles_before[next_ - function_->first], -1);
  }

  void add_access(const MemoryAccess& access) {
    const InstructionId id = access.at.instruction;
    if (function_ == nullptr || !function_->contains(id)) return;
    const TimedInstruction& instruction = function_->instructions[id - function_->first];
    if (instruction.role == TimedInstruction::Role::arithmetic) return;  // it was folded away
    const AccessDelay delay = memory_.add(access, instruction);
    if (id < next_ || id >= run_end_) return;  // a further array of the same request
    warp_->run(next_, id);
    warp_->run_access(id, delay);
    next_ = id + 1;
  }

  void open_barrier(std::span<const WarpAt> arrivals) {
    end_run();
    Moment last;
    for (const WarpAt& arrival : arrivals) last.wait_for(warps_[arrival.warp].now());
    end_phase(last, arrivals.size());
    phase_start_.cycles += code_.speeds().barrier_latency;
    for (const WarpAt& arrival : arrivals) warps_[arrival.warp].resume_at(phase_start_);
  }

  BlockProfile finish() {
    end_run();
    Moment last;
    for (const WarpClock& warp : warps_) last.wait_for(warp.end());
    end_phase(last, warps_.size());
    profile_.duration = phase_start_;
    memory_.list_pieces();
    return std::move(profile_);
  }

 private:
  void end_run() {
    if (warp_ != nullptr) warp_->run(next_, run_end_);
    next_ = run_end_;
  }

  // A phase takes as long as its slowest warp would alone, and longer if the warps compete.
  void end_phase(Moment slowest, std::size_t warps) {
    PipeCycles pipes = profile_.pipes;
    pipes.add(pipes_before_phase_, -1);
    const double busy =
        std::max(std::ranges::max(pipes),
                 (profile_.l2_lines - l2_lines_before_phase_) * code_.speeds().lone_sm_line_cycles);
    const double others = busy * (1 - 1 / static_cast<double>(warps));
    const double alone = slowest.cycles - phase_start_.cycles;
    phase_start_ = {
        phase_start_.cycles + std::max(busy, overlapped(alone, others, fitted::overlap_in_phase)),
        std::max(slowest.misses, phase_start_.misses)};
    pipes_before_phase_ = profile_.pipes;
    l2_lines_before_phase_ = profile_.l2_lines;
  }

  TimedCode& code_;
  BlockProfile profile_;
  BlockMemory memory_;
  std::vector<WarpClock> warps_;

  // The straight run of instructions that is under way.
  const TimedFunction* function_ = nullptr;
  WarpClock* warp_ = nullptr;
  InstructionId next_ = 0;
  InstructionId run_end_ = 0;

  Moment phase_start_;
  PipeCycles pipes_before_phase_{};
  double l2_lines_before_phase_ = 0;
};

// Each block has its own place among the results, so these need no lock.
class BlockFollower final : public BlockObserver {
 public:
  BlockFollower(TimedCode& code, const Residency& residency,
                std::span<const std::uint64_t> followed,
                std::span<std::optional<BlockProfile>> results)
      : code_(code), residency_(residency), followed_(followed), results_(results) {}

  void begin_block(std::uint64_t number) override {
    place_ = std::ranges::lower_bound(followed_, number) - followed_.begin();
    block_.reset();
    if (place_ == followed_.size() || followed_[place_] != number) return;
    block_ = std::make_unique<FollowedBlock>(
        code_, residency_,
        std::min(max_lines_of_a_block, max_lines_of_all_blocks / followed_.size()), number);
  }
  [[nodiscard]] bool ignores_block() const override { return !block_; }
  void end_block() override {
    if (block_) results_[place_] = block_->finish();
  }
  void on_instructions(const WarpAt& first, std::uint32_t count) override {
    block_->begin_run(first, count);
  }
  void on_access(const MemoryAccess& access) override { block_->add_access(access); }
  void on_barrier(std::span<const WarpAt> arrivals, bool /*is_whole_block*/) override {
    block_->open_barrier(arrivals);
  }

 private:
  TimedCode& code_;
  const Residency& residency_;
  std::span<const std::uint64_t> followed_;
  std::span<std::optional<BlockProfile>> results_;
  std::size_t place_ = 0;
  std::unique_ptr<FollowedBlock> block_;
};

}  // namespace

BlockSampler::BlockSampler(TimedCode& code, const Launch& launch, const KernelAttributes& kernel)
    : code_(code),
      profile_{residency_of(code.gpu(), launch, kernel), launch.grid.count()},
      sampled_(sample_of(profile_.blocks)),
      followed_(sampled_) {
  if (profile_.blocks >= grid_blocks_per_sample) {
    const std::uint64_t anchor = profile_.anchor = sampled_[sampled_.size() / 2];
    for (const std::uint64_t neighbour : {anchor + 1, anchor + launch.grid.x}) {
      const auto place = std::ranges::lower_bound(followed_, neighbour);
      if (neighbour < profile_.blocks && (place == followed_.end() || *place != neighbour))
        followed_.insert(place, neighbour);
    }
  }
  results_.resize(followed_.size());
}

ObservedEvents BlockSampler::events() const {
  return {.instructions = true, .accesses = true, .synchronisation = true};
}

std::unique_ptr<BlockObserver> BlockSampler::observe_blocks() {
  return std::make_unique<BlockFollower>(code_, profile_.residency, followed_, results_);
}

std::vector<std::uint64_t> BlockSampler::blocks_by_importance() const {
  std::vector<std::uint64_t> blocks = followed_;
  std::ranges::stable_sort(blocks, {}, [&](std::uint64_t number) {
    const auto sample = std::ranges::find(sampled_, number);
    if (number == profile_.anchor) return -2.0;
    if (sample == sampled_.end()) return -1.0;
    return std::fmod(static_cast<double>(sample - sampled_.begin()) * std::numbers::sqrt2, 1.0);
  });
  return blocks;
}

LaunchProfile BlockSampler::take_profile() {
  for (std::optional<BlockProfile>& result : results_) {
    if (!result) continue;
    const bool is_sample = std::ranges::binary_search(sampled_, result->number);
    (is_sample ? profile_.samples : profile_.neighbours).push_back(std::move(*result));
  }
  return std::move(profile_);
}

}  // namespace warpscope
