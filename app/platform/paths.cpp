#include "platform/paths.h"

#include <algorithm>

#include "platform/output_file.h"

#ifdef _WIN32
#include <windows.h>
#endif

namespace warpscope {

namespace fs = std::filesystem;

std::string portable_path_text(const fs::path& path) {
  std::string text = path_text(path);
  std::ranges::replace(text, static_cast<char>(fs::path::preferred_separator), '/');
  return text;
}

#ifdef _WIN32

fs::path normal_path(const fs::path& path) {
  const std::wstring normal = path.lexically_normal().native();
  return portable_path_text(path).starts_with("//") ? L'\\' + normal : normal;
}

fs::path absolute_path(const fs::path& path) {
  const wchar_t* const given = path.empty() ? L"." : path.c_str();
  std::wstring full(GetFullPathNameW(given, 0, nullptr, nullptr), L'\0');
  full.resize(GetFullPathNameW(given, static_cast<DWORD>(full.size()), full.data(), nullptr));
  return full;
}

fs::path real_path(const fs::path& path) {
  const fs::path full = absolute_path(path);
  return full.has_filename() ? full : full.parent_path();
}

// std::filesystem has only whole seconds here, and would miss a second save.
std::optional<std::int64_t> modification_stamp(const fs::path& file) {
  WIN32_FILE_ATTRIBUTE_DATA attributes{};
  if (GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &attributes) == 0)
    return std::nullopt;
  return std::int64_t{attributes.ftLastWriteTime.dwHighDateTime} << 32 |
         attributes.ftLastWriteTime.dwLowDateTime;
}

#else

fs::path normal_path(const fs::path& path) { return path.lexically_normal(); }

fs::path absolute_path(const fs::path& path) {
  std::error_code failure;
  return path.empty() ? fs::current_path(failure) : fs::absolute(path, failure);
}

fs::path real_path(const fs::path& path) {
  std::error_code failure;
  return fs::weakly_canonical(absolute_path(path), failure);
}

std::optional<std::int64_t> modification_stamp(const fs::path& file) {
  std::error_code failure;
  const fs::file_time_type time = fs::last_write_time(file, failure);
  if (failure) return std::nullopt;
  return time.time_since_epoch().count();
}

#endif

}  // namespace warpscope
