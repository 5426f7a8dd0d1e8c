#include "ui/presenter.h"

#include "figures/plot.h"
#include "ui/controls.h"
#include "ui/screen_canvas.h"

namespace warpscope {
namespace {

using namespace widgets;

void draw_part(const char* name, Box box, const std::function<void()>& contents) {
  ImGui::SetCursorScreenPos(corner_of(box));
  if (ImGui::BeginChild(name, size_of(box), 0,
                        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
    contents();
  }
  ImGui::EndChild();
}

// The other views show their own times, or none.
bool shows_the_time(const Look& look) {
  return look.view == View::picture || look.view == View::warp || look.view == View::code ||
         look.view == View::editor || (look.view == View::mapping && !look.playground) ||
         (look.view == View::occupancy && !look.calculator);
}

void draw_header(Context& ui, std::string caption) {
  ScreenCanvas canvas(ui, "Header");
  Box box = canvas.area();
  Look& look = ui.scene().look;
  if (shows_the_time(look)) {
    const Box time = box.cut_right(230);
    draw_time_shown(canvas, time, ui.time_shown(), Align::right);
    canvas.mark(look.hide_times ? "Hidden time" : "Time", time);
    if (canvas.was_clicked() && canvas.hovers(time)) look.hide_times = !look.hide_times;
  }
  if (caption.empty()) caption = draft_launch(ui.scene(), ui.session.target_gpu()).summary();
  canvas.mark("Caption/" + caption, box);
  TextStyle style{ui.colours().text, 38, Font::bold};
  if (canvas.text_width(caption, style) > box.width) style.size = 30;
  std::vector<std::string> lines = canvas.wrapped(caption, box.width, style);
  if (lines.size() == 1) return canvas.shortened(box, caption, style);
  for (std::size_t line = 2; line < lines.size(); ++line) lines[1] += ' ' + lines[line];
  canvas.shortened(box.cut_top(box.height / 2), lines[0], style);
  canvas.shortened(box, lines[1], style);
}

void draw_controls(Context& ui, Box box, const std::vector<Control>& controls) {
  const std::vector<Box> columns =
      columns_of(box, static_cast<int>(controls.size()), ui.points(14));
  for (std::size_t index = 0; index < controls.size(); ++index) {
    const Control control = controls[index];
    draw_part(title_of(control), columns[index], [&] {
      ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, ui.points(3));
      const bool names_itself = control == Control::grid_stride || control == Control::play;
      text(ui, names_itself ? "" : title_of(control), {ui.colours().muted});
      ImGui::SetNextItemWidth(-FLT_MIN);
      draw_guarded(ui, [&] { draw_control(ui, control); });
      ImGui::PopStyleVar();
    });
  }
}

// For the lecturer alone, so it stays small.
void draw_footer(Context& ui, Shell& shell) {
  const FontScope font(ui, Font::regular, text_size::small);
  Lecture& lecture = shell.lecture;
  ImGui::PushStyleColor(ImGuiCol_Button, 0U);
  ImGui::PushStyleColor(ImGuiCol_Text, packed(ui.colours().muted));
  if (button(ui, "Leave")) shell.preferences.is_presenting = false;
  ImGui::SameLine();
  if (button(ui, "Keys")) shell.shows_keys = true;
  if (!lecture.stops().empty()) {
    const std::string place =
        fmt::format("{} / {}", lecture.open_deck().stop + 1, lecture.stops().size());
    same_line_at_right(button_width("←") + button_width("→") + button_width(place.c_str()));
    if (button(ui, "←")) lecture.previous();
    ImGui::SameLine();
    ImGui::TextUnformatted(place.c_str());
    ImGui::SameLine();
    if (button(ui, "→")) lecture.next();
  }
  ImGui::PopStyleColor(2);
}

void draw_notes(Context& ui, const Stop* stop) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(ui.colours().raised));
  if (ImGui::BeginChild("Text", {}, ImGuiChildFlags_AlwaysUseWindowPadding)) {
    paragraph(ui, stop != nullptr && !stop->notes.empty() ? stop->notes : "No notes.",
              {ui.colours().text});
    ui.mark("Notes on show");
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

}  // namespace

void draw_presenter(Context& ui, Shell& shell) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float unzoomed = Theme::scale_for(size, 100);
  Box space = Box{0, 0, size.x, size.y}.inset(8 * unzoomed);
  space.cut_left(12 * unzoomed);
  space.cut_right(12 * unzoomed);
  ImGui::GetWindowDrawList()->AddRectFilled({0, 0}, size, packed(ui.colours().pane));
  {
    const ThemeScope small(ui.theme, unzoomed);
    draw_part("Footer", space.cut_bottom(ui.points(24)), [&] { draw_footer(ui, shell); });
    if (shell.shows_notes) {
      draw_part("Notes", space.cut_bottom(ui.points(130)),
                [&] { draw_notes(ui, shell.lecture.stop()); });
    }
  }
  const Stop* stop = shell.lecture.stop();
  {
    const ThemeScope fitted(ui.theme, ui.theme.scale_to_fit(size, {720, 1}));
    draw_part("Header", space.cut_top(ui.points(64)),
              [&] { draw_header(ui, shell.lecture.caption()); });
    space.cut_top(ui.points(4));
  }
  const bool has_own =
      stop != nullptr && !stop->controls.empty() && stop->scene.look.view == ui.scene().look.view;
  if (const auto controls = has_own ? stop->controls : usual_controls(ui.scene());
      !controls.empty()) {
    const ThemeScope fitted(ui.theme, ui.theme.scale_to_fit(size, {460, 250}));
    draw_controls(ui, space.cut_bottom(ui.points(52)), controls);
  }
  draw_part("View", space, [&] { shell.views.draw(ui); });
}

}  // namespace warpscope
