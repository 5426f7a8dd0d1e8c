// One SM, with each of its four resources filling up block by block.
#pragma once

#include "core/occupancy.h"
#include "figures/canvas.h"

namespace warpscope {

// `filled` runs from 0 to 1 as the blocks arrive.
void draw_sm(Canvas& canvas, Box box, const Occupancy& occupancy, double filled);

}  // namespace warpscope
