#pragma once

#include "ui/context.h"

namespace warpscope {

// The rolling plot, with a mark where a setting changed and a line at the pinned time.
void draw_timing_plot(const Context& ui, const TimingLog& log, std::optional<double> pinned_ms);

// Recorded and modelled times have no samples to roll: a bar stands for each setting visited.
void draw_estimates(Context& ui, const EstimateLog& log, std::optional<double> pinned_ms);

}  // namespace warpscope
