#include "sim/printf_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <optional>

namespace warpscope {
namespace {

constexpr std::int64_t max_field_width = 1 << 20;

struct PrintfConversion {
  std::string flags;
  int width = 0;
  int precision = -1;  // negative if there is none
  int bits = 32;       // of an integer
  char letter = 0;
};

std::string_view take_any_of(std::string_view& text, std::string_view characters) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(taken.size());
  return taken;
}

int take_field_width(std::string_view& text, PrintfArguments& arguments) {
  std::int64_t number = 0;
  if (text.starts_with('*')) {
    text.remove_prefix(1);
    number = static_cast<std::int32_t>(arguments.next(4));
  } else {
    for (const char digit : take_any_of(text, "0123456789")) {
      number = std::min(number * 10 + (digit - '0'), max_field_width);
    }
  }
  return static_cast<int>(std::clamp(number, -max_field_width, max_field_width));
}

// Takes what follows a percent sign.
PrintfConversion take_conversion(std::string_view& text, PrintfArguments& arguments) {
  PrintfConversion conversion{.flags = std::string(take_any_of(text, "-+ #0'"))};
  std::erase(conversion.flags, '\'');
  conversion.width = take_field_width(text, arguments);
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    conversion.precision = take_field_width(text, arguments);
  }
  const std::string_view length = take_any_of(text, "hlLqjzt");
  if (!length.empty()) conversion.bits = length == "hh" ? 8 : length == "h" ? 16 : 64;
  // NVRTC gives `long` the size that it has on this system.
  if (length == "l") conversion.bits = 8 * sizeof(long);
  if (!text.empty()) {
    conversion.letter = text.front();
    text.remove_prefix(1);
  }
  return conversion;
}

template <class Number>
std::string printed_number(const PrintfConversion& conversion, Number number) {
  const std::string format = fmt::format("%{}*.*{}{}", conversion.flags,
                                         std::is_integral_v<Number> ? "ll" : "", conversion.letter);
  const auto print_into = [&](std::string& text) {
    return static_cast<std::size_t>(std::snprintf(text.data(), text.size() + 1, format.c_str(),
                                                  conversion.width, conversion.precision, number));
  };
  std::string text(64, ' ');
  const std::size_t size = print_into(text);
  const bool has_fitted = size <= text.size();
  text.resize(size);
  if (!has_fitted) print_into(text);
  return text;
}

std::string padded_text(const PrintfConversion& conversion, const std::string& text) {
  const auto width = static_cast<std::size_t>(std::abs(conversion.width));
  const std::string padding(width - std::min(width, text.size()), ' ');
  const bool is_left_aligned =
      conversion.width < 0 || conversion.flags.find('-') != std::string::npos;
  return is_left_aligned ? text + padding : padding + text;
}

std::optional<std::string> converted(const PrintfConversion& conversion,
                                     PrintfArguments& arguments) {
  const auto is_one_of = [&](std::string_view letters) {
    return letters.find(conversion.letter) != std::string_view::npos;
  };
  if (is_one_of("diouxX")) {
    const int unused_bits = 64 - conversion.bits;
    const unsigned long long bits = arguments.next(conversion.bits == 64 ? 8 : 4) << unused_bits;
    if (!is_one_of("di")) return printed_number(conversion, bits >> unused_bits);
    return printed_number(conversion, static_cast<long long>(bits) >> unused_bits);
  }
  if (is_one_of("fFeEgGaA")) {
    return printed_number(conversion, std::bit_cast<double>(arguments.next(8)));
  }
  if (is_one_of("c")) return padded_text(conversion, {static_cast<char>(arguments.next(4))});
  if (is_one_of("%")) return "%";
  if (!is_one_of("spn")) return std::nullopt;

  const std::uint64_t address = arguments.next(8);
  if (is_one_of("n")) return "";
  if (is_one_of("p")) {
    return padded_text(conversion, address == 0 ? "(nil)" : fmt::format("{:#x}", address));
  }
  const std::size_t max_bytes = conversion.precision < 0 ? SIZE_MAX : conversion.precision;
  return padded_text(conversion, address == 0 ? "(null)" : arguments.text_at(address, max_bytes));
}

}  // namespace

std::string format_printf(std::string_view format, PrintfArguments& arguments) {
  std::string text;
  while (true) {
    const std::size_t percent = format.find('%');
    text += format.substr(0, percent);
    if (percent == std::string_view::npos) return text;
    const std::string_view from_percent = format.substr(percent);
    format = from_percent.substr(1);
    const auto part = converted(take_conversion(format, arguments), arguments);
    text += part ? *part : from_percent.substr(0, from_percent.size() - format.size());
  }
}

}  // namespace warpscope
