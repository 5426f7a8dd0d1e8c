// Edits what a title, text, code or image slide shows.
#include <imgui_stdlib.h>

#include "draw/photo.h"
#include "platform/paths.h"
#include "ui/panels/panels.h"

namespace warpscope {
namespace {

using namespace widgets;

// A slide has no controls to try out, so an edit changes its stop at once.
void store_slide(Document& document) {
  const Stop* stop = document.stop();
  if (stop != nullptr && stop->scene.display.view == document.scene.display.view)
    document.update_stop();
}

void ask_for_image(Context& ui) {
  ui.file_request = {
      tr("Choose a PNG image"),
      {".png"},
      {},
      [&document = ui.document, &notices = ui.notices](const std::filesystem::path& path) {
        notices.attempt<InputError>([&] {
          read_photo(path);
          if (document.scene.display.view != View::image) return;
          document.scene.slide.image = path_text(absolute_path(path));
          store_slide(document);
        });
      }};
}

Message slide_text_title(View view) {
  if (view == View::title) return tr("The lines under the title");
  if (view == View::listing) return tr("The code");
  if (view == View::image) return tr("The text under the image");
  return tr("The text. Start an item with “- ”.");
}

}  // namespace

void draw_slide_editor(Context& ui, float height) {
  Scene& scene = ui.scene();
  const View view = scene.display.view;
  const float bottom =
      ImGui::GetCursorPosY() + (height > 0 ? height : ImGui::GetContentRegionAvail().y);
  if (view == View::image) {
    if (button(ui, tr("Choose the image"))) ask_for_image(ui);
    ImGui::SameLine();
    clipped_text(ui, verbatim(path_text(path_from_utf8(scene.slide.image).filename())),
                 {ui.colours().muted, text_size::small});
  }
  clipped_text(ui, slide_text_title(view), {ui.colours().muted, text_size::small});
  Bilingual& words = scene.slide.text;
  const bool is_code = view == View::listing;
  const FontScope font(ui, is_code ? Font::mono : Font::regular, text_size::small + 1);
  const bool has_changed = ImGui::InputTextMultiline(
      "##Slide text",
      scene.display.language == Language::zh && !words.chinese.empty() ? &words.chinese
                                                                       : &words.english,
      {-FLT_MIN, std::max(bottom - ImGui::GetCursorPosY(), ImGui::GetFrameHeight())},
      is_code ? ImGuiInputTextFlags_AllowTabInput : ImGuiInputTextFlags_WordWrap);
  ui.mark("Slide text");
  if (has_changed) store_slide(ui.document);
}

}  // namespace warpscope
