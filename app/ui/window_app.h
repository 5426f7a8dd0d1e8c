#pragma once

#include "ui/start.h"

namespace warpscope {

// Runs until the user closes the window. Throws NoDisplay if there is nowhere to open it.
void run_window(const Start& start);

}  // namespace warpscope
