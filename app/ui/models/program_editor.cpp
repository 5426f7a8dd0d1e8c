#include "ui/models/program_editor.h"

#include "platform/output_file.h"
#include "platform/paths.h"
#include "platform/source_file.h"

namespace warpscope {

ProgramEditor::ProgramEditor(Document& document, Notices& notices, const StartupState& start)
    : document_(document),
      notices_(notices),
      settings_file_(start.file),
      draft_(start.settings.program_draft) {
  update();
  if (!start.program_file.empty() && !is_edited())
    draft_.path = path_text(absolute_path(start.program_file));
}

void ProgramEditor::edit(std::string text) {
  draft_.text = std::move(text);
  draft_.is_unsaved = true;
}

bool ProgramEditor::replace(const std::string& text) {
  if (text == draft_.text) return true;
  try {
    const std::filesystem::path kept =
        draft_.is_unsaved ? settings_file_.set_aside(draft_.text) : "";
    if (!kept.empty()) notices_.post(tr("Your edits are kept in {}", path_text(kept)));
  } catch (const Error& error) {
    notices_.warn(tr("save your code first: {}", message_of(error)));
    return false;
  }
  draft_.text = text;
  draft_.is_unsaved = false;
  draft_.path.clear();
  return true;
}

void ProgramEditor::run() {
  notices_.attempt<InputError>([&] {
    if (draft_.text.empty())
      throw InputError("there is no code to run; type some, or start from a template");
    ProgramSettings& program = document_.scene.program;
    const ProgramCode code = draft_.path.empty()
                                 ? program.launch.code.with_text(draft_.text)
                                 : program_beside(path_from_utf8(draft_.path), draft_.text);
    if (!code.has_main() || program.launch.skips_main) program.launch.number = 1;
    document_.use_program(code);
    draft_.last_run = draft_.text = code.text();
    ++attempt_;
  });
}

void ProgramEditor::run_earlier_text(const ProgramCode& code) {
  document_.use_program(code);
  draft_.last_run = code.text();
}

void ProgramEditor::start_from(const ProgramCode& code) {
  if (!replace(code.text())) return;
  draft_.last_run = code.text();
  Scene& scene = document_.scene;
  // What is pinned stays, so that two files can be compared.
  scene.program = {.launch = {code}, .versus = scene.program.versus};
  scene.display.view = View::code_source;
  if (code.is_trusted) document_.use_program(code);
}

void ProgramEditor::open(const std::filesystem::path& path) {
  notices_.attempt<InputError>([&] {
    const ProgramCode code = read_program(path);
    start_from(code);
    if (draft_.text == code.text()) draft_.path = path_text(absolute_path(path));
  });
}

void ProgramEditor::save(const std::filesystem::path& path) {
  if (!notices_.report_saving(path, [&] { write_source_text(path, draft_.text); })) return;
  draft_.is_unsaved = false;
  // Headers that came inside a deck do not lie beside the new file.
  if (document_.scene.program.launch.code.files().size() == 1 || !draft_.path.empty())
    draft_.path = path_text(absolute_path(path));
}

void ProgramEditor::update() {
  const ProgramCode& code = document_.scene.program.launch.code;
  if (!code || code.text() == draft_.last_run) return;
  draft_.last_run = code.text();
  replace(code.text());
}

}  // namespace warpscope
