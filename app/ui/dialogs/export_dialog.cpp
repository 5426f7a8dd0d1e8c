#include "ui/dialogs/export_dialog.h"

#include <imgui_stdlib.h>

#include "platform/paths.h"
#include "slides/slide_content.h"
#include "ui/dialogs/dialogs.h"
#include "ui/widgets/screen_canvas.h"
#include "ui/widgets/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

constexpr std::array<std::pair<std::string_view, Int2>, 7> sizes{{{"16:9", {1280, 720}},
                                                                  {"16:9", {1920, 1080}},
                                                                  {"16:9, 4K", {3840, 2160}},
                                                                  {"16:9, 8K", {7680, 4320}},
                                                                  {"4:3", {1024, 768}},
                                                                  {"4:3", {2048, 1536}},
                                                                  {"4:3", {5760, 4320}}}};

Choice choice_of(FileFormat format) {
  const std::array<Choice, 6> choices{
      {{verbatim("PNG"), tr("For any slide program. Drop it on this window to restore the scene.")},
       {verbatim("SVG"), tr("Sharp at any size, with text that can be edited.")},
       {verbatim("PDF"), tr("Sharp at any size, for Beamer.")},
       {verbatim("GIF"), tr("The whole replay, as an animation.")},
       {verbatim("CSV"), tr("The data of the chart.")},
       {verbatim("PPTX"), tr("For PowerPoint and LibreOffice.")}}};
  return choices[static_cast<std::size_t>(format)];
}

void choose_size(Context& ui, Int2& pixels) {
  std::vector<Choice> choices;
  Message current = verbatim(format_size(pixels));
  for (const auto& [shape, size] : sizes) {
    choices.push_back({arranged("{} ({})", format_size(size), shape)});
    if (size == pixels) current = choices.back().name;
  }
  std::size_t chosen = 0;
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (drop_down(ui, "Pixels", current, chosen, choices)) pixels = sizes[chosen].second;
}

// A chequerboard marks a transparent background.
void draw_background(Canvas& canvas, Box page, Background background) {
  constexpr int side = 35;
  canvas.fill(page, canvas.colours().pane);
  for (int y = 0; background == Background::transparent && y * side < page.height; ++y) {
    for (int x = y % 2; x * side < page.width; x += 2) {
      canvas.fill({1.0 * x * side, 1.0 * y * side, side, side}, canvas.colours().raised);
    }
  }
}

}  // namespace

void ExportDialog::open(const Context& ui, Figure figure) {
  is_open_ = true;
  figure_ = figure;
  caption_ = ui.document.caption();
}

void ExportDialog::open_for_deck(Context& ui) {
  is_open_ = !ui.document.stops().empty();
  figure_.reset();
  if (!is_open_) ui.notices.warn(tr("the deck has no stops to export"));
}

void ExportDialog::export_view(Context& ui, WindowState& window_state, To where) {
  open(ui, figure_of(ui.scene().display.view));
  send(ui, window_state, where);
}

std::vector<FileFormat> ExportDialog::formats() const {
  return figure_ ? formats_of(*figure_) : std::vector(deck_formats.begin(), deck_formats.end());
}

FileFormat ExportDialog::format(const WindowState& window_state) const {
  const FileFormat wanted = window_state.preferences.export_format;
  return std::ranges::count(formats(), wanted) > 0 ? wanted : FileFormat::png;
}

std::string ExportDialog::file_stem() const {
  if (figure_) return fmt::format("warpscope-{}", name_of(*figure_));
  return audience_ == Audience::students ? "warpscope-deck-for-students" : "warpscope-deck";
}

// A lesson's step shows its answer only if the window does.
Slide ExportDialog::shown_slide(const Context& ui, const WindowState& window_state) const {
  const Figure figure = figure_.value_or(figure_of(ui.scene().display.view));
  Slide slide{figure, window_state.views.data_of(ui, figure),
              figure_ ? caption_ : ui.document.caption()};
  const Stop* const step = ui.lesson.step();
  if (step != nullptr && ui.lesson.words() != nullptr &&
      figure == figure_of(step->scene.display.view))
    slide.words = *ui.lesson.words();
  return slide;
}

ExportRequest ExportDialog::make_request(Context& ui, const WindowState& window_state) const {
  ExportRequest request{{}, window_state.preferences.slide, format(window_state)};
  if (!figure_) {
    Deck deck = ui.document.open_deck().deck;
    for (Stop& stop : deck.stops) {
      ui.document.mark_trusted_kernels(stop.scene);
      stop.scene.display.language = ui.scene().display.language;
    }
    request.deck_title = deck.title_in(ui.scene().display.language);
    request.slides = slides_of(deck, audience_, [&](const Scene& scene) {
      return ui.devices.setup_for(with_local_settings(scene, ui.scene()).target);
    });
    return request;
  }
  if (ui.lesson.hides_result()) throw InputError("check these settings before you export them");
  // The picture on screen may be a draft, or belong to an earlier scene.
  FigureData& data = request.slides.emplace_back(shown_slide(ui, window_state)).data;
  data.picture.reset();
  data.statistics.reset();
  data.versus.reset();
  if (data.timeline && data.timeline->plan() != data.plan) data.timeline.reset();
  return request;
}

