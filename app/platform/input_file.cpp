#include "platform/input_file.h"

#include <SDL3/SDL_stdinc.h>

#include <cerrno>
#include <fstream>

#include "base/error.h"
#include "base/format.h"
#include "platform/output_file.h"

namespace warpscope {

std::string read_file(const std::filesystem::path& path, std::int64_t max_bytes) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure)
    throw InputError("cannot open '{}': {}", path_text(path), tr_data(failure.message()));
  if (size > static_cast<std::uintmax_t>(max_bytes)) {
    throw InputError("cannot open '{}': it is larger than the limit of {}", path_text(path),
                     format_bytes(max_bytes));
  }
  std::string bytes(size, '\0');
  errno = EIO;  // stays if the file has become shorter
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InputError("cannot read '{}': {}", path_text(path),
                     tr_data(std::generic_category().message(errno)));
  }
  return bytes;
}

bool file_exists(const std::filesystem::path& path) {
  std::error_code failure;
  const bool exists = std::filesystem::exists(path, failure);
  if (failure == std::errc::permission_denied)
    throw InputError("cannot open '{}': {}", path_text(path), tr_data(failure.message()));
  return exists;
}

std::string as_utf8(std::string_view bytes) {
  std::string text(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
  std::size_t unread = 0;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    text.resize(2 * bytes.size());
    const char* from = bytes.data() + 2;
    char* to = text.data();
    std::size_t space_left = text.size();
    unread = bytes.size() - 2;
    SDL_iconv_t converter = SDL_iconv_open("UTF-8", bytes[0] == '\xff' ? "UTF-16LE" : "UTF-16BE");
    SDL_iconv(converter, &from, &unread, &to, &space_left);
    SDL_iconv_close(converter);
    text.resize(text.size() - space_left);
  }
  // No text starts with a zero byte, but UTF-16 without its mark has one beside the first letter.
  if (unread > 0 || text.find('\0') < 2) {
    throw InputError(
        "it is neither UTF-8 text nor UTF-16 with a byte order mark; save it as UTF-8");
  }
  return text;
}

}  // namespace warpscope
