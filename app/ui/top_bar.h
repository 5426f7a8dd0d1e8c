#pragma once

#include "ui/shell.h"

namespace warpscope {

// The name, the menus and the views' tabs, in one row.
void draw_top_bar(Context& ui, Shell& shell);

}  // namespace warpscope
