#include "document/scene_file.h"

#include <fmt/ranges.h>

#include "base/assets.h"
#include "base/strict_toml.h"
#include "course/exercises/exercise.h"
#include "course/progress_file.h"
#include "document/lesson_step_text.h"
#include "document/png_text.h"
#include "platform/input_file.h"
#include "platform/output_file.h"
#include "platform/paths.h"
#include "scene/scene_fields.h"

namespace warpscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view deck_folder = "assets/decks/";
constexpr std::size_t max_text_bytes = std::size_t{8} << 20;

std::vector<Control> parse_controls(std::string_view text) {
  std::vector<Control> controls;
  if (trimmed(text).empty()) return controls;
  for (const std::string_view name : split(text, ',')) {
    const auto control = parse_enum<Control>(replaced(name, "_", "-"));
    if (std::ranges::count(controls, control) == 0) controls.push_back(control);
  }
  if (controls.size() > max_controls) {
    throw InputError("there are {}, and a stop has room for {}", controls.size(), max_controls);
  }
  return controls;
}

std::string text_in(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG\r\n\x1a\n")) {
    if (auto text = find_png_scene(bytes, max_text_bytes)) return as_utf8(*text);
    throw InputError(
        "this PNG contains no scene; Warpscope did not make it, or another program saved it again");
  }
  if (bytes.starts_with("%PDF") || bytes.starts_with("GIF8") || bytes.starts_with("<?xml")) {
    throw InputError("among exported files, only a PNG contains its scene");
  }
  if (bytes.size() > max_text_bytes) throw InputError("it is too large to be a scene or a deck");
  return as_utf8(bytes);
}

std::string line_if_any(std::string_view key, std::string_view text) {
  return text.empty() ? "" : fmt::format("{} = {}\n", key, toml_string(text));
}

}  // namespace

void add_stop(Deck& deck, const Section& section, const Scene& base, FileContext& file) {
  if (section.name != "stop") {
    throw InputError(
        "line {}: [{}] is not a section; settings go at the top of the file, or under [[stop]]",
        section.line, section.name);
  }
  if (deck.stops.size() == max_stops) {
    throw InputError("line {}: a deck can have at most {} stops", section.line, max_stops);
  }
  std::vector<std::string_view> keys{"caption",  "caption-zh", "notes",
                                     "notes-zh", "controls",   "minutes"};
  const std::vector<std::string> lesson_keys = step_keys();
  keys.insert(keys.end(), lesson_keys.begin(), lesson_keys.end());
  Stop stop{read_scene(section, base, file, keys)};
  stop.step = read_lesson_step(section, stop.scene);
  section.read_into("caption-zh", stop.chinese_caption);
  section.read_into("notes-zh", stop.chinese_notes);
  section.read_into("caption", stop.caption);
  section.read_into("notes", stop.notes);
  section.read("controls", [&](const std::string& text) { stop.controls = parse_controls(text); });
  section.read("minutes", [&](const std::string& text) {
    stop.minutes = parse_real(text);
    if (stop.minutes < 0 || stop.minutes > max_minutes) {
      throw InputError("{} is outside the range 0 to {}", stop.minutes, max_minutes);
    }
  });
  deck.stops.push_back(std::move(stop));
}

LoadedFile parse_document(std::string_view bytes, const Scene& local, const fs::path& folder) {
  const std::vector<Section> sections = parse_toml(text_in(bytes), scene_format_version);
  FileContext file{folder, {}};
  LoadedFile document{
      read_scene(sections[0], with_local_settings({}, local), file,
                 {"title", "title-zh", "lesson", "part", "part-zh", "caption", "version"})};
  sections[0].read_into("part", document.deck.part.english);
  sections[0].read_into("part-zh", document.deck.part.chinese);
  sections[0].read_into("title-zh", document.deck.chinese_title);
  sections[0].read_into("lesson", document.deck.lesson);
  sections[0].read_into("caption", document.caption);
  sections[0].read_into("title", document.deck.title);
  document.is_deck =
      sections.size() > 1 || std::ranges::count(sections[0].settings, "title", &Setting::key) > 0;
  for (const Section& section : std::span(sections).subspan(1))
    add_stop(document.deck, section, document.scene, file);
  if (!document.deck.stops.empty()) document.scene = document.deck.stops.front().scene;
  const auto repeats = std::ranges::unique(file.warnings);
  document.warnings.assign(file.warnings.begin(), repeats.begin());
  return document;
}

