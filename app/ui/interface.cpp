#include "ui/interface.h"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <implot.h>

#include "ui/panels/panels.h"
#include "ui/views.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

// A panel that fails shows why, and the lecture goes on.
void draw_guarded(Context& ui, Panel& panel) {
  ImGuiErrorRecoveryState state;
  ImGui::ErrorRecoveryStoreState(&state);
  try {
    panel.draw(ui);
  } catch (const std::exception& error) {
    ImGui::ErrorRecoveryTryToRecoverState(&state);
    widgets::paragraph(ui, widgets::as_sentence(error.what()), {ui.colours().error});
    ui.mark(fmt::format("Failed/{}", error.what()));
  }
  ui.session.keep_scene_valid();
}

void draw_notice(Context& ui) {
  const Notice* notice = ui.session.notices.showing();
  if (notice == nullptr) return;
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const bool is_warning = notice->kind == Notice::Kind::warning;
  const std::string words = is_warning ? widgets::as_sentence(notice->text) : notice->text;
  const float wrap = 0.7F * window.x;
  const ImVec2 size = ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap);
  const ImVec2 corner{(window.x - size.x) / 2, window.y - ui.points(210) - size.y};
  const float margin = ui.points(10);
  const ImVec2 first{corner.x - 2 * margin, corner.y - margin};
  const ImVec2 last{corner.x + size.x + 2 * margin, corner.y + size.y + margin};
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled(first, last, packed(ui.colours().raised), margin);
  list.AddRect(first, last, packed(is_warning ? ui.colours().warning : ui.colours().accent), margin,
               0, ui.points(1.5));
  list.AddText(nullptr, 0, corner, packed(ui.colours().text), words.c_str(), nullptr, wrap);
}

}  // namespace

Interface::Libraries::Libraries() {
  ImGui::CreateContext();
  ImPlot::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;
  io.ConfigErrorRecoveryEnableAssert = false;
  io.ConfigErrorRecoveryEnableTooltip = false;
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Interface::Libraries::~Libraries() {
  ImGui_ImplOpenGL3_Shutdown();
  ImPlot::DestroyContext();
  ImGui::DestroyContext();
}

Interface::Interface(Scene scene, const SessionOptions& options,
                     std::filesystem::path screenshot_folder)
    : session_(std::move(scene), options),
      shell_{{}, Screenshots(std::move(screenshot_folder))},
      launch_controls_(make_launch_controls()),
      picture_controls_(make_picture_controls()),
      launch_line_(make_launch_line()),
      inspector_(make_inspector()),
      timings_(make_timings_panel()),
      status_bar_(make_status_bar()) {
  for (const ViewEntry& entry : views()) views_.push_back(entry.make());
}

void Interface::draw_frame(Int2 framebuffer_size, const std::function<void()>& bind_target) {
  const ImGuiIO& io = ImGui::GetIO();
  Scene& scene = session_.scene;
  session_.collect();

  const Stopwatch drawing;
  theme_.apply(scene.look.theme, io.DisplaySize, shell_.zoom);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  Context ui{session_, theme_, pictures_};
  run_pressed_commands(ui, shell_);
  draw_window(ui);
  draw_notice(ui);
  ImGui::Render();
  landmarks_ = std::move(ui.landmarks);
  is_moving_ = ui.is_moving || scene.look.animate;
  panels_ms_ = drawing.elapsed_ms();

  bind_target();
  glViewport(0, 0, framebuffer_size.x, framebuffer_size.y);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (session_.awaits_drawing_time()) {
    glFinish();
    session_.note_drawing_time(drawing.elapsed_ms());
  }
  shell_.screenshots.after_frame(framebuffer_size, session_.notices);
  pictures_.end_frame();
  if (scene.look.animate) animate_c(scene.picture, std::min(io.DeltaTime, 0.1F));
  session_.follow_scene();
}

void Interface::draw_window(Context& ui) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.points(6), ui.points(6)});
  ImGui::Begin("Warpscope", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(2);
  draw_top_bar(ui, shell_);

  Box space = Box{0, 0, size.x, size.y}.inset(ui.points(6));
  space.cut_top(ui.points(32));
  const Box status = space.cut_bottom(ui.points(23));
  space.cut_bottom(ui.points(6));
  const ViewEntry& view = views()[static_cast<std::size_t>(ui.scene().look.view)];
  shell_.layout.draw(ui, space, view.has_inspector, [&](Pane pane) { draw_pane(ui, pane); });
  ImGui::SetCursorScreenPos(
      {static_cast<float>(status.x), std::round(static_cast<float>(status.y))});
  draw_guarded(ui, *status_bar_);
  if (const auto path = shell_.file_chooser.draw(ui)) session_.open_recording(*path);
  ImGui::End();
}

void Interface::draw_pane(Context& ui, Pane pane) {
  const auto view = static_cast<std::size_t>(ui.scene().look.view);
  switch (pane) {
    case Pane::controls:
      draw_guarded(ui, *launch_controls_);
      return draw_guarded(ui, *picture_controls_);
    case Pane::view:
      if (views()[view].has_launch_line || !session_.problem().empty()) {
        draw_guarded(ui, *launch_line_);
      }
      return draw_guarded(ui, *views_[view]);
    case Pane::inspector:
      return draw_guarded(ui, *inspector_);
    case Pane::timings:
      return draw_guarded(ui, *timings_);
  }
}

std::optional<double> Interface::seconds_until_change() const {
  if (is_moving_ || shell_.screenshots.is_busy()) return 0;
  if (!session_.is_settled() || session_.notices.showing() != nullptr) return 0.5;
  return std::nullopt;
}

}  // namespace warpscope
