#include "fuzz/readers.h"

#include <cstdint>
#include <stdexcept>

#include "core/launch_plan.h"
#include "core/recording_file.h"
#include "core/scene_file.h"
#include "core/settings_file.h"

namespace warpscope::testing {
namespace {

template <class Read>
auto unless_refused(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

// A path is written relative to the file, so it comes back spelled another way.
Scene travelling(Scene scene) {
  scene.target.recording.clear();
  return in_room_of(scene, {});
}

}  // namespace

bool try_readers(std::string_view bytes) {
  std::vector<std::string> warnings;
  if (auto settings = unless_refused([&] { return parse_settings(bytes, {}, warnings); })) {
    validate(parse_settings(settings_text(*settings, {}), {}, warnings).scene);
  }
  unless_refused([&] { return decode_recording(bytes); });

  std::optional<Document> document = unless_refused([&] { return parse_document(bytes); });
  if (!document) return false;
  const Scene scene = travelling(document->scene);
  unless_refused([&] { return plan_launch(scene, GpuSpec()); });
  require(parse_document(scene_file_text(scene)).scene == scene, "a scene changed");
  for (Stop& stop : document->deck.stops) stop.scene = travelling(stop.scene);
  require(parse_document(deck_file_text(document->deck)).deck == document->deck, "a deck changed");
  return true;
}

}  // namespace warpscope::testing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  warpscope::testing::try_readers({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
