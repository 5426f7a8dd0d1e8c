// Records which bytes of global and constant memory simulated code reads and writes.
#pragma once

#include <memory>
#include <utility>

#include "analysis/accesses/access_pattern.h"
#include "analysis/byte_set.h"

namespace warpscope {

// Follows code that has no end to wait for, such as a simulated host thread.
class FootprintRecorder : public BlockObserver {
 public:
  void on_access(const MemoryAccess& access) override;
  // Returns what was used since the last call.
  Footprint take() { return std::exchange(footprint_, {}); }

 private:
  AccessPatterns patterns_;
  Footprint footprint_;
};

// Adds a launch's accesses to a Footprint, which is complete when the launch returns.
class FootprintObserver final : public Observer {
 public:
  explicit FootprintObserver(Footprint& footprint) : footprint_(footprint) {}

  [[nodiscard]] ObservedEvents events() const override { return {.accesses = true}; }
  std::unique_ptr<BlockObserver> observe_blocks() override;

 private:
  Footprint& footprint_;
};

}  // namespace warpscope
