// Runs a copy of a user's kernel that checks its addresses, so that a bad one never reaches a GPU.
#pragma once

#include "exec/devices/owned.h"
#include "ptx/ptx_guard.h"

namespace warpscope {

class GuardedModule {
 public:
  // Throws CannotGuard if a valid access might fail the test, or the driver refuses the copy.
  GuardedModule(Device& device, const Module& module, const std::string& kernel);

  [[nodiscard]] ModuleId id() const { return module_.get(); }
  // The kernel may use `buffers` and its own variables. Throws an InputError for a bad access, or
  // an Error if the kernel did not end after one. Throws CannotGuard if this launch cannot be
  // checked.
  void run(const Launch& launch, std::vector<GuardedBuffer> buffers,
           const StopCheck& should_stop) const;

 private:
  Device* device_;
  OwnedModule module_;
};

}  // namespace warpscope
