#include "platform/output_file.h"

#include <cerrno>
#include <random>
#include <system_error>

#include "base/error.h"
#include "base/parse.h"
#include "platform/paths.h"

namespace warpscope {

namespace fs = std::filesystem;

fs::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string path_text(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path unused_path(const fs::path& wanted) {
  fs::path candidate = wanted;
  std::error_code ignored;
  for (int number = 2; fs::exists(candidate, ignored); ++number) {
    candidate.replace_filename(path_from_utf8(
        fmt::format("{}-{}{}", path_text(wanted.stem()), number, path_text(wanted.extension()))));
  }
  return candidate;
}

bool make_folder(const fs::path& folder) {
  std::error_code failure;
  const bool is_new = fs::create_directories(folder, failure);
  if (failure)
    throw InputError("cannot make the folder '{}': {}", path_text(folder),
                     tr_data(failure.message()));
  return is_new;
}

void check_writable(const fs::path& path) { const OutputFile probe(path); }

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (failure == std::errc::filename_too_long) {
    throw InputError("cannot write '{}': {}; choose a shorter name", path_text(path),
                     tr_data(failure.message()));
  }
  if (!path.has_filename() || (fs::exists(status) && !fs::is_regular_file(status))) {
    throw InputError("cannot write '{}': it is a folder or a device; name a file", path_text(path));
  }
  if (fs::exists(status)) {
    // Renaming would replace a file that the user has protected, or a link instead of its target.
    if (!std::ofstream(path, std::ios::app)) {
      throw InputError(
          "cannot write '{}': it is read-only or open in another program; choose another name",
          path_text(path));
    }
    path_ = real_path(path);
  }
  partial_ = path_.parent_path() / fmt::format(".warpscope-{:08x}.partial", std::random_device()());
  stream_.open(partial_, std::ios::binary);
  if (!stream_) {
    throw InputError("cannot write '{}': {}; choose a folder that exists and is writable",
                     path_text(path), tr_data(std::generic_category().message(errno)));
  }
}

OutputFile::~OutputFile() {
  stream_.close();
  std::error_code ignored;
  fs::remove(partial_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (!stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()))) fail();
}

void OutputFile::close() {
  if (stream_.is_open()) stream_.close();
  if (!stream_) fail();
}

void OutputFile::commit() {
  close();
  std::error_code failure;
  fs::rename(partial_, path_, failure);
  if (failure)
    throw Error("could not write '{}': {}", path_text(path_), tr_data(failure.message()));
}

void OutputFile::fail() const {
  throw Error("could not write '{}': {}; no earlier file was changed", path_text(path_),
              tr_data(std::generic_category().message(errno)));
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

std::string extension_of(const std::filesystem::path& path) {
  return lower_case(path_text(path.extension()));
}

}  // namespace warpscope
