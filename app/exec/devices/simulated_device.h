// The simulator as a Device.
#pragma once

#include <functional>

#include "analysis/finding.h"
#include "analysis/host_code.h"
#include "exec/devices/device.h"
#include "exec/devices/launch_snapshot.h"
#include "sim/simulator.h"

namespace warpscope {

struct SimulatedDeviceOptions {
  bool has_checks = true;  // without them, it still counts and still stops at a bad address
  bool is_repeatable = false;
  StopCheck should_stop;
  // Called a few times a second during a launch, with the number of finished blocks.
  std::function<void(const Launch&, std::uint64_t)> on_progress;
  std::function<void(Finding)> on_finding;
  std::optional<std::uint64_t> max_warp_instructions;  // for each launch
  // Takes what a kernel prints during time().
  std::function<void(const std::string&)> on_printed;
  // It is told of each launch before the device's own observers are.
  Observer* observer = nullptr;
  // If this is set, it is called before each launch, and may take a snapshot. A kernel whose
  // result can depend on the order of blocks then runs repeatably, as it will when it is traced.
  std::function<void(const std::function<LaunchSnapshot()>& take_snapshot)> before_launch;
  std::uint64_t max_blocks = UINT64_MAX;  // only the first blocks of each launch run
  // If this is set, a launch runs only for its modelled time: just the blocks that the model
  // samples, and no more of them once they have run this many warp instructions.
  std::optional<std::uint64_t> sample_budget;
};

// The simulator with its counters, checks and time model. Both references must outlive the device.
std::unique_ptr<Device> make_simulated_device(Simulator& simulator, HostCode& host,
                                              SimulatedDeviceOptions options);

}  // namespace warpscope
