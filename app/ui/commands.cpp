#include "ui/commands.h"

#include <imgui_internal.h>

#include "ui/views.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

template <class Enum>
void cycle(Enum& value) {
  value = static_cast<Enum>((static_cast<std::size_t>(value) + 1) % names_of(value).size());
}

void zoom_by(Shell& shell, float step) { shell.zoom = std::clamp(shell.zoom + step, 0.7F, 3.0F); }

void move_selection(Context& ui) {
  const int stride = ImGui::GetIO().KeyShift ? 16 : 1;
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1 : 0; };
  const Int2 move{pressed(ImGuiKey_RightArrow) - pressed(ImGuiKey_LeftArrow),
                  pressed(ImGuiKey_DownArrow) - pressed(ImGuiKey_UpArrow)};
  if (move == Int2{}) return;
  const Int2 from = ui.selected_pixel();
  ui.scene().look.pixel = {from.x + stride * move.x, from.y + stride * move.y};
  ui.scene().look.pixel = ui.selected_pixel();
}

void draw_menu(Context& ui, Shell& shell, const char* menu) {
  ImGui::PushStyleColor(ImGuiCol_Button, 0U);
  if (widgets::button(ui, menu)) ImGui::OpenPopup(menu);
  ImGui::PopStyleColor();
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
  if (!ImGui::BeginPopup(menu)) return;
  for (const Command& command : commands()) {
    if (std::string_view(command.menu) != menu) continue;
    const char* keys = command.keys == 0 ? nullptr : ImGui::GetKeyChordName(command.keys);
    if (ImGui::MenuItem(command.name, keys)) command.run(ui, shell);
    ui.mark(fmt::format("{}/{}", menu, command.name));
  }
  ImGui::EndPopup();
}

}  // namespace

const std::vector<Command>& commands() {
  const auto fill = [](Pane pane) {
    return [pane](Context&, Shell& shell) { shell.layout.toggle_filling(pane); };
  };
  static const std::vector<Command> table{
      {"File", "Open a recording", ImGuiMod_Ctrl | ImGuiKey_O,
       [](Context&, Shell& shell) { shell.file_chooser.open(); }},
      {"File", "Save a screenshot", ImGuiKey_F12,
       [](Context&, Shell& shell) { shell.screenshots.request(); }},
      {"File", "Quit", ImGuiMod_Ctrl | ImGuiKey_Q,
       [](Context&, Shell& shell) { shell.wants_to_quit = true; }},
      {"View", "Next overlay", ImGuiKey_O,
       [](Context& ui, Shell&) { cycle(ui.scene().look.overlay); }},
      {"View", "Magnifier", ImGuiKey_M,
       [](Context& ui, Shell&) { ui.scene().look.magnifier = !ui.scene().look.magnifier; }},
      {"View", "Next palette", ImGuiKey_P,
       [](Context& ui, Shell&) { cycle(ui.scene().look.palette); }},
      {"View", "Light or dark", ImGuiKey_T,
       [](Context& ui, Shell&) { cycle(ui.scene().look.theme); }},
      {"View", "Larger text", ImGuiMod_Ctrl | ImGuiKey_Equal,
       [](Context&, Shell& shell) { zoom_by(shell, 0.1F); }},
      {"View", "Smaller text", ImGuiMod_Ctrl | ImGuiKey_Minus,
       [](Context&, Shell& shell) { zoom_by(shell, -0.1F); }},
      {"View", "Fill the window with the pane under the mouse, or go back", ImGuiKey_F,
       [](Context&, Shell& shell) { shell.layout.toggle_filling(shell.layout.hovered()); }},
      {"View", "Only the controls", 0, fill(Pane::controls)},
      {"View", "Only the inspector", 0, fill(Pane::inspector)},
      {"View", "Only the timings", 0, fill(Pane::timings)},
      {"View", "Reset the panes", 0, [](Context&, Shell& shell) { shell.layout = {}; }},
  };
  return table;
}

void run_pressed_commands(Context& ui, Shell& shell) {
  // In a slow frame, a key can go down and its Ctrl come up.
  const ImGuiKeyChord modifiers =
      ImGui::GetIO().KeyMods | std::exchange(shell.last_modifiers, ImGui::GetIO().KeyMods);
  const auto is_pressed = [&](ImGuiKeyChord keys) {
    return (keys & ImGuiMod_Mask_) == modifiers &&
           ImGui::IsKeyPressed(static_cast<ImGuiKey>(keys & ~ImGuiMod_Mask_), false);
  };
  if (ImGui::GetIO().WantTextInput) return;
  for (const Command& command : commands()) {
    if (command.keys != 0 && is_pressed(command.keys)) command.run(ui, shell);
  }
  for (int index = 0; index < std::min<int>(static_cast<int>(views().size()), 9); ++index) {
    if (is_pressed(ImGuiKey_1 + index)) ui.scene().look.view = views()[index].view;
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && shell.layout.filling()) {
    shell.layout.toggle_filling(*shell.layout.filling());
  }
  move_selection(ui);
}

void draw_top_bar(Context& ui, Shell& shell) {
  const float start = ImGui::GetCursorPosX();
  ImGui::SetCursorPosX(start + ImGui::GetStyle().WindowPadding.x);
  ImGui::AlignTextToFramePadding();
  widgets::text(ui, "Warpscope", {ui.colours().accent, text_size::body, Font::bold});
  for (const char* menu : {"File", "View"}) {
    ImGui::SameLine();
    draw_menu(ui, shell, menu);
  }
  std::vector<widgets::Choice> tabs;
  for (const ViewEntry& entry : views()) {
    tabs.push_back({entry.title, fmt::format("{} Key {}.", entry.explanation, tabs.size() + 1)});
  }
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + ui.points(306)));
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, ui.points(11));
  const widgets::FontScope font(ui, Font::bold);
  widgets::segments(ui, "Tab", ui.scene().look.view, tabs);
  ImGui::PopStyleVar();
  if (shell.layout.filling()) {
    ImGui::SameLine();
    if (widgets::button(ui, "All panes")) shell.layout.toggle_filling(*shell.layout.filling());
  }
}

}  // namespace warpscope
