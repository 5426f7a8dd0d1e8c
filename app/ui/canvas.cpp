#include "ui/canvas.h"

#include <array>
#include <cmath>
#include <string>

#include "core/parse.h"

namespace warpscope {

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

double Canvas::paragraph(Box box, std::string_view words, const TextStyle& style) {
  const double x = box.x + static_cast<int>(style.align) / 2.0 * box.width;
  double y = box.y;
  std::string row;
  const auto finish_row = [&] {
    text({x, y + style.size / 2}, row, style);
    y += style.size;
    row.clear();
  };
  for (const std::string_view word : split(words, ' ')) {
    if (!row.empty() && text_width(row + ' ' + std::string(word), style) > box.width) finish_row();
    if (!row.empty()) row += ' ';
    row += word;
  }
  finish_row();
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
