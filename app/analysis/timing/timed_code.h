// What each instruction of a module costs on one GPU, apart from what its addresses decide.
#pragma once

#include <array>
#include <mutex>

#include "analysis/timing/data_flow.h"
#include "gpu/calibration.h"
#include "sim/simulator.h"

namespace warpscope {

// The parts of an SM that instructions compete for. Shared memory is a part of the L1 cache.
enum class Pipe : std::uint8_t { issue, f32, f64, logic, multiply, special, l1, constant };

// For how many cycles each pipe is busy.
struct PipeCycles : std::array<double, 8> {
  double& operator[](Pipe pipe) { return data()[static_cast<int>(pipe)]; }
  double operator[](Pipe pipe) const { return data()[static_cast<int>(pipe)]; }
  void add(const PipeCycles& other, double times = 1) {
    for (std::size_t pipe = 0; pipe < size(); ++pipe) data()[pipe] += times * other.data()[pipe];
  }
};

enum class AtomicForm : std::uint8_t {
  plain,
  counting,  // it adds 1, and in shared memory the lanes with one address take one pass
  merged,    // all lanes have one address, so the compiler lets one of them do it for all
  real,      // on floating-point numbers
  wide,      // on integers of 64 bits
};

struct TimedInstruction {
  enum class Role : std::uint8_t {
    arithmetic,
    load,
    store,     // or an atomic
    boundary,  // a branch or the like, which the compiler moves no instruction across
  };

  float issue_cycles = 0;  // if its warp has the scheduler to itself
  float latency = 0;
  std::uint32_t first_register = 0;  // in TimedFunction::registers: its sources, then its results
  std::uint16_t sources = 0;
  std::uint16_t results = 0;
  RegisterNumber base = 0;  // of its address
  Role role = Role::arithmetic;
  AtomicForm atomic_form = AtomicForm::plain;
  bool is_shared = false;
  bool is_read_only = false;  // no store can change what it loads
  bool skips_l1 = false;
  std::uint8_t merged_bytes = 0;  // as in FoldedInstruction
  std::uint8_t unrolling = 1;
};

struct TimedFunction {
  InstructionId first = 0;
  std::vector<TimedInstruction> instructions;
  std::vector<PipeCycles> cycles_before;  // of all instructions before each one, and before the end
  std::vector<RegisterNumber> registers;
  std::size_t register_count = 0;

  [[nodiscard]] bool contains(InstructionId id) const { return id - first < instructions.size(); }
};

// Works on each function when it is first needed. Several threads may call it.
class TimedCode {
 public:
  // The module must outlive it.
  TimedCode(const LoadedModule& module, const GpuSpec& gpu);

  [[nodiscard]] const GpuSpec& gpu() const { return gpu_; }
  [[nodiscard]] const Calibration& speeds() const { return speeds_; }
  const TimedFunction& function_at(InstructionId id);

 private:
  const LoadedModule& module_;
  const GpuSpec& gpu_;
  Calibration speeds_;
  std::mutex mutex_;
  std::map<InstructionId, TimedFunction> functions_;  // by their first instructions
};

}  // namespace warpscope
