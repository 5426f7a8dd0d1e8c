#include "ui/theme.h"

#include <implot.h>

#include <algorithm>
#include <cmath>

#include "core/assets.h"

namespace warpscope {
namespace {

constexpr std::string_view mono_file = "fonts/SourceCodePro-Medium.ttf";

ImFont* add_font(std::string_view file, bool merge) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = merge;
  const std::string_view bytes = asset(file);
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                                    static_cast<int>(bytes.size()), 0, &config);
}

// Open Sans has no arrows; the monospace font lends them.
ImFont* add_text_font(std::string_view file) {
  ImFont* font = add_font(file, false);
  add_font(mono_file, true);
  return font;
}

void set_sizes(ImGuiStyle& style, float scale) {
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 3};
  style.ItemSpacing = {8, 6};
  style.ItemInnerSpacing = {6, 4};
  style.CellPadding = {4, 1};
  style.WindowRounding = style.ChildRounding = style.PopupRounding = 8;
  style.FrameRounding = style.GrabRounding = 5;
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 10;
  style.ScaleAllSizes(scale);
  style.FontSizeBase = std::round(text_size::body * scale);
  style.DisabledAlpha = 0.45F;
  style.HoverDelayShort = 0.15F;
}

void set_colours(ImGuiStyle& style, const Colours& colours) {
  const auto set = [&](Colour colour, std::initializer_list<ImGuiCol> slots) {
    for (const ImGuiCol slot : slots) style.Colors[slot] = unpacked(colour);
  };
  set(colours.text, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
  set(colours.muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  set(colours.background, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
  set(colours.pane, {ImGuiCol_ChildBg});
  set(colours.pane.mixed(colours.raised, 0.4), {ImGuiCol_PopupBg, ImGuiCol_TableRowBgAlt});
  set(colours.raised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TableHeaderBg});
  set(colours.raised.mixed(colours.accent, 0.18),
      {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
  set(colours.raised.mixed(colours.accent, 0.3),
      {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_Header,
       ImGuiCol_TextSelectedBg});
  set(colours.accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                       ImGuiCol_NavCursor, ImGuiCol_PlotHistogram});
  set(colours.line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab,
                     ImGuiCol_ScrollbarGrabHovered, ImGuiCol_TableBorderLight});
  set(Colour{0, 0, 0, 140}, {ImGuiCol_ModalWindowDimBg});
  set(colours.pane.faded(0), {ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg});
}

void set_plot_style(const Colours& colours, float scale) {
  ImPlotStyle& plot = ImPlot::GetStyle();
  plot.PlotPadding = {2 * scale, 8 * scale};
  plot.LabelPadding = {5 * scale, 3 * scale};
  plot.PlotMinSize = {20, 20};
  plot.PlotBorderSize = 0;
  plot.LineWeight = 2 * scale;
  plot.MarkerSize = 3.5F * scale;
  plot.MinorAlpha = 0;
  plot.Colors[ImPlotCol_FrameBg] = unpacked(colours.pane.faded(0));
  plot.Colors[ImPlotCol_PlotBg] = unpacked(colours.raised.faded(0.4));
  plot.Colors[ImPlotCol_AxisText] = unpacked(colours.muted);
  plot.Colors[ImPlotCol_AxisGrid] = unpacked(colours.line.faded(0.6));
  plot.Colors[ImPlotCol_AxisTick] = unpacked(colours.line.faded(0));
  plot.Colors[ImPlotCol_LegendBg] = unpacked(colours.pane.faded(0.85));
}

}  // namespace

Theme::Theme()
    : regular_(add_text_font("fonts/OpenSans-Regular.ttf")),
      bold_(add_text_font("fonts/OpenSans-SemiBold.ttf")),
      mono_(add_font(mono_file, false)) {}

void Theme::apply(ThemeChoice choice, ImVec2 window_size, float zoom) {
  const float fit = std::max(1.0F, std::min(window_size.x / 1400, window_size.y / 800));
  // In steps, so that resizing does not make a new font size for every pixel.
  scale_ = std::round(fit * zoom * 20) / 20;
  colours_ = colours_of(choice);
  ImGuiStyle style;
  set_sizes(style, scale_);
  set_colours(style, colours_);
  ImGui::GetStyle() = style;
  set_plot_style(colours_, scale_);
}

ImFont* Theme::font(Font which) const {
  if (which == Font::mono) return mono_;
  return which == Font::bold ? bold_ : regular_;
}

}  // namespace warpscope
