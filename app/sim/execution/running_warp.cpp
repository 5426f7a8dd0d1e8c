// The interpreter's loop, and calls. warp_progress.cpp decides which path runs.
#include "sim/execution/running_warp.h"

#include <cstring>
#include <utility>

#include "sim/execution/running_block.h"

namespace warpscope {
namespace {

struct StackLimits {
  std::uint32_t depth;
  std::uint64_t bytes;
};

constexpr StackLimits device_stack{1024, max_local_bytes_per_thread};
// Linux gives `main` 8 MiB of stack.
constexpr StackLimits host_stack{100'000, 8 << 20};

class ObservedFrame final : public WarpFrame {
 public:
  explicit ObservedFrame(CallFrame& frame) : frame_(frame) {}

  [[nodiscard]] std::optional<std::uint64_t> register_value(const std::string& name,
                                                            int lane) const override {
    const auto found = frame_.function->named_registers.find(name);
    if (found == frame_.function->named_registers.end()) return std::nullopt;
    const auto& [place, is_predicate] = found->second;
    if (is_predicate) return predicate_in(frame_.registers(), place.offset) >> lane & 1;
    return place.read(frame_.registers(), lane);
  }

  [[nodiscard]] std::span<const std::byte> local_bytes(const std::string& name,
                                                       int lane) const override {
    for (const LocalArray& local : frame_.locals) {
      if (local.allocation.name != name) continue;
      return std::span(local.storage)
          .subspan(std::size_t{local.lane_stride} * lane, local.allocation.bytes);
    }
    return {};
  }

 private:
  CallFrame& frame_;
};

void copy_parameter(std::byte* to, std::uint32_t to_stride, const std::byte* from,
                    std::uint32_t from_stride, LaneMask lanes) {
  if (lanes == all_lanes && to_stride == from_stride) {
    std::memcpy(to, from, std::size_t{to_stride} * warp_size);
    return;
  }
  for_each_lane(lanes, [&](std::size_t lane) {
    std::memcpy(to + lane * to_stride, from + lane * from_stride, std::min(to_stride, from_stride));
  });
}

}  // namespace

void RunningWarp::start(const LaunchContext& launch, LaneMask lanes) {
  launch_ = &launch;
  existing_ = live_ = lanes;
  has_started_ = is_at_barrier_ = false;
  frame_ = nullptr;
  polls_ = Polls::none;
  last_poll_hash_ = instructions_while_polling_ = 0;
  synchronising_ = 0;
  clock_reads_ = {};
  last_accesses_.clear();
  pending_copies_.copies.clear();
}

CallFrame& RunningWarp::start_function(const DecodedFunction& function, CallFrame* caller) {
  has_started_ = true;
  CallFrame& frame = block_.frames().acquire(function, caller, live_);
  paths_.start({&frame, 0, live_});
  return frame;
}

void RunningWarp::switch_to(CallFrame& frame) {
  // Once a frame has no lanes, another call may have taken it.
  if (std::exchange(has_left_frame_, false)) frame_ = nullptr;
  if (&frame == frame_) return;
  if (frame_ != nullptr && frame.caller == frame_) {
    calls_.push_back(frame.call);
  } else if (frame.depth == 0 || (frame_ != nullptr && frame_->caller == &frame)) {
    calls_.resize(frame.depth);
  } else {
    calls_ = frame.calls();
  }
  frame_ = &frame;
  registers_ = frame.registers();
  if (std::exchange(frame.is_entered, true)) return;
  for (const OwnedOperation& operation : frame.function->on_entry) {
    operation->run(*this, frame.lanes);
  }
}

void RunningWarp::look_at(const WarpPath& path) {
  switch_to(*path.frame);
  const std::vector<StraightRun>& runs = path.frame->function->runs;
  const bool is_waiting =
      path.state == PathState::at_barrier || path.state == PathState::at_collective;
  instruction_ = runs[path.run].first_instruction - (is_waiting ? 1 : 0);
}

void RunningWarp::run_path() {
  const WarpPath& path = paths_.current;
  switch_to(*path.frame);
  while (path.lanes != 0) {
    if (paths_.is_at_join()) return paths_.wait_at_join();
    const StraightRun& run = path.frame->function->runs[path.run];
    block_.count_instructions(run.instructions);
    if (!block_.observers().instructions.empty() && run.instructions > 0) {
      const WarpAt first{index_, path.lanes, run.first_instruction, calls_};
      for (BlockObserver* observer : block_.observers().instructions) {
        observer->on_instructions(first, run.instructions);
      }
    }
    if (run.uses_memory) note_access(path);
    if (block_.observers().steps.empty()) [[likely]] {
      run_steps(run.steps);
    } else {
      run_observed_steps(run);
    }
    if (path.lanes != 0) end_run(run);
  }
}

void RunningWarp::run_observed_steps(const StraightRun& run) {
  const ObservedFrame frame(*frame_);
  auto step = run.steps.begin();
  for (InstructionId id = run.first_instruction; id < run.first_instruction + run.instructions;
       ++id) {
    for (BlockObserver* observer : block_.observers().steps)
      observer->on_step({index_, paths_.current.lanes, id, calls_}, frame);
    for (; step != run.steps.end() && step->instruction == id; ++step) {
      run_steps({step, 1});
      if (paths_.current.lanes == 0) return;
    }
  }
}

[[gnu::always_inline]] inline void RunningWarp::run_steps(std::span<const DecodedStep> steps) {
  std::byte* const registers = registers_;
  LaneMask lanes = paths_.current.lanes;
  for (const DecodedStep& step : steps) {
    if (step.is_plain) [[likely]] {
      step.arithmetic.run(step.arithmetic, registers, lanes);
      continue;
    }
    const LaneMask active = step.is_guarded ? lanes & step.guard.read(registers) : lanes;
    if (active == 0) continue;
    if (step.operation == nullptr) {
      step.arithmetic.run(step.arithmetic, registers, active);
      continue;
    }
    instruction_ = step.instruction;
    step.operation->run(*this, active);
    lanes = paths_.current.lanes;
    if (lanes == 0) return;
  }
}

inline void RunningWarp::end_run(const StraightRun& run) {
  WarpPath& path = paths_.current;
  ++path.run;
  if (run.ending == StraightRun::Ending::falls_through) return;
  instruction_ = run.first_instruction + run.instructions - 1;
  const LaneMask taken = run.is_guarded ? path.lanes & run.guard.read(registers_) : path.lanes;
  if (run.ending != StraightRun::Ending::operation) return branch(run, taken);
  if (taken == 0) return;
  if (taken != path.lanes) {
    paths_.expect_at(path.run);
    paths_.fork({path.frame, path.run, path.lanes & ~taken});
  }
  run.operation->run(*this, taken);
}

inline void RunningWarp::branch(const StraightRun& run, LaneMask taken) {
  WarpPath& path = paths_.current;
  if (run.ending == StraightRun::Ending::branches) {
    for (BlockObserver* observer : block_.observers().branches) {
      observer->on_branch(at(path.lanes), taken);
    }
  }
  if (taken == 0) return;
  if (taken != path.lanes) {
    paths_.expect_at(run.join);
    paths_.fork({path.frame, run.target, taken});
    return;
  }
  const bool goes_back = run.target < path.run;
  path.run = run.target;
  if (goes_back && (polls_ != Polls::none || block_.instructions_run() >= end_of_slice_)) {
    consider_yielding();
  }
}

void RunningWarp::jump(LaneMask lanes, RunIndex target) {
  const WarpPath& path = paths_.current;
  if (lanes != path.lanes) {
    paths_.expect_at(frame_->function->runs[path.run - 1].join);
    return paths_.fork({frame_, target, lanes});
  }
  paths_.current.run = target;
  consider_yielding();
}

bool RunningWarp::has_stack_room(std::uint64_t bytes) const {
  const StackLimits& limits = launch_->host != nullptr ? host_stack : device_stack;
  if (frame_ == nullptr) return bytes <= limits.bytes;
  return bytes <= limits.bytes && bytes + frame_->stack_bytes <= limits.bytes &&
         frame_->depth < limits.depth;
}

void RunningWarp::call(LaneMask lanes, const DecodedFunction& callee, const CallParameters& site) {
  if (!has_stack_room(callee.local_bytes)) return fail({FaultKind::stack_overflow, at(lanes)});
  CallFrame& frame = block_.frames().acquire(callee, frame_, lanes);
  frame.site = &site;
  frame.call = instruction_;
  frame.return_run = paths_.current.run;
  frame.kernel_run = kernel_run_of(paths_.current);

  for (std::size_t index = 0; index < site.arguments.size(); ++index) {
    const ParameterSlot& argument = site.arguments[index];
    const DecodedParameter& parameter = callee.parameters[index];
    const std::byte* const bytes = argument.in(registers_, 0);
    copy_parameter(parameter.slot.in(frame.registers(), 0), parameter.slot.bytes, bytes,
                   argument.bytes, lanes);
    if (!parameter.local_copy) continue;
    // Only the call knows the size of a variadic function's last parameter.
    LocalArray& copy = frame.locals[*parameter.local_copy];
    if (parameter.slot.bytes == 0) copy.resize(argument.bytes, block_.frames().lanes());
    copy_parameter(copy.storage.data(), copy.lane_stride, bytes, argument.bytes, lanes);
    note_parameter_copy(copy, lanes);
  }

  paths_.expect_at(frame.return_run);
  const bool must_yield = block_.instructions_run() >= end_of_slice_;
  turn_.has_yielded = turn_.has_yielded || must_yield;
  paths_.fork({&frame, 0, lanes, must_yield ? PathState::yielded : PathState::ready});
}

// Without this, a read of the copy would look like a read of what nothing wrote.
void RunningWarp::note_parameter_copy(const LocalArray& copy, LaneMask lanes) {
  if (block_.observers().accesses.empty()) return;
  constexpr std::uint32_t word = 4;
  Lanes<std::uint32_t> offsets{};
  Lanes<std::uint32_t> values{};
  for (std::uint32_t offset = 0; offset < copy.allocation.bytes;) {
    const std::uint32_t bytes = offset + word <= copy.allocation.bytes ? word : 1;
    offsets.fill(offset);
    auto* const packed = reinterpret_cast<std::byte*>(values.data());
    copy_parameter(packed, bytes, copy.storage.data() + offset, copy.lane_stride, lanes);
    const MemoryAccess access{.at = at(lanes),
                              .allocation = &copy.allocation,
                              .offsets = &offsets,
                              .bytes = bytes,
                              .kind = AccessKind::write,
                              .values = packed,
                              .shape = &block_.shapes().find(offsets, lanes, bytes)};
    for (BlockObserver* observer : block_.observers().accesses) observer->on_access(access);
    offset += bytes;
  }
}

void RunningWarp::return_from_call() {
  CallFrame& frame = *frame_;
  const LaneMask lanes = paths_.current.lanes;
  if (frame.site == nullptr) return exit(lanes);
  for (std::size_t index = 0; index < frame.site->results.size(); ++index) {
    const ParameterSlot& to = frame.site->results[index];
    const ParameterSlot& from = frame.function->results[index];
    copy_parameter(to.in(frame.caller->registers(), 0), to.bytes, from.in(registers_, 0),
                   from.bytes, lanes);
  }
  paths_.return_to(frame.caller, frame.return_run);
  switch_to(*frame.caller);
  frame.lanes &= ~lanes;
  if (frame.lanes == 0) block_.frames().release(frame);
}

void RunningWarp::exit(LaneMask lanes) {
  if (lanes == 0) return;
  paths_.remove(lanes);
  live_ &= ~lanes;
  for (CallFrame* frame = frame_;; frame = frame->caller) {
    frame->lanes &= ~lanes;
    if (frame->lanes == 0) block_.frames().release(*frame);
    if (frame->site == nullptr) break;
  }
  has_left_frame_ = frame_->lanes == 0;
}

void RunningWarp::report(const Fault& fault) {
  for (BlockObserver* observer : block_.observers().all) observer->on_fault(fault);
}

void RunningWarp::fail(const Fault& fault) {
  report(fault);
  block_.note_failure(fault.kind);
  // It is no further bug that these lanes miss a barrier.
  for (LastAccess& access : last_accesses_) access.lanes &= ~fault.at.lanes;
  exit(fault.at.lanes);
}

inline void RunningWarp::note_access(const WarpPath& path) {
  const RunIndex run = path.frame->kernel_run != no_run ? path.frame->kernel_run : path.run;
  if (!last_accesses_.empty() && last_accesses_.back().lanes == path.lanes) {
    last_accesses_.back().kernel_run = run;
    return;
  }
  for (LastAccess& access : last_accesses_) access.lanes &= ~path.lanes;
  std::erase_if(last_accesses_, [](const LastAccess& access) { return access.lanes == 0; });
  last_accesses_.push_back({path.lanes, run});
}

LaneMask RunningWarp::lanes_that_went_past(RunIndex kernel_run) const {
  LaneMask lanes = 0;
  for (const LastAccess& access : last_accesses_) {
    if ((access.lanes & exited()) != 0 && block_.is_past(kernel_run, access.kernel_run)) {
      lanes |= access.lanes & exited();
    }
  }
  return lanes;
}

}  // namespace warpscope
