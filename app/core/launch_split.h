// Splits a launch on whole blocks, so that a display's watchdog does not end it.
#pragma once

#include <vector>

#include "core/launch_plan.h"

namespace warpscope {

// Rectangles of blocks that tile the grid. Each takes about 100 ms if every pixel runs to the
// iteration limit. A GPU with no watchdog gets one. Throws an InputError if one block alone
// could outlast the watchdog.
std::vector<Region> split_launch(const LaunchPlan& plan, const GpuSpec& gpu);

}  // namespace warpscope
