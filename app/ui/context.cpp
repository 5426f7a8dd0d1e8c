#include "ui/context.h"

namespace warpscope {

PictureView Context::picture_view() const {
  const Timeline* timeline = session.timeline();
  const bool shows_sms = scene().look.overlay == Overlay::sm && timeline != nullptr;
  return PictureView::whole(*shown_plan(), scene().look,
                            shows_sms ? timeline->map() : session.result()->overlay_map);
}

Int2 Context::selected_pixel() const {
  const Int2 size = shown_plan() ? shown_plan()->picture.size : scene().picture.size;
  const Int2 pixel = scene().look.pixel.value_or(Int2{size.x * 363 / 1000, size.y * 352 / 1000});
  return {std::clamp(pixel.x, 0, size.x - 1), std::clamp(pixel.y, 0, size.y - 1)};
}

void Context::mark(std::string_view name) {
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 size = ImGui::GetItemRectSize();
  landmarks[std::string(name)] = {corner.x, corner.y, size.x, size.y};
}

}  // namespace warpscope
