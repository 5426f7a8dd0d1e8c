#pragma once

#include "core/scene.h"

namespace warpscope {

// Runs until the user closes the window. Throws NoDisplay if there is nowhere to open it.
void run_window(const Scene& scene, std::optional<Int2> size);

}  // namespace warpscope
