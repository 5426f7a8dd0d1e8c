#include "analysis/timing/warp_clock.h"

#include "analysis/timing/fitted_constants.h"

namespace warpscope {

Moment WarpClock::end() const {
  Moment last = now_;
  if (const Moment store = last_stores_[0].start; store.cycles > 0)
    last.wait_for({store.cycles + fitted::store_latency, store.misses});
  return last;
}

// A call or a return waits for all results, so functions can share the registers' numbers.
void WarpClock::enter(const TimedFunction& function) {
  if (&function == function_) return;
  for (const Moment& moment : ready_) now_.wait_for(moment);
  region_start_ = now_;
  function_ = &function;
  ready_.assign(function.register_count, {});
}

inline Moment WarpClock::start_of(const TimedInstruction& instruction) const {
  const RegisterNumber* const sources = function_->registers.data() + instruction.first_register;
  Moment start = region_start_;
  for (int at = 0; at < instruction.sources; ++at) start.wait_for(ready_[sources[at]]);
  return start;
}

inline Moment WarpClock::finish(const TimedInstruction& instruction, Moment start,
                                const AccessDelay& delay) {
  const Moment done{start.cycles + instruction.latency + delay.latency,
                    start.misses + delay.misses};
  const RegisterNumber* const results =
      function_->registers.data() + instruction.first_register + instruction.sources;
  for (int at = 0; at < instruction.results; ++at) ready_[results[at]] = done;
  // What was folded away waits for nothing, and only passes its operands on.
  if (instruction.issue_cycles == 0) return done;
  if (instruction.unrolling > 1 && ++trips_ % instruction.unrolling != 0) return done;
  now_.wait_for(start);
  now_.cycles += std::max<double>(instruction.issue_cycles, delay.passes);
  if (instruction.role == TimedInstruction::Role::boundary) {
    now_.cycles += instruction.results == 0 ? instruction.latency : 0;
    now_.wait_for(done);
    region_start_ = now_;
  }
  return done;
}

void WarpClock::run(InstructionId first, InstructionId end) {
  for (InstructionId id = first; id < end; ++id) {
    const TimedInstruction& instruction = function_->instructions[id - function_->first];
    finish(instruction, start_of(instruction), {});
  }
}

void WarpClock::run_access(InstructionId id, const AccessDelay& delay) {
  const TimedInstruction& instruction = function_->instructions[id - function_->first];
  Moment start = start_of(instruction);
  Store& last_store = last_stores_[instruction.is_shared ? 1 : 0];
  // Pointers may alias, unless they differ only by a constant.
  if (!instruction.is_read_only && last_store.base != instruction.base)
    start.wait_for(last_store.start);
  if (instruction.role != TimedInstruction::Role::load) {
    finish(instruction, start, delay);
    last_store.start.wait_for(start);
    last_store.base = instruction.base;
    return;
  }
  // Each load that is under way needs a register.
  Moment& oldest = recent_loads_[loads_++ % static_cast<std::size_t>(fitted::loads_in_flight)];
  start.wait_for(oldest);
  oldest = finish(instruction, start, delay);
}

}  // namespace warpscope
