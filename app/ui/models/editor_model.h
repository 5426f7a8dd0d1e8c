// The text in the editor, and how it becomes the scene's kernel.
#pragma once

#include "ui/models/picture_model.h"

namespace warpscope {

class EditorModel {
 public:
  EditorModel(Document& document, Devices& devices, PictureModel& picture, Notices& notices,
              const StartupState& start);

  [[nodiscard]] const Draft& draft() const { return draft_; }
  void edit(std::string text);

  void start_from(const KernelInfo& rung);
  // Loads the source of the scene's lab. Edits to that lab stay, unless `discard_edits` is set.
  void start_from_lab(bool discard_edits = false);
  [[nodiscard]] bool is_of_a_lab() const {
    return draft_.text.find(lab_comment) != std::string::npos;
  }
  // Makes the text the scene's kernel, and marks it as trusted.
  void run();
  // Shows the file without running it.
  void open(const std::filesystem::path& path);
  void save(const std::filesystem::path& path);
  // The file that the text was opened from or saved to. Empty if there is none.
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

  // Runs the file now, and whenever it is saved.
  void watch(const std::filesystem::path& path);
  void stop_watching() { watched_.clear(); }
  [[nodiscard]] const std::filesystem::path& watched() const { return watched_; }

  // Loads a watched file that has changed, or source that came with a scene. Call it every frame.
  void update();

 private:
  // Unsaved edits are first copied to the settings folder. Returns false if that failed.
  bool replace(const std::string& text);
  void read_watched();

  Document& document_;
  Devices& devices_;
  PictureModel& picture_;
  Notices& notices_;
  SettingsFile settings_file_;
  Draft draft_;
  std::string last_lab_run_;
  std::filesystem::path file_;
  std::filesystem::path watched_;
  std::optional<std::int64_t> watched_stamp_;
};

}  // namespace warpscope
