#include "figures/canvas.h"

#include <array>
#include <cmath>
#include <string>

#include "core/parse.h"
#include "core/utf8.h"

namespace warpscope {

namespace {

// With the spaces before it. A Chinese character is a word, with the punctuation after it.
std::string_view take_word(std::string_view& text) {
  const auto is_ideograph = [](char32_t code) { return code >= 0x3040 && code <= 0x9fff; };
  const auto is_wide_stop = [](char32_t code) {
    return std::u32string_view(U"，。、：；！？）").find(code) != std::u32string_view::npos;
  };
  std::string_view rest = text.substr(std::min(text.find_first_not_of(' '), text.size() - 1));
  char32_t last = take_character(rest);
  for (std::string_view ahead = rest; !ahead.empty(); rest = ahead) {
    const char32_t next = take_character(ahead);
    const bool may_break =
        next == ' ' || is_ideograph(next) || is_ideograph(last) || is_wide_stop(last);
    if (may_break && !is_wide_stop(next)) break;
    last = next;
  }
  const std::string_view word = text.substr(0, text.size() - rest.size());
  text = rest;
  return word;
}

}  // namespace

void Canvas::line(Spot from, Spot to, Colour colour, double thickness) {
  polyline(std::array{from, to}, colour, thickness);
}

bool Canvas::label(Box box, std::string_view words, TextStyle style) {
  constexpr double smallest_size = 11;
  style.size = std::floor(std::min(style.size, box.height + 2));
  if (style.size < smallest_size) return false;
  const double width = text_width(words, style);
  if (width > box.width) style.size = std::floor(style.size * box.width / width);
  if (style.size < smallest_size) return false;
  const double share = static_cast<int>(style.align) / 2.0;
  text({box.x + share * box.width, box.middle().y}, words, style);
  return true;
}

void Canvas::shortened(Box box, std::string_view words, TextStyle style) {
  std::string line = replaced(words, "\n", " ");
  const double least_size = std::min(style.size, std::max(0.7 * style.size, 13.0));
  style.size = std::clamp(style.size * box.width / std::max(text_width(line, style), 1.0),
                          least_size, style.size);
  if (text_width(line, style) > 1.01 * box.width) {
    std::string_view rest = line;
    std::string kept;
    for (std::string longer; !rest.empty(); kept = longer) {
      append_utf8(longer, take_character(rest));
      if (text_width(longer + "…", style) > box.width) break;
    }
    line = kept + "…";
  }
  label(box, line, style);
}

std::vector<std::string> Canvas::wrapped(std::string_view words, double width,
                                         const TextStyle& style) const {
  std::vector<std::string> rows;
  for (std::string_view line : split(words, '\n')) {
    rows.emplace_back();
    while (!line.empty()) {
      const std::string_view word = take_word(line);
      const std::string longer = rows.back() + std::string(word);
      if (!rows.back().empty() && text_width(longer, style) > width) {
        rows.emplace_back(trimmed(word));
      } else {
        rows.back() = longer;
      }
    }
  }
  return rows;
}

double Canvas::paragraph(Box box, std::string_view words, const TextStyle& style) {
  const double x = box.x + static_cast<int>(style.align) / 2.0 * box.width;
  double y = box.y;
  for (const std::string& row : wrapped(words, box.width, style)) {
    text({x, y + style.size / 2}, row, style);
    y += style.size;
  }
  return y - box.y;
}

void Canvas::hatch(Box box, Colour colour) {
  constexpr double gap = 7;
  if (box.width <= 0 || box.height <= 0) return;
  // Lines of constant x + y, so that neighbouring boxes join up.
  const auto first = static_cast<int>(std::ceil((box.x + box.y) / gap));
  for (int index = first; index * gap < box.right() + box.bottom(); ++index) {
    const double sum = index * gap;
    const double left = std::max(box.x, sum - box.bottom());
    const double right = std::min(box.right(), sum - box.y);
    line({left, sum - left}, {right, sum - right}, colour);
  }
}

}  // namespace warpscope
