// The headline figures of a launch, all of them counted.
#pragma once

#include <string>
#include <vector>

#include "core/frame_statistics.h"

namespace warpscope {

struct Figure {
  std::string_view name;
  std::string value;
  std::string explanation;
};

// Lane efficiency comes first. `statistics` is null while they are being counted.
std::vector<Figure> launch_figures(const LaunchPlan& plan, const FrameStatistics* statistics);

// For a pixel of which thread_of_pixel finds none.
std::string why_no_thread(const LaunchPlan& plan);

}  // namespace warpscope
