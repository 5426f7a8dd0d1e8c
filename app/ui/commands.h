// What the menus and the keys do. One table serves both, and the list of keys.
#pragma once

#include <functional>
#include <vector>

#include "ui/file_chooser.h"
#include "ui/layout.h"
#include "ui/screenshots.h"

namespace warpscope {

// The parts of the window's state that are no part of the scene.
struct Shell {
  Layout layout;
  Screenshots screenshots;
  FileChooser file_chooser;
  float zoom = 1;
  bool wants_to_quit = false;
  ImGuiKeyChord last_modifiers = 0;
};

struct Command {
  const char* menu;
  const char* name;
  ImGuiKeyChord keys;
  std::function<void(Context&, Shell&)> run;
};

const std::vector<Command>& commands();
void run_pressed_commands(Context& ui, Shell& shell);
// The name, the menus and the views' tabs, in one row.
void draw_top_bar(Context& ui, Shell& shell);

}  // namespace warpscope
