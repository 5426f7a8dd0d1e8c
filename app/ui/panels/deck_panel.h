#pragma once

#include "ui/shell.h"

namespace warpscope {

// The deck's stops, and the one on show to edit. Fills the current ImGui window.
void draw_deck_panel(Context& ui, Shell& shell);

}  // namespace warpscope
