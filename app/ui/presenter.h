// Presenter mode: a caption, one view, its time and its few controls.
#pragma once

#include "ui/shell.h"

namespace warpscope {

// Fills the current ImGui window.
void draw_presenter(Context& ui, Shell& shell);

}  // namespace warpscope
