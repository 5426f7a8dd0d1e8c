#include "inspection/program_code.h"

#include <algorithm>

#include "analysis/explain/source_text.h"
#include "base/error.h"
#include "base/format.h"
#include "base/parse.h"
#include "exec/programs/hosted/include_directives.h"
#include "platform/output_file.h"
#include "platform/paths.h"
#include "platform/source_file.h"

namespace warpscope {
namespace {

constexpr std::string_view header_comment = "// warpscope header: ";

// A header may lie this many folders above the program.
constexpr std::string_view nested_folder = "a/b/c/d";

bool stays_in_folder(std::string_view name) {
  const std::filesystem::path path =
      (std::filesystem::path(nested_folder) / path_from_utf8(name)).lexically_normal();
  return name.size() < 250 && name.find_first_of(std::string_view("\n\r\"\\:\0", 6)) == name.npos &&
         path.is_relative() && *path.begin() != ".." && path.has_filename() && !name.empty() &&
         !name.ends_with('.');
}

std::string read_source(const std::filesystem::path& path) {
  return read_source_text(path, ProgramCode::max_bytes);
}

std::string program_name_for(const std::filesystem::path& path) {
  const std::string name = path_text(path.filename().replace_extension(".cu"));
  return stays_in_folder(name) ? name : std::string(ProgramCode::default_name);
}

}  // namespace

ProgramCode::ProgramCode(std::vector<SourceFile> files, bool trusted) : is_trusted(trusted) {
  std::size_t bytes = 0;
  for (const SourceFile& file : files) {
    bytes += file.text.size();
    if (!stays_in_folder(file.name))
      throw InputError("'{}' is not a valid name for a file of a program", file.name);
  }
  if (files.front().name.find('/') != std::string::npos || !files.front().name.ends_with(".cu"))
    throw InputError("a program needs a name such as main.cu, not '{}'", files.front().name);
  if (bytes > max_bytes || files.size() > max_files) {
    throw InputError(
        "a program may have at most {} files, with {} in total; use `exec` for a larger one",
        max_files, format_bytes(max_bytes));
  }
  files_ = std::make_shared<const std::vector<SourceFile>>(std::move(files));
}

const SourceFile* ProgramCode::find(std::string_view file_name) const {
  const auto found = std::ranges::find(*files_, file_name, &SourceFile::name);
  return found == files_->end() ? nullptr : &*found;
}

bool ProgramCode::has_main() const {
  return std::ranges::any_of(*files_, [](const SourceFile& file) {
    const TokenisedFile source = tokenise(file.text, {});
    for (std::size_t at = 0; at < source.tokens.size(); at = after_group(source.tokens, at)) {
      if (source.tokens[at] == "main" && token_at(source.tokens, at + 1) == "(") return true;
    }
    return false;
  });
}

std::string ProgramCode::headers_text() const {
  std::string joined;
  for (const SourceFile& file : std::span(*files_).subspan(1))
    joined += fmt::format("{}{}\n{}\n", header_comment, file.name, file.text);
  return joined;
}

ProgramCode ProgramCode::with_name(std::string_view file_name) const {
  std::vector<SourceFile> files = *files_;
  files.front().name = trimmed(file_name);
  return {std::move(files), false};
}

ProgramCode ProgramCode::with_text(std::string_view source) const {
  std::vector<SourceFile> files = *files_;
  files.front().text = replaced(source, "\r\n", "\n");
  return {std::move(files), false};
}

ProgramCode ProgramCode::with_headers_text(std::string_view joined) const {
  std::vector<SourceFile> files{files_->front()};
  if (joined.ends_with('\n')) joined.remove_suffix(1);
  for (const std::string_view line : split(joined, '\n')) {
    if (line.starts_with(header_comment)) {
      files.push_back({std::string(trimmed(line.substr(header_comment.size())))});
    } else if (files.size() > 1) {
      files.back().text.append(line).append("\n");
    } else if (!trimmed(line).empty()) {
      throw InputError("each header must start with a line such as '{}common.h'", header_comment);
    }
  }
  for (SourceFile& header : std::span(files).subspan(1)) {
    if (!header.text.empty()) header.text.pop_back();
  }
  return {std::move(files), false};
}

bool ProgramCode::has_same_files(const ProgramCode& other) const {
  return files_ == other.files_ ||
         std::ranges::equal(*files_, *other.files_, [](const auto& one, const auto& another) {
           return one.name == another.name && one.text == another.text;
         });
}

ProgramCode read_program(const std::filesystem::path& path) {
  return program_beside(path, read_source(path));
}

ProgramCode read_program_alone(const std::filesystem::path& path) {
  return {{{program_name_for(path), read_source(path)}}, false};
}

ProgramCode program_beside(const std::filesystem::path& path, std::string text) {
  std::vector<SourceFile> files{{program_name_for(path), std::move(text)}};
  for (std::size_t done = 0; done < files.size() && files.size() <= ProgramCode::max_files;
       ++done) {
    const SourceFile includer = files[done];
    with_includes_replaced(includer.text, [&](const std::optional<HeaderName>& header) {
      if (!header || !header->is_quoted) return std::string();
      const std::filesystem::path relative =
          (path_from_utf8(includer.name).parent_path() / path_from_utf8(header->name))
              .lexically_normal();
      const std::string own_name = replaced(path_text(relative), "\\", "/");
      // A program is saved in decks and pictures, so it must not pull in any other kind of file.
      constexpr std::array endings{".h",  ".hpp", ".hh",  ".hxx", ".cuh",
                                   ".cu", ".inc", ".inl", ".c",   ".cpp"};
      std::error_code is_missing;
      if (stays_in_folder(own_name) && std::ranges::count(endings, extension_of(relative)) > 0 &&
          std::ranges::count(files, own_name, &SourceFile::name) == 0 &&
          std::filesystem::is_regular_file(path.parent_path() / relative, is_missing))
        files.push_back({own_name, read_source(path.parent_path() / relative)});
      return std::string();
    });
  }
  return {std::move(files), false};
}

std::filesystem::path write_program(const ProgramCode& code, const std::filesystem::path& root) {
  std::filesystem::path folder = root / nested_folder;
  std::filesystem::create_directories(folder);
  for (const SourceFile& file : code.files()) {
    const std::filesystem::path path = normal_path(folder / path_from_utf8(file.name));
    std::filesystem::create_directories(path.parent_path());
    write_file(path, source_bytes(file.text));
  }
  return folder;
}

}  // namespace warpscope
