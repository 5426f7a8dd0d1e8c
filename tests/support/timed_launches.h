// The launches of tests/fixtures/time_model/, on which the time model is fitted and checked.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "calls/call_plan.h"
#include "exec/devices/device.h"

namespace warpscope::testing {

struct TimedLaunch {
  std::string name;
  std::string job;  // launches of the same job compute the same thing, in different ways
  bool is_held_out = false;
  std::string source;  // a built-in file, or one of the folder
  KernelCall call;
  NamedNumbers sizes;
};

struct CompiledKernel {
  std::shared_ptr<const Module> module;
  std::string name;  // mangled
};

std::vector<TimedLaunch> read_timed_launches(const std::string& folder);
// The milliseconds of each launch, by its name. `gpu` is a key of the catalogue.
std::map<std::string, double> read_measured_times(const std::string& folder, std::string_view gpu);

CompiledKernel compile_kernel(const std::string& folder, const TimedLaunch& launch);
CallPlan plan_of(const TimedLaunch& launch, const CompiledKernel& kernel);
// The median time of `runs` launches, in milliseconds.
double time_on(Device& device, const TimedLaunch& launch, const CompiledKernel& kernel, int runs);

}  // namespace warpscope::testing
