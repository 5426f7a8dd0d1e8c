#include "document/scene_text.h"

#include "base/strict_toml.h"
#include "course/exercises/exercise.h"
#include "platform/output_file.h"
#include "platform/paths.h"
#include "scene/presets.h"
#include "scene/scene_fields.h"

namespace warpscope {
namespace {

namespace fs = std::filesystem;

// A file must still open when the recording that it names is missing.
void locate_recording(std::string& recording, FileContext& file) {
  if (recording.empty()) return;
  const fs::path path = normal_path(file.folder / path_from_utf8(recording));
  std::error_code ignored;
  const bool is_there = fs::is_regular_file(path, ignored);
  recording = is_there ? path_text(path) : "";
  if (is_there) return;
  file.warnings.push_back(
      tr("the recording '{}' is missing, so the built-in one is used", path_text(path)));
}

// The same holds for the folder of an exercise.
void locate_exercise(ProgramSettings& program, FileContext& file) {
  const fs::path beside = file.folder / path_from_utf8(program.exercise);
  std::error_code ignored;
  if (!program.exercise.empty() && fs::exists(beside / Exercise::settings_file, ignored))
    program.exercise = path_text(absolute_path(beside));
  try {
    prepare_exercise(program);
  } catch (const InputError& error) {
    file.warnings.push_back(error.message());
  }
}

// A missing image keeps its path, so that the stop works again when the file is back.
void locate_image(std::string& image, FileContext& file) {
  if (image.empty()) return;
  std::error_code ignored;
  const fs::path path = normal_path(absolute_path(file.folder / path_from_utf8(image)));
  image = path_text(path);
  if (!fs::is_regular_file(path, ignored))
    file.warnings.push_back(tr("the image '{}' is missing", image));
}

std::string path_from_folder(const std::string& path, const fs::path& folder) {
  const fs::path whole = normal_path(absolute_path(path_from_utf8(path)));
  const fs::path here = normal_path(absolute_path(folder));
  // Two shares of a network have no relative path between them.
  const fs::path relative = whole.lexically_proximate(here);
  return portable_path_text(normal_path(here / relative) == whole ? relative : whole);
}

std::string toml_value(const SceneField& field, const std::string& text) {
  if (field.form == SceneField::Form::quoted || text == "auto") return toml_string(text);
  if (field.form == SceneField::Form::bare) return text;
  return fmt::format("[{}]", replaced(text, {{"x", ","}, {",", ", "}}));
}

std::string shell_word(const std::string& text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.,/_=";
  if (text.find_first_not_of(plain) == std::string::npos) return text;
  return fmt::format("'{}'", replaced(text, "'", "'\\''"));
}

}  // namespace

Scene read_scene(const Section& section, Scene base, FileContext& file,
                 std::vector<std::string_view> other_keys) {
  other_keys.emplace_back("preset");
  for (const SceneField& field : scene_fields()) other_keys.push_back(field.key);
  section.refuse_unknown(other_keys);
  section.read("preset", [&](const auto& name) { base = find_preset(name).applied_to(base); });
  for (const SceneField& field : scene_fields()) {
    section.read(field.key, [&](const std::string& text) {
      field.read(base, text);
      validate(base);
      if (field.key == "recording") locate_recording(base.target.recording, file);
      if (field.key == "slide-image") locate_image(base.slide.image, file);
    });
  }
  section.read("exercise", [&](const std::string&) { locate_exercise(base.program, file); });
  return base;
}

std::string write_scene(const Scene& scene, SceneDetail detail, const fs::path& folder) {
  Scene portable = scene;
  if (!scene.target.recording.empty())
    portable.target.recording = path_from_folder(scene.target.recording, folder);
  if (path_from_utf8(scene.program.exercise).has_parent_path())
    portable.program.exercise = path_from_folder(scene.program.exercise, folder);
  if (!scene.slide.image.empty())
    portable.slide.image = path_from_folder(scene.slide.image, folder);
  std::string lines;
  for (const SceneField& field : scene_fields()) {
    const std::string text = field.write(portable);
    if (field.is_local && detail != SceneDetail::with_local) continue;
    const std::string line = fmt::format("{} = {}", field.key, toml_value(field, text));
    const bool is_unused =
        ((field.hint == "SOURCE" || field.key == "example" || field.key.starts_with("slide-")) &&
         text.empty()) ||
        (field.is_of_program && (!scene.program.launch.code || text == "same"));
    if (detail == SceneDetail::commented && !is_unused) {
      lines += fmt::format("{:<28} # {}\n", line, field.help);
    } else if (text != field.write({})) {
      lines += line + '\n';
    }
  }
  return lines;
}

std::string command_line_of(const Scene& scene) {
  std::string line = "warpscope";
  for (const SceneField* field : changed_fields({}, scene)) {
    if (field->is_local) continue;
    line += fmt::format(" --{}={}", field->key, shell_word(field->write(scene)));
  }
  return line;
}

}  // namespace warpscope
