#pragma once

#include "ui/context.h"

namespace warpscope {

// Every frame.
void draw_key_list(Context& ui, bool& is_open);

}  // namespace warpscope
