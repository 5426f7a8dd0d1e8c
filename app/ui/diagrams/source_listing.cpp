#include "ui/diagrams/source_listing.h"

#include <array>
#include <cctype>

namespace warpscope {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '#';
}

Colour colour_of_word(std::string_view word, const Colours& colours) {
  constexpr std::array keywords{"auto",   "bool",     "break",    "class",  "const",    "constexpr",
                                "double", "else",     "float",    "for",    "if",       "int",
                                "return", "struct",   "template", "true",   "unsigned", "void",
                                "while",  "continue", "false",    "nullptr"};
  if (word == "threadIdx") return colours.lane;
  if (word == "blockIdx" || word == "blockDim") return colours.block;
  if (word == "gridDim") return colours.grid;
  if (word.starts_with("__") || word.starts_with('#')) return colours.sm;
  return std::ranges::find(keywords, word) != keywords.end() ? colours.accent : colours.text;
}

}  // namespace

void draw_code(Canvas& canvas, Spot at, std::string_view line, double size) {
  while (!line.empty()) {
    const bool is_comment = line.starts_with("//");
    const bool is_word = is_word_letter(line.front());
    std::size_t length = is_comment ? line.size() : 1;
    while (length < line.size() && is_word_letter(line[length]) == is_word &&
           !line.substr(length).starts_with("//")) {
      ++length;
    }
    const std::string_view token = line.substr(0, length);
    const TextStyle style{
        is_comment ? canvas.colours().muted : colour_of_word(token, canvas.colours()), size,
        Font::mono};
    canvas.text(at, token, style);
    at.x += canvas.text_width(token, style);
    line.remove_prefix(length);
  }
}

double code_width(const Canvas& canvas, std::size_t characters, double size) {
  return static_cast<double>(characters) * canvas.text_width("0000000000", {{}, size, Font::mono}) /
         10;
}

}  // namespace warpscope
