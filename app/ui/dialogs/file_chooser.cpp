#include "ui/dialogs/file_chooser.h"

#include <imgui_stdlib.h>

#include "base/parse.h"
#include "platform/folders.h"
#include "platform/paths.h"
#include "ui/dialogs/dialogs.h"
#include "ui/widgets/widgets.h"

namespace warpscope {

namespace fs = std::filesystem;

void FileChooser::open(FileRequest request) {
  was_asked_twice_ = system_dialog_.has_value();
  if (was_asked_twice_) return;
  request_ = std::move(request);
  (uses_system_dialog_ ? wants_system_dialog_ : is_open_) = true;
  const fs::path& suggestion = request_.suggestion;
  enter(suggestion.has_parent_path() ? suggestion.parent_path() : folder_ / ".");
}

void FileChooser::enter(const fs::path& folder) {
  std::error_code ignored;
  folder_ = real_path(folder);
  typed_ = path_text(request_.suggestion.filename());
  to_replace_.clear();
  wants_focus_ = true;
  entries_.clear();
  for (fs::directory_iterator entry(folder_, ignored); entry != fs::directory_iterator();
       entry.increment(ignored)) {
    const std::string name = path_text(entry->path().filename());
    if (name.starts_with('.')) continue;
    if (entry->is_directory(ignored)) {
      entries_.push_back(name + '/');
    } else if (std::ranges::count(request_.extensions, extension_of(entry->path())) > 0) {
      entries_.push_back(name);
    }
  }
  std::ranges::sort(entries_, {}, [](const std::string& name) {
    return std::pair(name.ends_with('/'), lower_case(name));
  });
  entries_.insert(entries_.begin(), "../");
}

void FileChooser::choose(fs::path path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) return enter(path);
  if (!request_.suggestion.empty()) {
    if (!request_.extensions.empty() && extension_of(path) != request_.extensions.front())
      path += request_.extensions.front();
    if (fs::exists(path, ignored) && std::exchange(to_replace_, path) != path) {
      if (path.parent_path() == folder_) typed_ = path_text(path.filename());
      wants_focus_ = true;
      return;
    }
  }
  is_open_ = false;
  request_.on_chosen(path);
}

void FileChooser::draw_entries(Context& ui) {
  std::optional<fs::path> picked;
  if (ImGui::BeginChild("Entries", {0, -ImGui::GetFrameHeightWithSpacing()})) {
    for (const std::string& name : entries_) {
      if (widgets::list_row(ui, name, verbatim(name), false))
        picked = folder_ / path_from_utf8(name);
    }
  }
  ImGui::EndChild();
  // Only the button replaces a file, so that a double click cannot.
  if (picked) to_replace_.clear();
  if (picked) choose(*picked);
}

void FileChooser::draw_name(Context& ui) {
  const bool is_saving = !request_.suggestion.empty();
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-ui.points(160));
  const bool was_entered =
      ImGui::InputTextWithHint("##Path", widgets::shown(tr("or type a path")).c_str(), &typed_,
                               ImGuiInputTextFlags_EnterReturnsTrue);
  ui.mark("Path");
  if (ImGui::IsItemEdited() && !was_entered) to_replace_.clear();
  ImGui::SameLine();
  const MessageId action = !is_saving            ? tr("Open")
                           : to_replace_.empty() ? tr("Save")
                                                 : tr("Replace");
  const std::string_view name = trimmed(typed_);
  if ((widgets::button(ui, action) || was_entered) && !name.empty()) {
    const fs::path home = home_folder();
    choose(!home.empty() && name.starts_with("~/") ? home / path_from_utf8(name.substr(2))
                                                   : folder_ / path_from_utf8(name));
  }
}

void FileChooser::follow_system_dialog(Context& ui) {
  if (std::exchange(was_asked_twice_, false)) ui.notices.post(tr("A file dialog is already open"));
  if (std::exchange(wants_system_dialog_, false)) {
    // A new folder is named like a new file. Picking an existing one could overwrite what is in it.
    system_dialog_.emplace(
        request_.suggestion.empty() ? FileDialog::Purpose::open : FileDialog::Purpose::save,
        widgets::shown(request_.title), request_.extensions,
        folder_ / request_.suggestion.filename());
  }
  const auto answer = system_dialog_ ? system_dialog_->poll() : std::nullopt;
  if (!answer) return;
  system_dialog_.reset();
  is_open_ = answer->has_failed || !answer->path.empty();
  if (answer->path.empty()) return;
  enter(answer->path.parent_path());
  // The system has asked before replacing this name. If adding the extension gives the name of
  // another file, our dialog stays open to ask about that one.
  to_replace_ = answer->path;
  choose(answer->path);
}

void FileChooser::draw(Context& ui) {
  draw_guarded(ui, [&] { follow_system_dialog(ui); });
  draw_dialog(ui, "Choose a file", {640, 460}, is_open_, [&] {
    widgets::heading(ui, request_.title);
    const bool warns = !to_replace_.empty();
    widgets::clipped_text(ui,
                          warns ? tr("{} exists. Replace it?", path_text(to_replace_.filename()))
                                : verbatim(path_text(folder_)),
                          {warns ? ui.colours().warning : ui.colours().muted});
    draw_entries(ui);
    draw_name(ui);
    ImGui::SameLine();
    if (widgets::button(ui, tr("Cancel"))) is_open_ = false;
  });
}

}  // namespace warpscope
