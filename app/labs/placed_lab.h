// One plan of a lab on a Device: its arrays, its launches and its check.
#pragma once

#include "calls/call_plan.h"
#include "labs/lab_code.h"
#include "labs/lab_sizes.h"

namespace warpscope {

struct WantedArray {
  std::string name;
  std::string key;  // as for LabStore::place()
  std::uint64_t bytes = 0;
};

// Owns what is slow to make, and may keep it from one run to the next.
class LabStore {
 public:
  virtual ~LabStore() = default;

  virtual Device& device() = 0;
  virtual ModuleId load(const std::shared_ptr<const Module>& module) = 0;
  // Is told all of a run's arrays before the first is placed. It may throw OutOfMemory.
  virtual void expect(const std::vector<WantedArray>& /*arrays*/) {}
  // Memory with the array's contents, or with every bit set if it has none. That is NaN as a float,
  // so an element that is never written fails the check. Inputs with equal keys have equal
  // contents. Any other array has no key.
  virtual DeviceAddress place(const PlannedArray& array, const std::string& key) = 0;
  // Throws an Error if the check's own kernel fails.
  virtual void run_check(ModuleId module, const Launch& launch) {
    device().time(module, launch, {.hides_host = false});
  }
};

class PlacedLab {
 public:
  // The first three must outlive it. Throws an InputError for a bad formula or argument.
  PlacedLab(LabStore& store, const LabPlan& plan, const LabCode& code, bool is_simulated);

  [[nodiscard]] const LabSizes& sizes() const { return sizes_; }
  [[nodiscard]] const CallPlan& call() const { return call_; }
  [[nodiscard]] ModuleId module() const { return module_; }
  // Empty if the variant has no kernel.
  [[nodiscard]] const std::vector<Launch>& launches() const { return launches_; }
  // Where an array is. A __constant__ one has no address here.
  [[nodiscard]] DeviceRange range_of(std::string_view array) const;
  // The part of the output that is checked.
  [[nodiscard]] std::uint64_t checked_count() const;
  [[nodiscard]] std::vector<double> read_output(std::uint64_t max_count) const;

  // Throws an InputError if the GPU cannot make a launch.
  void check_limits() const;
  // Writes the contents of the arrays that kernels change, such as a sum that starts at 0.
  void reset() const;
  // An outcome with the check of the output as it is now.
  [[nodiscard]] LabOutcome check() const;

 private:
  [[nodiscard]] std::size_t index_of(std::string_view array) const;
  [[nodiscard]] std::vector<CallParameter> parameters() const;
  void add_next_launch();

  LabStore& store_;
  const LabPlan& plan_;
  const LabCode& code_;
  LabSizes sizes_;
  bool is_simulated_;
  ModuleId module_{};
  CallPlan call_;
  std::vector<DeviceAddress> addresses_;  // for each array of the call
  std::vector<OwnedTexture> textures_;
  std::vector<Launch> launches_;
};

}  // namespace warpscope
