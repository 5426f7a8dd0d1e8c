#include "support/lockstep.h"

#include <functional>
#include <list>
#include <utility>

#include "julia/cpu/emulated_thread.h"
#include "julia/julia_job.h"
#include "julia/variant_dispatch.h"

#ifdef __linux__
#include <ucontext.h>

namespace warpscope {
namespace {

constexpr int blocks_in_lockstep = 2;

// Each lane has its own stack, and yields to the next lane whenever the warp synchronises.
class Warp {
 public:
  static Warp*& running() {
    thread_local Warp* warp =
        nullptr;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
    return warp;
  }

  Warp(int lanes, std::function<void(int)> body) : body_(std::move(body)), lanes_(lanes) {
    for (Lane& lane : lanes_) {
      getcontext(&lane.context);
      lane.context.uc_stack = {.ss_sp = lane.stack.data(), .ss_size = lane.stack.size()};
      lane.context.uc_link = &scheduler_;
      makecontext(&lane.context, start_lane, 0);
    }
  }

  // Runs every lane up to the next synchronisation. Returns false once all have returned.
  bool advance() {
    running() = this;
    for (current_ = 0; current_ < std::ssize(lanes_); ++current_) {
      if (!lanes_[current_].has_returned) swapcontext(&scheduler_, &lanes_[current_].context);
    }
    shared_ = contributed_;
    return !std::ranges::all_of(lanes_, &Lane::has_returned);
  }

  // Returns the value that each lane passed in.
  const std::array<unsigned, warp_size>& synchronise(unsigned value) {
    contributed_[current_] = value;
    swapcontext(&lanes_[current_].context, &scheduler_);
    return shared_;
  }

 private:
  struct Lane {
    ucontext_t context{};
    std::vector<char> stack = std::vector<char>(16 << 10);
    bool has_returned = false;
  };

  static void start_lane() {
    Warp& warp = *running();
    warp.body_(warp.current_);
    warp.lanes_[warp.current_].has_returned = true;
  }

  std::function<void(int)> body_;
  std::vector<Lane> lanes_;
  ucontext_t scheduler_{};
  int current_ = 0;
  std::array<unsigned, warp_size> contributed_{};
  std::array<unsigned, warp_size> shared_{};
};

template <class Real, int Unroll>
auto find_kernel_body(const KernelVariant& variant) -> void (EmulatedThread::*)(JuliaJob<Real>) {
#define SCOPE &EmulatedThread::
#define ENTRY(...) __VA_ARGS__
#include "julia/find_variant.inc"
#undef ENTRY
  return nullptr;
}

// The warps of a block take turns, so that they really share the queue and the shared memory.
template <class Real, class Kernel>
void run_block(Kernel kernel, const JuliaJob<Real>& job, int block_index, Int2 block) {
  std::list<Warp> warps;
  const int threads = block.x * block.y;
  for (int first = 0; first < threads; first += warp_size) {
    warps.emplace_back(std::min(warp_size, threads - first), [=, &job](int lane) {
      const auto index = [](int x, int y) {
        return EmulatedThread::Index{static_cast<unsigned>(x), static_cast<unsigned>(y)};
      };
      EmulatedThread thread{.threadIdx = index((first + lane) % block.x, (first + lane) / block.x),
                            .blockIdx = index(0, block_index),
                            .blockDim = index(block.x, block.y),
                            .gridDim = index(1, blocks_in_lockstep)};
      (thread.*kernel)(job);
    });
  }
  while (!warps.empty()) warps.remove_if([](Warp& warp) { return !warp.advance(); });
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): CUDA's own names
unsigned __ballot_sync(unsigned /*mask*/, bool vote) {
  const auto& votes = Warp::running()->synchronise(vote ? 1 : 0);
  unsigned bits = 0;
  for (int lane = 0; lane < warp_size; ++lane) bits |= votes[lane] << lane;
  return bits;
}
unsigned __shfl_sync(unsigned /*mask*/, unsigned value, int lane) {
  return Warp::running()->synchronise(value)[lane];
}
void __syncwarp() { Warp::running()->synchronise(0); }
unsigned atomicAdd(unsigned* counter, unsigned amount) {
  return std::exchange(*counter, *counter + amount);
}
// NOLINTEND(bugprone-reserved-identifier)

bool testing::can_run_in_lockstep() { return true; }

void testing::run_in_lockstep(const LaunchPlan& plan, const LaunchPart& part, HostPlanes& planes) {
  with_template_arguments(plan.variant, [&]<class Real, int Unroll>() {
    unsigned next_batch = 0;
    JuliaJob<Real> job = make_job<Real>(plan.picture, plan.grid);
    job.counts = planes.counts.data();
    if (!planes.escape_norms.empty()) job.escape_norms = planes.escape_norms.data();
    job.next_batch = &next_batch;
    job.first_row = part.first_row;
    job.end_row = part.end_row;
    // The first block empties the queue before the second starts.
    for (int block = 0; block < blocks_in_lockstep; ++block)
      run_block(find_kernel_body<Real, Unroll>(plan.variant), job, block, plan.block);
  });
}

}  // namespace warpscope
#else
bool warpscope::testing::can_run_in_lockstep() { return false; }
void warpscope::testing::run_in_lockstep(const LaunchPlan&, const LaunchPart&, HostPlanes&) {}
#endif
