#include "gfx/window.h"

#include "base/format.h"
#include "base/parse.h"
#include "cli/scene_options.h"
#include "document/preferences.h"
#include "draw/png_file.h"
#include "platform/folders.h"
#include "platform/paths.h"
#include "scene/scene_fields.h"
#include "ui/headless_app.h"
#include "ui/window_app.h"

namespace warpscope {
namespace {

std::optional<Int2> window_size(const Invocation& call) {
  const std::optional<Int2> size = call.read("window", parse_pair);
  if (size && (std::min(size->x, size->y) < 1 || std::max(size->x, size->y) > max_window_side)) {
    throw InputError("window is {}; each side must be from 1 to {}", format_size(*size),
                     max_window_side);
  }
  return size;
}

std::optional<OpenDeck> opened_deck(const Invocation& call) {
  if (!call.document.is_deck) return std::nullopt;
  const std::string path =
      call.has("file") ? path_text(absolute_path(path_from_utf8(call.options.at("file")))) : "";
  return OpenDeck{.deck = call.document.deck, .stop = call.stop, .path = path};
}

bool names_a_scene(const Invocation& call) {
  return call.has("file") || call.document.is_deck || call.has("preset") ||
         std::ranges::any_of(scene_fields(), [&](const SceneField& field) {
           return !field.is_local && call.has(std::string(field.key));
         });
}

// A newcomer starts with the kernel that a textbook would print first.
Scene as_first_start(Scene scene) {
  scene.launch.kernel = "simple";
  return scene;
}

// The window opens as it was left, except for what the command line sets.
StartupState startup_state(const Invocation& call) {
  StartupState start{.file = SettingsFile(settings_folder())};
  Settings& settings = start.settings = start.file.load(start.warnings);
  if (settings == Settings()) settings.scene = as_first_start(settings.scene);
  if (names_a_scene(call)) {
    settings.scene = with_local_settings(call.scene, settings.scene);
    settings.open_deck.is_at_stop = false;
    settings.preferences.is_presenting = false;
  }
  settings.scene = with_options(settings.scene, call);
  if (const auto size = window_size(call)) settings.preferences.window_size = size;
  settings.preferences.is_presenting =
      call.read("present", parse_switch).value_or(settings.preferences.is_presenting);
  start.may_offer_tour = true;
  start.caption = call.document.caption;
  start.deck = opened_deck(call);
  if (const auto file = call.read("kernel", path_from_utf8); file && is_kernel_file(*file))
    start.kernel_file = *file;
  if (const auto file = call.read("file", path_from_utf8);
      file && is_kernel_file(*file) && call.scene.program.launch.code)
    start.program_file = *file;
  start.warnings.insert(start.warnings.end(), call.document.warnings.begin(),
                        call.document.warnings.end());
  return start;
}

void check_cuda_if_required(const Invocation& call) {
  if (requires_cuda(call.scene.target) && !call.has("remote"))
    Machine(CpuMethod::vectors).require(call.scene.target);
}

Scene scene_to_capture(const Invocation& call) {
  return names_a_scene(call) ? call.scene : as_first_start(call.scene);
}

// Draws the window with no display. It reads and writes no settings file.
Image capture_window(const Invocation& call, std::optional<Int2> size) {
  StartupState start{{scene_to_capture(call)}, opened_deck(call)};
  start.caption = call.document.caption;
  start.settings.preferences.is_presenting = call.read("present", parse_switch).value_or(false);
  HeadlessApp headless(start, size.value_or(Int2{1920, 1080}), {call.machine_options()});
  headless.settle();
  return headless.capture();
}

void open_window(const Invocation& call) {
  const std::optional<Int2> size = window_size(call);
  check_cuda_if_required(call);
  try {
    run_window(startup_state(call), call.machine_options());
  } catch (const NoDisplay&) {
    const Image image = capture_window(call, size);
    call.out << "There is no display, so here is a screenshot of the window: "
             << path_text(save_screenshot({}, image, scene_to_capture(call))) << '\n';
  }
}

void screenshot(const Invocation& call) {
  const std::optional<Int2> size = window_size(call);
  const std::filesystem::path path = call.output({".png"});
  check_cuda_if_required(call);
  write_png(path, capture_window(call, size), scene_to_capture(call));
}

}  // namespace

Subcommand window_command() {
  return {"warpscope",
          "",
          SceneUse::shown,
          {{"window", "WxH", "The size of the window"}, {"present", "", "Start in presenter mode"}},
          open_window};
}

Subcommand screenshot_command() {
  return {"screenshot",
          "Save the whole interface as a PNG; needs no display",
          SceneUse::shown,
          {{"output", "FILE", "A .png file", true},
           {"window", "WxH", "The size of the window; 1920x1080 by default"},
           {"present", "", "Show presenter mode"}},
          screenshot};
}

}  // namespace warpscope
