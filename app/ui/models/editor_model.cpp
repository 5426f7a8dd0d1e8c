#include "ui/models/editor_model.h"

#include "julia/kernel_source.h"
#include "labs/lab_source.h"
#include "platform/paths.h"
#include "platform/source_file.h"

namespace warpscope {

namespace fs = std::filesystem;

EditorModel::EditorModel(Document& document, Devices& devices, PictureModel& picture,
                         Notices& notices, const StartupState& start)
    : document_(document),
      devices_(devices),
      picture_(picture),
      notices_(notices),
      settings_file_(start.file),
      draft_(start.settings.draft),
      last_lab_run_(is_of_a_lab() ? document.scene.lab.code.text() : "") {}

void EditorModel::edit(std::string text) {
  draft_.text = std::move(text);
  draft_.is_unsaved = true;
}

bool EditorModel::replace(const std::string& text) {
  if (text == draft_.text) return true;
  try {
    const fs::path kept = draft_.is_unsaved ? settings_file_.set_aside(draft_.text) : fs::path();
    if (!kept.empty()) notices_.post(tr("Your edits are kept in {}", path_text(kept)));
  } catch (const Error& error) {
    notices_.warn(tr("save your kernel first: {}", message_of(error)));
    return false;
  }
  draft_.text = text;
  draft_.is_unsaved = false;
  file_.clear();
  return true;
}

void EditorModel::start_from(const KernelInfo& rung) {
  if (replace(editable_source(rung))) stop_watching();
}

void EditorModel::start_from_lab(bool discard_edits) {
  const LabSettings& lab = document_.scene.lab;
  const bool has_come_with_scene = lab.code && lab.code.text() != last_lab_run_;
  if (!discard_edits && !has_come_with_scene && UserKernel(draft_.text).lab == lab_of(lab).id)
    return;
  if (replace(lab.code && !discard_edits ? lab.code.text() : editable_source(lab_of(lab))))
    stop_watching();
}

void EditorModel::run() {
  notices_.attempt<InputError>([&] {
    if (draft_.text.empty())
      throw InputError("there is no source code to run; start from a built-in kernel");
    const KernelCode code = KernelCode::of(draft_.text, true);
    document_.use_kernel(code);
    code->lab.empty() ? picture_.run_again() : devices_.run_labs_again();
    draft_.last_run = document_.scene.launch.code.text();
    last_lab_run_ = document_.scene.lab.code.text();
  });
}

void EditorModel::open(const fs::path& path) {
  notices_.attempt<InputError>([&] {
    if (!replace(read_kernel_file(path).text())) return;
    stop_watching();
    file_ = path;
  });
}

void EditorModel::save(const fs::path& path) {
  if (!notices_.report_saving(path, [&] { write_source_text(path, draft_.text); })) return;
  draft_.is_unsaved = false;
  file_ = path;
}

void EditorModel::watch(const fs::path& path) {
  watched_ = path;
  watched_stamp_.reset();
  read_watched();
}

// Other editors save by renaming or by emptying the file, so it may be missing or empty briefly.
void EditorModel::read_watched() {
  std::error_code is_missing;
  const std::optional<std::int64_t> stamp = modification_stamp(watched_);
  const bool is_first = !watched_stamp_;
  if (!is_first && (!stamp || stamp == watched_stamp_ || fs::is_empty(watched_, is_missing)))
    return;
  watched_stamp_ = stamp;
  try {
    if (replace(read_kernel_file(watched_).text())) run();
  } catch (const InputError& error) {
    notices_.warn(message_of(error));
    if (is_first) stop_watching();
  }
}

void EditorModel::update() {
  if (!watched_.empty()) read_watched();
  const KernelCode& code = document_.scene.launch.code;
  if (!code || code->text == draft_.last_run) return;
  draft_.last_run = code->text;
  stop_watching();
  replace(code->text);
}

}  // namespace warpscope
