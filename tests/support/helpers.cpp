#include "support/helpers.h"

#include <gtest/gtest.h>
#include <png.h>

#include <reproc++/run.hpp>
#include <sstream>

#include "base/error.h"
#include "cli/command_line.h"
#include "gfx/texel.h"
#include "kernels/julia/job.cuh"
#include "platform/child_process.h"
#include "platform/output_file.h"

namespace warpscope::testing {

namespace fs = std::filesystem;

std::string TemporaryFolder::operator/(std::string_view name) const {
  return path_text(path() / path_from_utf8(name));
}

std::vector<std::string> TemporaryFolder::names() const {
  std::vector<std::string> found;
  for (const auto& entry : fs::directory_iterator(path())) {
    found.push_back(path_text(entry.path().filename()));
  }
  std::ranges::sort(found);
  return found;
}

std::string fixture(std::string_view name) {
  const char* moved = std::getenv("WARPSCOPE_FIXTURES");
  return fmt::format("{}/{}", moved != nullptr ? moved : WARPSCOPE_FIXTURES, name);
}

std::string read_bytes(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path_from_utf8(path), std::ios::binary).rdbuf();
  return bytes.str();
}

Image read_png(const std::string& path) {
  const std::string bytes = read_bytes(path);
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_memory(&header, bytes.data(), bytes.size()) == 0) return Image();
  header.format = PNG_FORMAT_RGBA;
  Image image({static_cast<int>(header.width), static_cast<int>(header.height)});
  return png_image_finish_read(&header, nullptr, image.rgba.data(), 0, nullptr) != 0 ? image
                                                                                     : Image();
}

std::vector<std::uint32_t> counts_in(const gl::Texture& texture) {
  std::vector<std::uint32_t> counts(texture.size().area());
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, counts.data());
  for (std::uint32_t& count : counts)
    count = (count & count_mask) == count_mask ? unwritten : count & count_mask;
  return counts;
}

std::string input_error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

std::optional<std::int64_t> resident_bytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    std::int64_t kib = 0;
    if (word == "VmRSS:" && status >> kib) return kib * 1024;
  }
  return std::nullopt;
}

std::string tested_program() {
  const char* const chosen = std::getenv("WARPSCOPE_TEST_PROGRAM");
  return chosen != nullptr ? chosen : path_text(own_program());
}

CommandResult run_warpscope(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), tested_program());
  if (arguments.front() != path_text(own_program())) {
    reproc::options options;
    options.redirect.err.type = reproc::redirect::pipe;
    CommandResult result{};
    result.exit_code = reproc::run(arguments, options, reproc::sink::string(result.out),
                                   reproc::sink::string(result.errors))
                           .first;
    return result;
  }
  std::vector<char*> argv;
  argv.reserve(arguments.size());
  for (std::string& argument : arguments) argv.push_back(argument.data());
  std::ostringstream out;
  std::ostringstream errors;
  const int exit_code = run_command_line(static_cast<int>(argv.size()), argv.data(), out, errors);
  return {exit_code, out.str(), errors.str()};
}

std::string expect_success(const std::vector<std::string>& arguments) {
  const CommandResult result = run_warpscope(arguments);
  EXPECT_EQ(result.exit_code, 0) << ::testing::PrintToString(arguments) << result.errors;
  return result.out;
}

void expect_bad_input(const std::vector<std::string>& arguments, std::string_view message) {
  const CommandResult result = run_warpscope(arguments);
  EXPECT_EQ(result.exit_code, 2) << ::testing::PrintToString(arguments);
  EXPECT_CONTAINS(result.errors, message);
}

}  // namespace warpscope::testing
