// Keeps the keys that edit an input method's unfinished word away from the text.
#pragma once

#include <imgui_internal.h>

namespace warpscope {

// On X11, GLFW reports a key even if the input method has taken it, and does not say so. A letter
// key that brings no character is the only sign that a word is being composed.
class Composition {
 public:
  // Call it once for each event, in order. `is_typing` says whether a text has the keyboard.
  bool takes(const ImGuiInputEvent& event, bool is_typing);

 private:
  int letters_ = 0;
  ImGuiKeyChord modifiers_ = 0;
};

}  // namespace warpscope
