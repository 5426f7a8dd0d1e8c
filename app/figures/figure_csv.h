// The numbers behind the figures that are charts.
#pragma once

#include "figures/slide.h"

namespace warpscope {

bool has_csv(Figure figure);

// A caption becomes the last column.
std::string figure_csv(const Slide& slide);

}  // namespace warpscope
