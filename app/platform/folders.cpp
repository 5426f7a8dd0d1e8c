#include "platform/folders.h"

#include <cstdlib>
#include <random>

#include "base/error.h"
#include "base/parse.h"
#include "platform/environment.h"
#include "platform/output_file.h"
#include "platform/paths.h"

namespace warpscope {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr const char* home_variable = "USERPROFILE";
constexpr const char* temporary_folder_variable = "TMP";
#else
constexpr const char* home_variable = "HOME";
constexpr const char* temporary_folder_variable = "TMPDIR";
#endif

fs::path from_environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? fs::path() : fs::path(value);
}

}  // namespace

fs::path home_folder() { return from_environment(home_variable); }

fs::path settings_folder() {
#ifdef _WIN32
  const fs::path base = from_environment("APPDATA");
  return base.empty() ? base : base / "Warpscope";
#else
  const fs::path chosen = from_environment("XDG_CONFIG_HOME");
  if (chosen.is_absolute()) return chosen / "warpscope";
  const fs::path home = home_folder();
#ifdef __APPLE__
  return home.empty() ? home : home / "Library/Application Support/Warpscope";
#else
  return home.empty() ? home : home / ".config/warpscope";
#endif
#endif
}

void keep_temporary_files_in(const std::filesystem::path& folder) {
  set_environment_path(temporary_folder_variable, folder);
}

ScratchFolder::ScratchFolder() {
  std::error_code failure;
  const fs::path parent = fs::temp_directory_path(failure);
  // Another process may have taken the name, which is no error.
  for (bool is_made = false; !is_made && !failure;) {
    path_ = absolute_path(parent) / fmt::format("warpscope-{:08x}", std::random_device()());
    is_made = fs::create_directory(path_, failure);
  }
  if (failure) {
    throw InputError("cannot make a temporary folder: {}; set {} to a writable folder",
                     tr_data(failure.message()), temporary_folder_variable);
  }
  fs::permissions(path_, fs::perms::owner_all, failure);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path find_on_path(std::string_view program) {
#ifdef _WIN32
  constexpr char separator = ';';
  const std::string file = fmt::format("{}.exe", program);
#else
  constexpr char separator = ':';
  const std::string_view file = program;
#endif
  const std::string folders = path_text(from_environment("PATH"));
  for (const std::string_view folder : split(folders, separator)) {
    fs::path candidate = path_from_utf8(folder) / file;
    std::error_code ignored;
    if (!folder.empty() && fs::is_regular_file(candidate, ignored)) return candidate;
  }
  return {};
}

}  // namespace warpscope
