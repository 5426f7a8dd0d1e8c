#include "ui/models/document.h"

#include <algorithm>
#include "course/stop_name.h"
#include "document/deck_images.h"
#include "document/scene_file.h"
#include "labs/lab_source.h"
#include "platform/paths.h"

namespace warpscope {

namespace fs = std::filesystem;

namespace {

bool holds_a_deck(const fs::path& path) {
  try {
    return !open_document(path).deck.stops.empty();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Document::Document(Devices& devices, Notices& notices, const StartupState& start)
    : scene(start.settings.scene),
      devices_(devices),
      notices_(notices),
      settings_file_(start.file),
      open_(start.settings.open_deck),
      opened_caption_(start.caption) {
  for (const KernelCode* code : own_kernels(scene)) {
    if (code->is_trusted) trusted_sources_.insert(code->text());
  }
  for (const ProgramCode* code : own_programs(scene)) {
    if (code->is_trusted) trusted_programs_.push_back(*code);
  }
  keep_scene_valid();
  if (start.deck) replace_deck(*start.deck);
  history_ = History<State>({scene, open_});
}

void Document::keep_scene_valid() {
  try {
    validate(scene);
    mark_trusted_kernels(scene);
    devices_.check_recording(scene.target);
    valid_scene_ = scene;
  } catch (const InputError& error) {
    scene = valid_scene_;
    notices_.warn(message_of(error));
  }
}

void Document::mark_trusted_kernels(Scene& any_scene) const {
  for (KernelCode* code : own_kernels(any_scene))
    code->is_trusted |= trusted_sources_.contains(code->kernel->text);
  for (ProgramCode* code : own_programs(any_scene)) {
    code->is_trusted =
        code->is_trusted || std::ranges::any_of(trusted_programs_, [&](const ProgramCode& known) {
          return known.has_same_files(*code);
        });
  }
}

void Document::use_program(const ProgramCode& code) {
  scene.program.launch.code = code;
  scene.program.launch.code.is_trusted = true;
  if (std::ranges::count(trusted_programs_, scene.program.launch.code) == 0)
    trusted_programs_.push_back(scene.program.launch.code);
  set_frozen(false);
}

void Document::use_kernel(const KernelCode& code) {
  if (code->lab.empty()) {
    scene.launch.code = code;
    set_frozen(false);
  } else {
    take_edit(scene.lab, code);
  }
  trusted_sources_.insert(code.text());
}

const Stop* Document::stop() const {
  return open_.is_at_stop && !stops().empty() ? &stops()[open_.stop] : nullptr;
}

void Document::show(const Scene& next_scene) {
  scene = next_scene;
  is_playing = false;
  set_frozen(false);
  keep_scene_valid();
}

void Document::go_to(int stop) {
  if (stop < 0 || stop >= std::ssize(stops())) return;
  open_.stop = stop;
  open_.is_at_stop = true;
  ++visit_;
  show(opening_scene(stops()[stop], scene));
}

void Document::leave_deck() {
  open_.is_at_stop = false;
  scene.display.hide_times = scene.display.hide_others = false;
}

void Document::next() {
  if (std::exchange(scene.display.hide_times, false)) return;
  if (stops().empty())
    notices_.post(tr("There is no deck yet. Press A to add this scene as a stop."));
  go_to(open_.stop + (open_.is_at_stop ? 1 : 0));
}

bool Document::insert_stop(Scene of_stop) {
  if (stops().size() == max_stops) {
    notices_.warn(tr("a deck can have at most {} stops", max_stops));
    return false;
  }
  if (!shows_a_slide(of_stop.display.view)) of_stop.slide = {};
  const bool is_deck_title =
      of_stop.display.view == View::title && stops().empty() && !open_.deck.title.empty();
  const std::string caption =
      is_deck_title ? open_.deck.title : default_stop_name(of_stop).in(scene.display.language);
  open_.stop = stops().empty() ? 0 : open_.stop + 1;
  open_.deck.stops.insert(stops().begin() + open_.stop,
                          {with_local_settings(of_stop, {}), caption});
  open_.is_at_stop = open_.is_unsaved = true;
  notices_.post(tr("This is now stop {} of {}", open_.stop + 1, stops().size()));
  return true;
}

void Document::add_slide(View view) {
  if (insert_stop({.display = {.view = view}})) go_to(open_.stop);
}

void Document::update_stop() {
  edit_stop([&](Stop& stop) {
    const Language language = scene.display.language;
    if (stop.caption == default_stop_name(stop.scene).in(language))
      stop.caption = default_stop_name(scene).in(language);
    stop.scene = with_local_settings(scene, {});
  });
}

void Document::edit_stop(const std::function<void(Stop&)>& edit) {
  edit(open_.deck.stops.at(open_.stop));
  open_.is_unsaved = true;
}

void Document::remove_stop() {
  open_.deck.stops.erase(stops().begin() + open_.stop);
  open_.is_unsaved = true;
  open_.stop = std::max(std::min(open_.stop, static_cast<int>(stops().size()) - 1), 0);
  go_to(open_.stop);
}

void Document::move_stop(int by) {
  const int to = open_.stop + by;
  if (to < 0 || to >= std::ssize(stops())) return;
  std::swap(open_.deck.stops[std::exchange(open_.stop, to)], open_.deck.stops[to]);
  open_.is_unsaved = true;
}

void Document::set_title(const std::string& title) {
  open_.deck.title = title;
  open_.is_unsaved = true;
}

void Document::replace_deck(OpenDeck deck) {
  if (open_.is_unsaved && !stops().empty()) {
    try {
      const fs::path kept = settings_file_.set_aside(open_.deck);
      if (!kept.empty()) notices_.post(tr("The unsaved deck is kept in {}", path_text(kept)));
    } catch (const Error& error) {
      notices_.warn(tr("save this deck before opening another: {}", message_of(error)));
      return;
    }
  }
  open_ = std::move(deck);
  go_to(open_.stop);
}

void Document::open_file(const fs::path& path) {
  record_undo_step();
  notices_.attempt<std::exception>([&] {
    LoadedFile file = open_document(path, scene);
    if (file.is_recording) return devices_.open_recording(path, scene);
    notices_.post(tr("Opened {}", path_text(path.filename())));
    if (file.is_deck) {
      replace_deck({.deck = std::move(file.deck), .path = path_text(absolute_path(path))});
    } else {
      open_.is_at_stop = false;
      opened_caption_ = file.caption;
      show(opened_scene_ = file.scene);
    }
    for (const Message& warning : file.warnings) notices_.warn(warning);
  });
}

void Document::save_scene(const fs::path& path) {
  const std::string text = scene_file_text(scene, path.parent_path(), caption());
  notices_.report_saving(path, [&] {
    if (holds_a_deck(path)) {
      throw InputError(
          "'{}' is a deck, and saving one scene would overwrite it; choose another name",
          path_text(path.filename()));
    }
    write_file(path, text);
  });
}

void Document::save_deck(const fs::path& path) {
  Deck saved = open_.deck;
  const auto save = [&] {
    copy_images_beside(saved, path);
    write_file(path, deck_file_text(saved, path.parent_path()));
  };
  if (!notices_.report_saving(path, save)) return;
  if (stop() != nullptr && stop()->scene.slide == scene.slide)
    scene.slide = saved.stops[open_.stop].scene.slide;
  open_.deck = std::move(saved);
  open_.path = path_text(path);
  open_.is_unsaved = false;
}

// Changes that the user did not make, such as an animation, are not recorded.
void Document::record_undo_step() {
  const State& last = history_.present();
  Scene edited = scene;
  if (edited.display.animate) edited.picture.c = last.scene.picture.c;
  if (edited.display.follow_pane) edited.picture.size = last.scene.picture.size;
  if (is_playing) edited.display.moment = last.scene.display.moment;
  const auto undoable_part = [](const OpenDeck& open) {
    return std::tie(open.deck, open.stop, open.is_at_stop, open.path);
  };
  if (edited != last.scene || undoable_part(open_) != undoable_part(last.deck))
    history_.record({scene, open_});
}

void Document::restore(const State& state) {
  const bool is_unsaved = open_.is_unsaved || state.deck.deck != open_.deck;
  if (state.deck.stop != open_.stop || state.deck.deck != open_.deck) ++visit_;
  open_ = state.deck;
  open_.is_unsaved = is_unsaved;
  show(state.scene);
}

void Document::undo() {
  record_undo_step();
  restore(history_.undo());
}

void Document::redo() {
  record_undo_step();
  restore(history_.redo());
}

void Document::reset() {
  record_undo_step();
  if (stop() != nullptr) return go_to(open_.stop);
  show(with_local_settings(opened_scene_, scene));
}

}  // namespace warpscope
