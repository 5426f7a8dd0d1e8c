#include <imgui_internal.h>

#include <cctype>
#include <cmath>

#include "figures/glossary.h"
#include "ui/widgets.h"

namespace warpscope::widgets {
namespace {

constexpr double badge_text_size = 15;
constexpr double badge_padding = 6;

ImVec2 extent_of(std::string_view words) {
  return ImGui::CalcTextSize(words.data(), words.data() + words.size());
}

}  // namespace

FontScope::FontScope(const Context& ui, Font font, double size) {
  ImGui::PushFont(ui.theme.font(font), std::max(std::round(ui.points(size)), 1.0F));
}

void text(const Context& ui, std::string_view words, const TextStyle& style) {
  const FontScope font(ui, style.font, style.size);
  ImGui::PushStyleColor(ImGuiCol_Text, packed(style.colour));
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void paragraph(const Context& ui, std::string_view words, const TextStyle& style) {
  ImGui::PushTextWrapPos(0);
  text(ui, words, style);
  ImGui::PopTextWrapPos();
}

void remark(const Context& ui, std::string_view words) {
  paragraph(ui, words, {ui.colours().muted, text_size::small});
}

void clipped_text(const Context& ui, std::string_view words, const TextStyle& style, float width) {
  bool is_cut = false;
  {
    const FontScope font(ui, style.font, style.size);
    const ImVec2 whole = extent_of(words);
    ImVec2 corner = ImGui::GetCursorScreenPos();
    corner.y += ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset;
    is_cut = whole.x > width;
    ImGui::Dummy({std::clamp(width, 0.0F, whole.x), whole.y});
    ImGui::PushStyleColor(ImGuiCol_Text, packed(style.colour));
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), corner,
                              {corner.x + width, corner.y + whole.y}, corner.x + width,
                              words.data(), words.data() + words.size(), &whole);
    ImGui::PopStyleColor();
  }
  if (is_cut) explain(words);
}

void heading(const Context& ui, std::string_view words) {
  text(ui, words, {ui.colours().text, text_size::body + 1, Font::bold});
}

void tooltip(std::string_view words) {
  if (words.empty() || !ImGui::BeginTooltip()) return;
  ImGui::PushTextWrapPos(ImGui::GetFontSize() * 18);
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void explain(std::string_view words) {
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip) && !ImGui::IsItemActive()) tooltip(words);
}

float badge_width(const Context& ui, Source source) {
  const FontScope font(ui, Font::bold, badge_text_size);
  return extent_of(name_of(source)).x + 2 * ui.points(badge_padding);
}

void source_badge(const Context& ui, Source source, std::string_view detail) {
  const float line_height = std::max(ImGui::GetCurrentWindow()->DC.CurrLineSize.y, ui.points(18));
  const ImVec2 size{badge_width(ui, source), ui.points(18)};
  ImVec2 corner = ImGui::GetCursorScreenPos();
  corner.y += std::floor((line_height - size.y) / 2);
  ImGui::Dummy({size.x, line_height});

  const Colour colour = source == Source::modelled ? ui.colours().warning : ui.colours().muted;
  const std::string_view name = name_of(source);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRect(corner, {corner.x + size.x, corner.y + size.y}, packed(colour.faded(0.6)),
               size.y / 2);
  list.AddText(ui.theme.font(Font::bold), std::round(ui.points(badge_text_size)),
               {corner.x + ui.points(badge_padding), corner.y + ui.points(1)}, packed(colour),
               name.data(), name.data() + name.size());
  explain(fmt::format("{} {}", glossary::meaning_of(source), detail));
}

void same_line_at_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

void fact(const Context& ui, std::string_view name, Colour name_colour, std::string_view value,
          std::string_view explanation) {
  ImGui::BeginGroup();
  text(ui, name, {name_colour});
  const FontScope font(ui, Font::bold);
  same_line_at_right(extent_of(value).x);
  ImGui::TextUnformatted(value.data(), value.data() + value.size());
  ImGui::EndGroup();
  const FontScope plain(ui, Font::regular);
  explain(explanation);
}

}  // namespace warpscope::widgets
