// Keeps a lab's modules, inputs and pinned memory between runs, because they are slow to make.
#pragma once

#include <functional>
#include <list>
#include <map>

#include "labs/placed_lab.h"

namespace warpscope {

class GpuLabStore final : public LabStore {
 public:
  // `keep_alive` is called often during slow work.
  GpuLabStore(Device& device, std::function<void()> keep_alive)
      : device_(device), keep_alive_(std::move(keep_alive)) {}

  Device& device() override { return device_; }
  ModuleId load(const std::shared_ptr<const Module>& module) override;
  void expect(const std::vector<WantedArray>& arrays) override;
  DeviceAddress place(const PlannedArray& array, const std::string& key) override;

  // For a run that has done with its arrays. It frees them if so much more would not fit beside
  // them.
  void give_way_to(std::uint64_t bytes);
  // Throws OutOfMemory. It still holds the last run's values.
  std::span<std::byte> pinned(const std::string& name, std::uint64_t bytes);
  // Numbers that last as long as the module stays loaded. They are empty at first.
  std::vector<double>& kept_with(const std::shared_ptr<const Module>& module);

  void free_outputs() { outputs_.clear(); }
  void free_arrays();

 private:
  struct KeptModule {
    std::shared_ptr<const Module> module;
    OwnedModule loaded;
    std::vector<double> numbers;
  };

  [[nodiscard]] bool has_room_for(std::uint64_t bytes) const;

  Device& device_;
  std::function<void()> keep_alive_;
  std::list<KeptModule> modules_;                                      // the newest first
  std::map<std::string, std::pair<std::string, OwnedMemory>> inputs_;  // by name, with their keys
  std::map<std::string, std::pair<std::uint64_t, OwnedMemory>> pinned_;
  std::vector<OwnedMemory> outputs_;
};

}  // namespace warpscope
