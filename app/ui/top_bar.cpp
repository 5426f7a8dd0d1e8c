#include "ui/top_bar.h"

#include "ui/commands.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

void choose_monitor(Shell& shell) {
  if (shell.monitors.size() < 2) return;
  ImGui::Separator();
  for (const std::string& name : shell.monitors) {
    std::string& chosen = shell.preferences.monitor;
    if (ImGui::MenuItem(("Present on " + name).c_str(), nullptr, chosen == name)) chosen = name;
  }
}

void draw_menu(Context& ui, Shell& shell, std::string_view menu) {
  const std::string name(menu);
  ImGui::PushStyleColor(ImGuiCol_Button, 0U);
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 0);
  if (widgets::button(ui, name.c_str())) ImGui::OpenPopup(name.c_str());
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
  if (!ImGui::BeginPopup(name.c_str())) return;
  for (const Command& command : commands()) {
    if (command.menu != menu) continue;
    if (ImGui::MenuItem(command.name, name_of_keys(command.keys).c_str())) command.run(ui, shell);
    ui.mark(fmt::format("{}/{}", menu, command.name));
  }
  if (menu == "Lecture") choose_monitor(shell);
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace

void draw_top_bar(Context& ui, Shell& shell) {
  const float start = ImGui::GetCursorPosX();
  ImGui::SetCursorPosX(start + ImGui::GetStyle().WindowPadding.x);
  ImGui::AlignTextToFramePadding();
  widgets::text(ui, "Warpscope", {ui.colours().accent, text_size::body, Font::bold});
  for (const std::string_view menu : {"File", "Edit", "View", "Lecture"}) {
    ImGui::SameLine(0, ui.points(menu == "File" ? 8 : 0));
    draw_menu(ui, shell, menu);
  }
  std::vector<widgets::Choice> tabs;
  for (const ViewEntry& entry : views()) {
    tabs.push_back(
        {entry.title, fmt::format("{} Key {}.", entry.explanation, "1234567890E"[tabs.size()])});
  }
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + ui.points(306)));
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, ui.points(9));
  const widgets::FontScope font(ui, Font::bold);
  widgets::segments(ui, "Tab", ui.scene().look.view, tabs);
  ImGui::PopStyleVar();
  const char* const last = shell.layout.filling() ? "All panes" : "Present";
  widgets::same_line_at_right(widgets::button_width(last));
  if (!widgets::button(ui, last))
    return widgets::explain(shell.layout.filling() ? "Or press Esc."
                                                   : "Full screen, in large type. Key F5.");
  if (shell.layout.filling()) {
    shell.layout.toggle_filling(*shell.layout.filling());
  } else {
    shell.preferences.is_presenting = true;
  }
}

}  // namespace warpscope
