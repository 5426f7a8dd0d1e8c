// What the menus and the keys do. One table serves both, and the list of keys.
#pragma once

#include "ui/shell.h"

namespace warpscope {

struct Command {
  const char* menu;
  const char* name;
  ImGuiKeyChord keys;
  void (*run)(Context&, Shell&);
  ImGuiKeyChord other_keys = 0;
};

const std::vector<Command>& commands();

// Such as "Ctrl+Z"; empty for none.
std::string name_of_keys(ImGuiKeyChord keys);

void run_pressed_commands(Context& ui, Shell& shell);

// The deck's pane has buttons for these too.
void ask_to_save_deck(Context& ui, Shell& shell);
void open_shipped_deck(Context& ui, Shell& shell);

}  // namespace warpscope
