#include "ui/file_chooser.h"

#include <imgui_stdlib.h>

#include "core/output_file.h"
#include "core/parse.h"
#include "ui/widgets.h"

namespace warpscope {

namespace fs = std::filesystem;

void FileChooser::enter(const fs::path& folder) {
  std::error_code ignored;
  folder_ = fs::weakly_canonical(fs::absolute(folder, ignored), ignored);
  typed_.clear();
  entries_.clear();
  for (fs::directory_iterator entry(folder_, ignored); entry != fs::directory_iterator();
       entry.increment(ignored)) {
    const std::string name = path_text(entry->path().filename());
    if (name.starts_with('.')) continue;
    if (entry->is_directory(ignored)) {
      entries_.push_back(name + '/');
    } else if (lower_case(name).ends_with(".json")) {
      entries_.push_back(name);
    }
  }
  std::ranges::sort(entries_, {}, [](const std::string& name) {
    return std::pair(name.ends_with('/'), lower_case(name));
  });
  entries_.insert(entries_.begin(), "../");
}

std::optional<fs::path> FileChooser::draw_entries(Context& ui) {
  std::optional<fs::path> picked;
  if (ImGui::BeginChild("Entries", {0, -ImGui::GetFrameHeightWithSpacing()})) {
    for (const std::string& name : entries_) {
      if (ImGui::Selectable(name.c_str())) picked = folder_ / path_from_utf8(name);
    }
  }
  ImGui::EndChild();
  ImGui::SetNextItemWidth(-ui.points(140));
  const bool was_entered = ImGui::InputTextWithHint("##Path", "or type a path", &typed_,
                                                    ImGuiInputTextFlags_EnterReturnsTrue);
  ui.mark("Path to open");
  ImGui::SameLine();
  if ((widgets::button(ui, "Open") || was_entered) && !typed_.empty())
    picked = folder_ / path_from_utf8(trimmed(typed_));
  return picked;
}

std::optional<fs::path> FileChooser::draw(Context& ui) {
  constexpr const char* name = "Open a file";
  if (std::exchange(wants_to_open_, false)) {
    enter(folder_.empty() ? "." : folder_);
    ImGui::OpenPopup(name);
  }
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize(
      {std::min(ui.points(620), window.x), std::min(ui.points(440), window.y)});
  if (!ImGui::BeginPopupModal(name, nullptr,
                              ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove))
    return std::nullopt;
  widgets::heading(ui, "Open a recording");
  widgets::clipped_text(ui, path_text(folder_), {ui.colours().muted},
                        ImGui::GetContentRegionAvail().x);
  std::optional<fs::path> picked = draw_entries(ui);
  std::error_code ignored;
  if (picked && fs::is_directory(*picked, ignored)) enter(*std::exchange(picked, std::nullopt));
  ImGui::SameLine();
  if (widgets::button(ui, "Cancel") || picked || ImGui::IsKeyPressed(ImGuiKey_Escape))
    ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return picked;
}

}  // namespace warpscope
