// Runs one warp of a block, and offers its instructions what they need of it.
#pragma once

#include <utility>
#include <vector>

#include "sim/execution/call_frame.h"
#include "sim/execution/launch_context.h"
#include "sim/execution/simulated_clock.h"
#include "sim/execution/warp_paths.h"

namespace warpscope {

class RunningBlock;

// One cp.async, which has read its bytes but not written them.
struct PendingCopy {
  Lanes<DeviceAddress> destinations;
  Lanes<std::uint32_t> groups;
  Lanes<std::array<std::byte, 16>> values;  // as MemoryAccess::values
  std::uint32_t bytes = 0;
  LaneMask lanes = 0;
  InstructionId instruction = 0;
};

struct PendingCopies {
  Lanes<std::uint32_t> committed_groups{};
  std::vector<PendingCopy> copies;
};

// What a warp did in its turn, as far as that tells whether it waits for something.
struct WarpTurn {
  bool has_yielded = false;
  bool has_waited = false;  // it went round a loop with no effect
  bool has_polled = false;
};

class RunningWarp {
 public:
  RunningWarp(RunningBlock& block, int index) : block_(block), index_(index) {}

  // The warp takes its frame at its first turn, so that it can have that of a finished warp.
  void start(const LaunchContext& launch, LaneMask lanes);
  // For a host thread. The caller is null unless this is a callback.
  CallFrame& start_function(const DecodedFunction& function, CallFrame* caller);

  [[nodiscard]] bool can_run() const { return live_ != 0 && !is_at_barrier_; }
  // Runs each path until it ends, has to wait, or has had its share of time.
  WarpTurn take_turn();
  void leave_barrier();
  // The last resort for lanes that spin on what the lanes at a join would write.
  bool release_join() { return paths_.release_join(all_lanes); }
  // Differs if the warp has come any further. It is empty if that cannot be told cheaply.
  [[nodiscard]] std::optional<std::uint64_t> state_hash() const;
  // The lanes that exited after using memory past the barrier that ends this run of the kernel.
  [[nodiscard]] LaneMask lanes_that_went_past(RunIndex kernel_run) const;
  // Reports where the lanes are, when the launch ends early.
  void report_stop(FaultKind kind);

  // The state, for instructions.
  [[nodiscard]] RunningBlock& block() const { return block_; }
  [[nodiscard]] const LaunchContext& launch() const { return *launch_; }
  [[nodiscard]] int index() const { return index_; }
  [[nodiscard]] LaneMask live() const { return live_; }
  [[nodiscard]] LaneMask exited() const { return existing_ & ~live_; }
  [[nodiscard]] std::byte* registers() const { return registers_; }
  [[nodiscard]] CallFrame& frame() const { return *frame_; }
  [[nodiscard]] InstructionId instruction() const { return instruction_; }
  [[nodiscard]] std::span<const InstructionId> calls() const { return calls_; }
  [[nodiscard]] WarpAt at(LaneMask lanes) const { return {index_, lanes, instruction_, calls_}; }
  [[nodiscard]] WarpPaths& paths() { return paths_; }
  [[nodiscard]] PendingCopies& pending_copies() { return pending_copies_; }
  // Makes the members above describe the instruction at which a parked path waits.
  void look_at(const WarpPath& path);
  // Lets an instruction finish the work of an earlier one in that one's name.
  InstructionId exchange_instruction(InstructionId id) { return std::exchange(instruction_, id); }

  // Control flow, for some of the current lanes.
  void jump(LaneMask lanes, RunIndex target);
  void call(LaneMask lanes, const DecodedFunction& callee, const CallParameters& site);
  void return_from_call();
  void exit(LaneMask lanes);
  void report(const Fault& fault);
  // Reports the fault, and its lanes exit.
  void fail(const Fault& fault);
  [[nodiscard]] bool has_stack_room(std::uint64_t bytes) const;

  // The lanes used memory in a way that can synchronise threads.
  void note_synchronisation(LaneMask lanes) {
    synchronising_ |= lanes;
    clock_reads_.has_polled_memory = true;
  }
  // The warp looked for a change, and changed nothing.
  void note_poll() { polls_ = std::max(polls_, Polls::some); }
  // The same, but it is sure to be waiting.
  void note_wait() { polls_ = Polls::waiting; }
  std::uint64_t read_clock();

 private:
  enum class Polls : std::uint8_t { none, some, waiting };
  struct LastAccess {
    LaneMask lanes;
    RunIndex kernel_run;
  };

  void run_path();
  void run_steps(std::span<const DecodedStep> steps);
  void run_observed_steps(const StraightRun& run);
  void end_run(const StraightRun& run);
  void branch(const StraightRun& run, LaneMask taken);
  void consider_yielding();
  bool unblock();
  void switch_to(CallFrame& frame);
  void note_access(const WarpPath& path);
  void note_parameter_copy(const LocalArray& copy, LaneMask lanes);

  PendingCopies pending_copies_;
  RunningBlock& block_;
  const LaunchContext* launch_ = nullptr;
  int index_;
  LaneMask existing_ = 0;
  LaneMask live_ = 0;
  bool has_started_ = false;
  bool is_at_barrier_ = false;
  WarpPaths paths_;

  CallFrame* frame_ = nullptr;
  bool has_left_frame_ = false;
  std::byte* registers_ = nullptr;
  InstructionId instruction_ = 0;
  std::vector<InstructionId> calls_;

  WarpTurn turn_;
  std::uint64_t end_of_slice_ = 0;
  Polls polls_ = Polls::none;  // since the last branch backwards
  std::uint64_t last_poll_hash_ = 0;
  std::uint64_t instructions_while_polling_ = 0;
  LaneMask synchronising_ = 0;  // since the last barrier
  ClockReads clock_reads_;
  std::vector<LastAccess> last_accesses_;
};

// The run of the kernel itself in which a parked path waits, or from which it was called.
inline RunIndex kernel_run_of(const WarpPath& path) {
  return path.frame->kernel_run != no_run ? path.frame->kernel_run : path.run - 1;
}

}  // namespace warpscope
