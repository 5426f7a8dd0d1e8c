// Reads values as people type them. Each function throws an InputError that quotes the text.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.h"

namespace warpscope {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

int parse_int(std::string_view text);
double parse_real(std::string_view text);
bool parse_switch(std::string_view text);
// 16x8, 16 x 8, 16×8 or 16,8.
Int2 parse_pair(std::string_view text);
// -0.8,0.156 or -0.8+0.156i.
Complex parse_complex(std::string_view text);
// The index of `text` among `names`, whatever its letter case.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names);

template <class Enum>
Enum parse_enum(std::string_view text) {
  return static_cast<Enum>(parse_choice(text, names_of(Enum{})));
}

}  // namespace warpscope