void ExportDialog::send(Context& ui, WindowState& window_state, To where) {
  is_open_ = false;
  ui.notices.attempt<Error>([&] {
    ExportRequest request = make_request(ui, window_state);
    const bool is_folder = !figure_ && request.format == FileFormat::png;
    const std::string extension = is_folder ? "" : fmt::format(".{}", name_of(request.format));
    if (where == To::clipboard)
      return ui.exporter.add(std::move(request), Exporter::Naming::as_given);
    request.path = window_state.output_folder() / (file_stem() + extension);
    if (where == To::folder)
      return ui.exporter.add(std::move(request), Exporter::Naming::never_overwrite);
    window_state.file_chooser.open(
        {is_folder ? tr("Name a new folder for the slides") : tr("Save the export"),
         is_folder ? std::vector<std::string>() : std::vector{extension}, unused_path(request.path),
         [&window_state, &exporter = ui.exporter,
          request](const std::filesystem::path& chosen) mutable {
           request.path = chosen;
           window_state.preferences.export_folder = path_text(chosen.parent_path());
           exporter.add(std::move(request), Exporter::Naming::as_given);
         }});
  });
}

void ExportDialog::draw_preview(Context& ui, const WindowState& window_state) const {
  const SlideStyle& style = window_state.preferences.slide;
  const Box page = page_of(style.pixels);
  const ImVec2 available = ImGui::GetContentRegionAvail();
  const Box placed = Box{0, 0, available.x, available.y}.fitted(page.width, page.height);
  ImGui::SetCursorPos(corner_of(placed));
  const ThemeScope on_page(ui.theme, static_cast<float>(placed.width / page.width),
                           theme_of(style.background));
  ScreenCanvas canvas(ui, "Preview", {page.width - 1, page.height - 1});
  draw_background(canvas, page, style.background);
  if (!ui.lesson.hides_result())
    draw_exported_slide(canvas, page, shown_slide(ui, window_state), style);
}

void ExportDialog::draw_choices(Context& ui, WindowState& window_state) {
  Preferences& preferences = window_state.preferences;
  heading(ui, figure_ ? tr("Export: {}", tr_data(name_of(*figure_)))
                      : tr_n("Export {} slide", "Export {} slides",
                             count_slides(ui.document.open_deck().deck, audience_)));
  const std::vector<FileFormat> offered = formats();
  std::vector<Choice> choices(offered.size());
  std::ranges::transform(offered, choices.begin(), choice_of);
  std::size_t chosen = std::ranges::find(offered, format(window_state)) - offered.begin();
  if (segments(ui, "Format", chosen, std::span<const Choice>(choices)))
    preferences.export_format = offered[chosen];
  remark(ui, !figure_ && chosen == 0 ? tr("A folder of numbered slides.")
                                     : choices[chosen].explanation);
  ImGui::Spacing();
  ImGui::BeginDisabled(format(window_state) == FileFormat::csv);
  text(ui, tr("Size"), {ui.colours().muted});
  choose_size(ui, preferences.slide.pixels);
  text(ui, tr("Background"), {ui.colours().muted});
  segments(ui, "Background", preferences.slide.background);
  ImGui::Spacing();
  checkbox(ui, tr("Diagram only"), preferences.slide.is_diagram_only,
           tr("Leaves out the caption, a lesson's text and the footer."));
  ImGui::EndDisabled();
  if (!figure_) {
    bool is_for_students = audience_ == Audience::students;
    checkbox(ui, tr("For students"), is_for_students, {});
    audience_ = is_for_students ? Audience::students : Audience::lecturer;
    return remark(ui, is_for_students ? tr("The answers and the speaker's notes are left out.")
                                      : tr("Each question is followed by its answer. PNG and PPTX "
                                           "keep the speaker's notes."));
  }
  if (preferences.slide.is_diagram_only && format(window_state) != FileFormat::csv) return;
  text(ui, tr("Caption"), {ui.colours().muted});
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputTextWithHint("##Caption", shown(tr("none")).c_str(), &caption_);
  ui.mark("Slide caption");
}

void ExportDialog::draw_buttons(Context& ui, WindowState& window_state) {
  ImGui::SetCursorPosY(ImGui::GetWindowHeight() - ImGui::GetFrameHeight() - ui.points(44));
  const std::filesystem::path folder = real_path(window_state.output_folder());
  text(ui, tr("Save never overwrites. It writes to"), {ui.colours().muted, text_size::small});
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ui.points(6));
  clipped_text(ui, verbatim(path_text(folder)), {ui.colours().muted, text_size::small});
  ImGui::SetCursorPosY(ImGui::GetWindowHeight() - ImGui::GetFrameHeight());
  if (main_button(ui, tr("Save"))) send(ui, window_state, To::folder);
  ImGui::SameLine();
  if (button(ui, tr("Save as"))) send(ui, window_state, To::chosen_file);
  ImGui::SameLine();
  ImGui::BeginDisabled(!figure_);
  if (button(ui, tr("Copy"))) send(ui, window_state, To::clipboard);
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button(ui, tr("Close"))) is_open_ = false;
}

void ExportDialog::draw(Context& ui, WindowState& window_state) {
  draw_dialog(ui, "Export", {1100, 490}, is_open_, [&] {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, 0U);
    if (ImGui::BeginChild("Slide", {-ui.points(280), 0}, 0, ImGuiWindowFlags_NoScrollbar))
      draw_preview(ui, window_state);
    ImGui::EndChild();
    ImGui::SameLine(0, ui.points(16));
    if (ImGui::BeginChild("Choices", {}, 0, ImGuiWindowFlags_NoScrollbar)) {
      draw_choices(ui, window_state);
      draw_buttons(ui, window_state);
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
  });
}

}  // namespace warpscope
