#pragma once

#include "ui/context.h"
#include "ui/diagrams/playground_diagram.h"

namespace warpscope {

// The scene's playground, with its sliders. It continues the current line.
class PlaygroundPanel {
 public:
  void draw(Context& ui);

 private:
  ThreadLabel label_ = ThreadLabel::thread_index;
  int selected_ = 13;
};

}  // namespace warpscope
