// The launches of tests/fixtures/time_model/, on which the time model is fitted and checked.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "calls/call_plan.h"
#include "exec/devices/device.h"

namespace warpscope::testing {

struct CheckedLaunch {
  std::string name;
  std::string job;  // launches of the same job compute the same thing, in different ways
  bool is_held_out = false;
  std::string source;  // a built-in file, or one of the folder
  KernelCall call;
  NamedNumbers sizes;
};

struct LaunchCode {
  std::shared_ptr<const Module> module;
  std::string name;  // mangled
};

std::vector<CheckedLaunch> read_checked_launches(const std::string& folder);
// The milliseconds of each launch, by its name. `gpu` is a key of the catalogue.
std::map<std::string, double> read_measured_times(const std::string& folder, std::string_view gpu);

LaunchCode compile_kernel(const std::string& folder, const CheckedLaunch& launch);
CallPlan plan_of(const CheckedLaunch& launch, const LaunchCode& kernel);
// Of `runs` launches. A simulator's time has its bottleneck.
Timing time_on(Device& device, const CheckedLaunch& launch, const LaunchCode& kernel, int runs);

}  // namespace warpscope::testing
