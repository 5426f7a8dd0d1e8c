#include "exec/ascii_file_names.h"

#include "base/parse.h"

namespace warpscope {
namespace {

// `format` writes one byte that is not ASCII.
std::string in_ascii(std::string_view name, fmt::format_string<const unsigned char&> format) {
  std::string text;
  for (const unsigned char byte : name)
    byte < 0x80 ? text += static_cast<char>(byte) : text += fmt::format(format, byte);
  return text;
}

}  // namespace

AsciiFileNames::AsciiFileNames(Nvrtc::Input input) : input_(std::move(input)) {
  const auto rename = [&](const std::string& name) {
    return real_names_.emplace(in_ascii(name, "%{:02X}"), name).first->first.c_str();
  };
  input_.file_name = rename(input_.file_name);
  for (const char*& name : input_.header_names) name = rename(name);
  for (const auto& [ascii, real] : real_names_) {
    if (ascii == real) continue;
    const std::string before = fmt::format("#include \"{}\"", real);
    const std::string after = fmt::format("#include \"{}\"", ascii);
    input_.source = replaced(input_.source, before, after);
    for (const char*& text : input_.header_texts) {
      if (std::string_view(text).find(before) != std::string_view::npos)
        text = texts_.emplace_back(replaced(text, before, after)).c_str();
    }
  }
}

Nvrtc::Output AsciiFileNames::with_real_names(Nvrtc::Output output) const {
  for (const auto& [ascii, real] : real_names_) {
    if (ascii != real) output.log = replaced(output.log, ascii, real);
  }

  std::string ptx;
  for (const std::string_view line : split(output.ptx, '\n')) {
    ptx += line.starts_with("\t.file\t") ? file_directive_with_real_name(line) : std::string(line);
    ptx += '\n';
  }
  if (!output.ptx.empty()) output.ptx = std::move(ptx);
  return output;
}

// NVRTC puts the current folder before a relative name. That is dropped, as it may be damaged too.
std::string AsciiFileNames::file_directive_with_real_name(std::string_view line) const {
  const std::size_t open = line.find('"') + 1;
  const std::string path = replaced(line.substr(open, line.rfind('"') - open), "\\\\", "\\");
  for (const auto& [ascii, real] : real_names_) {
    if (!path.ends_with(ascii)) continue;
    return fmt::format("{}{}\"", line.substr(0, open),
                       in_ascii(replaced(real, "\\", "\\\\"), "\\{:03o}"));
  }
  return std::string(line);
}

}  // namespace warpscope
