// CUDA source with syntax colours.
#pragma once

#include <string_view>

#include "ui/canvas.h"

namespace warpscope {

// One line, in the monospace font. `at.y` is its middle.
void draw_code(Canvas& canvas, Spot at, std::string_view line, double size);
double code_width(const Canvas& canvas, std::size_t characters, double size);

}  // namespace warpscope
