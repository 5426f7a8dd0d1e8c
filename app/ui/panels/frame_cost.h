#pragma once

#include "ui/context.h"

namespace warpscope {

// The last frame split into kernel, transfer and drawing, and its total on the other paths.
void draw_frame_cost(Context& ui);

}  // namespace warpscope
