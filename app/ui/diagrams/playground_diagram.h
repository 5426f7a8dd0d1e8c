#pragma once

#include <vector>

#include "core/playground.h"
#include "ui/canvas.h"

namespace warpscope {

enum class ThreadLabel { thread_index, position, offset, lane };
constexpr std::array<std::string_view, 4> names_of(ThreadLabel) {
  return {"threadIdx", "position", "offset", "lane"};
}

// Every thread, labelled, and the arithmetic of the selected one. Returns each thread's cell.
std::vector<Box> draw_playground(Canvas& canvas, Box box, const Playground& playground,
                                 ThreadLabel label, int selected);

}  // namespace warpscope
