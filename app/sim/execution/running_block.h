// Runs the warps of one block in turn. One object serves for many blocks, one after the other.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/execution/block_barriers.h"
#include "sim/execution/recent_accesses.h"
#include "sim/execution/running_warp.h"
#include "sim/execution/shape_table.h"
#include "sim/execution/text_buffer.h"

namespace warpscope {

// The observers of a block, by what they want to know.
struct BlockObservers {
  std::vector<BlockObserver*> all;
  std::vector<BlockObserver*> instructions;
  std::vector<BlockObserver*> branches;
  std::vector<BlockObserver*> accesses;
  std::vector<BlockObserver*> synchronisation;
  std::vector<BlockObserver*> steps;
  std::vector<std::unique_ptr<BlockObserver>> owned;

  BlockObservers() = default;
  explicit BlockObservers(std::span<Observer* const> observers);

  // Tells all of them, and leaves those that ignore this block out of the lists for events.
  void begin_block(std::uint64_t number);

 private:
  void fill_lists();

  std::vector<ObservedEvents> events_;  // for each of `all`
  std::vector<char> is_ignoring_;
};

enum class BlockStatus : std::uint8_t {
  running,
  polling,  // it has been reading global memory for long, and may be waiting for another block
  stuck,    // only a change by another block can let it go on
  finished,
};

struct BlockOutput {
  std::optional<FaultKind> failure;
  std::string printed;
  std::string assertions;
};

class RunningBlock {
 public:
  // A host thread has one lane.
  explicit RunningBlock(int lanes = warp_size) : frames_(lanes), barriers_(*this) {}
  RunningBlock(const RunningBlock&) = delete;
  RunningBlock& operator=(const RunningBlock&) = delete;

  // Both must last until the launch ends.
  void begin_launch(const LaunchContext& launch, const BlockObservers& observers);
  void begin_block(std::uint64_t number);
  // Returns within about a millisecond.
  BlockStatus run();
  bool release_joins();
  void report_stop(FaultKind kind);

  [[nodiscard]] std::uint64_t number() const { return number_; }
  [[nodiscard]] const Dim3& index() const { return index_; }
  // For each warp, along x, y and z.
  [[nodiscard]] const Lanes<std::uint32_t>& thread_indices(int warp, int axis) const {
    return thread_indices_[warp][axis];
  }
  [[nodiscard]] const BlockObservers& observers() const { return *observers_; }
  [[nodiscard]] std::span<RunningWarp> warps() { return {warps_.data(), thread_indices_.size()}; }
  [[nodiscard]] int live_warps() const { return live_warps_; }
  [[nodiscard]] FramePool& frames() { return frames_; }
  [[nodiscard]] BlockBarriers& barriers() { return barriers_; }
  [[nodiscard]] SimulatedClock& clock() { return clock_; }
  [[nodiscard]] BlockOutput& output() { return output_; }
  [[nodiscard]] std::byte* shared_memory() { return shared_memory_.data(); }
  // The allocation that an instruction last used, or any other, or null.
  [[nodiscard]] const Allocation*& recent_allocation(InstructionId instruction) {
    return recent_allocations_[instruction % recent_allocations_.size()];
  }
  [[nodiscard]] RecentAccesses& recent_accesses() { return recent_accesses_; }
  [[nodiscard]] ShapeTable& shapes() { return shapes_; }
  // FlowGraph::is_past, in the kernel.
  [[nodiscard]] bool is_past(RunIndex barrier, RunIndex later);

  void count_instructions(std::uint32_t count) { instructions_run_ += count; }
  [[nodiscard]] std::uint64_t instructions_run() const { return instructions_run_; }
  // Something may have changed outside the registers: memory, the output or the time.
  void note_change() { ++changes_; }
  [[nodiscard]] std::uint64_t changes() const { return changes_; }
  void note_global_poll() { has_polled_global_memory_ = true; }
  void note_failure(FaultKind kind) { output_.failure = output_.failure.value_or(kind); }

 private:
  // Every warp that can run has one turn in a round.
  struct Round {
    std::size_t next_warp = 0;
    std::uint64_t changes_before = 0;
    bool has_run = false;
    bool has_yielded = false;
    bool has_only_waited = true;
  };
  // The rounds since the last change.
  struct QuietRounds {
    std::uint64_t count = 0;
    std::uint64_t next_sample = 0;
    std::uint32_t warps_that_ran = 0;
    std::size_t samples = 0;
    std::array<std::uint64_t, 16> hashes{};
  };

  void give_turn(RunningWarp& warp);
  bool is_stuck_after_round();

  RecentAccesses recent_accesses_;
  const LaunchContext* launch_ = nullptr;
  const BlockObservers* observers_ = nullptr;
  std::uint64_t instructions_run_ = 0;
  std::uint64_t changes_ = 0;
  std::uint64_t number_ = 0;
  Dim3 index_;
  Dim3 size_;
  std::vector<std::array<Lanes<std::uint32_t>, 3>> thread_indices_;
  std::vector<RunningWarp> warps_;
  int live_warps_ = 0;
  FramePool frames_;
  BlockBarriers barriers_;
  SimulatedClock clock_;
  BlockOutput output_;
  std::vector<std::byte> shared_memory_;
  std::array<const Allocation*, 128> recent_allocations_{};
  ShapeTable shapes_;
  const DecodedFunction* kernel_ = nullptr;
  std::map<std::pair<RunIndex, RunIndex>, bool> known_past_;

  Round round_;
  QuietRounds quiet_;
  bool has_polled_global_memory_ = false;
  bool is_polling_global_memory_ = false;
  std::uint64_t end_of_polling_slice_ = 0;
};

}  // namespace warpscope