LoadedFile open_document(const fs::path& path, const Scene& local) {
  if (std::error_code ignored; path.filename() == Exercise::settings_file ||
                               fs::exists(path / Exercise::settings_file, ignored)) {
    LoadedFile document{.scene = with_local_settings({}, local)};
    document.scene.display.view = View::code_source;
    document.scene.program.exercise = path_text(absolute_path(path));
    prepare_exercise(document.scene.program);
    return document;
  }
  if (is_hand_in(path))
    throw InputError("'{}' is a hand-in file; `exercise grade` reads it", path_text(path));
  const std::string bytes = read_file(path, std::int64_t{1} << 30);
  // A recording starts with a brace, after any blanks and byte order mark, in UTF-8 or UTF-16.
  const std::size_t first =
      bytes.find_first_not_of(std::string(" \t\r\n\xef\xbb\xbf\xfe\xff") + '\0');
  if (first < 64 && bytes[first] == '{') {
    LoadedFile document{.scene = with_local_settings({}, local), .is_recording = true};
    document.scene.target.recording = path_text(path);
    return document;
  }
  try {
    return parse_document(bytes, local, path.parent_path());
  } catch (const InputError& error) {
    throw InputError("cannot open '{}': {}", path_text(path), error.message());
  }
}

std::string scene_file_text(const Scene& scene, const fs::path& folder, std::string_view caption) {
  return fmt::format(
      "# A Warpscope scene. Keys are the names of the options; a missing one takes its default.\n"
      "version = {}\n{}\n{}",
      scene_format_version, line_if_any("caption", caption),
      write_scene(scene, SceneDetail::commented, folder));
}

std::string write_stops(const Deck& deck, const fs::path& folder) {
  std::string text;
  for (const Stop& stop : deck.stops) {
    text += fmt::format("\n[[stop]]\ncaption = {}\n", toml_string(stop.caption));
    text += line_if_any("caption-zh", stop.chinese_caption);
    if (stop.minutes > 0) text += fmt::format("minutes = {}\n", stop.minutes);
    std::vector<std::string_view> controls(stop.controls.size());
    std::ranges::transform(stop.controls, controls.begin(), name_of<Control>);
    if (!controls.empty())
      text += fmt::format("controls = [\"{}\"]\n", fmt::join(controls, "\", \""));
    text += write_scene(stop.scene, SceneDetail::brief, folder);
    text += write_lesson_step(stop.step);
    text += line_if_any("notes", stop.notes) + line_if_any("notes-zh", stop.chinese_notes);
  }
  return text;
}

std::string deck_file_text(const Deck& deck, const fs::path& folder) {
  return fmt::format(
      "# A Warpscope deck. Each stop is a scene; a missing key takes its default.\n"
      "version = {}\ntitle = {}\n{}{}{}",
      scene_format_version, toml_string(deck.title), line_if_any("title-zh", deck.chinese_title),
      line_if_any("lesson", deck.lesson) + line_if_any("part", deck.part.english) +
          line_if_any("part-zh", deck.part.chinese),
      write_stops(deck, folder));
}

std::vector<std::string_view> shipped_deck_names() {
  std::vector<std::string_view> names;
  for (const Asset& file : all_assets()) {
    if (!file.name.starts_with(deck_folder)) continue;
    names.push_back(file.name.substr(0, file.name.rfind('.')).substr(deck_folder.size()));
  }
  return names;
}

Deck shipped_deck(std::string_view name) {
  const std::vector<std::string_view> names = shipped_deck_names();
  const std::string file = fmt::format("{}{}.toml", deck_folder, names[parse_choice(name, names)]);
  return parse_document(asset(file)).deck;
}

}  // namespace warpscope
