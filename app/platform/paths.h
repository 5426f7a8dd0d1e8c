// Use these instead of std::filesystem's own. On Windows, those turn a network path such as
// \\server\share into a local one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace warpscope {

// Without "." and "..".
std::filesystem::path normal_path(const std::filesystem::path& path);
// The empty path is the current folder.
std::filesystem::path absolute_path(const std::filesystem::path& path);
// Absolute and normal, with symbolic links followed. The file need not exist.
std::filesystem::path real_path(const std::filesystem::path& path);

// In UTF-8 and with forward slashes, which every system reads.
std::string portable_path_text(const std::filesystem::path& path);

// Changes whenever the file is written. Empty if the file is missing.
std::optional<std::int64_t> modification_stamp(const std::filesystem::path& file);

}  // namespace warpscope
