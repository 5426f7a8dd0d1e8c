// What is drawn over the whole window: notices, progress, the spotlight, the blank screen.
#pragma once

#include "ui/shell.h"

namespace warpscope {

void draw_overlays(Context& ui, Shell& shell);

}  // namespace warpscope
