// A seeded set of Julia scenes, as a user would reach them by dragging c and zooming.
#pragma once

#include <string_view>
#include <vector>

#include "julia/picture.h"

namespace warpscope::testing {

struct DrawnScene {
  Picture picture;
  std::string_view place;  // of c: inside, near or far from the Mandelbrot set
  bool is_held_out;        // a kernel is tuned only on the other scenes
};

// Each half has one scene for every place of c, range of zooms and size of image.
std::vector<DrawnScene> drawn_scenes();

}  // namespace warpscope::testing
