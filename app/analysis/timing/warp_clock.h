// Works out when one warp's instructions would run if the warp had an SM to itself.
#pragma once

#include "analysis/timing/timed_code.h"

namespace warpscope {

// A point in a block's life. Where a load finds its data is known only after the launch, so the
// cycles assume the L2 cache, and `misses` counts such loads on the way here, one after another.
struct Moment {
  double cycles = 0;
  double misses = 0;

  void wait_for(const Moment& other) {
    if (other.cycles > cycles) *this = other;
  }
};

// What its addresses add to an access.
struct AccessDelay {
  double passes = 0;  // cycles until the next access can follow
  double latency = 0;
  double misses = 0;
};

// Between two branches the compiler reorders instructions. So each starts when its operands are
// ready, but the warp gets past it only after all that come before it.
class WarpClock {
 public:
  [[nodiscard]] Moment now() const { return now_; }
  // When its stores have left too.
  [[nodiscard]] Moment end() const;

  void enter(const TimedFunction& function);
  // Runs the instructions from `first` up to `end`, whose accesses no lane makes.
  void run(InstructionId first, InstructionId end);
  void run_access(InstructionId id, const AccessDelay& delay);
  void resume_at(Moment moment) { now_ = region_start_ = moment; }

 private:
  struct Store {
    Moment start;
    RegisterNumber base = 0;
  };

  [[nodiscard]] Moment start_of(const TimedInstruction& instruction) const;
  Moment finish(const TimedInstruction& instruction, Moment start, const AccessDelay& delay);

  const TimedFunction* function_ = nullptr;
  std::vector<Moment> ready_;  // for each register
  Moment now_;
  Moment region_start_;
  std::array<Store, 2> last_stores_;  // to global and to shared memory
  std::array<Moment, 32> recent_loads_;
  std::size_t loads_ = 0;
  std::uint32_t trips_ = 0;
};

}  // namespace warpscope
