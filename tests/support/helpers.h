#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "draw/image.h"
#include "gfx/gl_objects.h"
#include "platform/folders.h"

namespace warpscope::testing {

class TemporaryFolder : public ScratchFolder {
 public:
  // In UTF-8.
  [[nodiscard]] std::string operator/(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;
};

// The path of a file in tests/fixtures/, or in the folder that WARPSCOPE_FIXTURES names.
std::string fixture(std::string_view name);
std::string read_bytes(const std::string& path);
Image read_png(const std::string& path);
std::vector<std::uint32_t> counts_in(const gl::Texture& texture);
// The message of the InputError that `action` throws; empty if it throws none.
std::string input_error_of(const std::function<void()>& action);
// The process's memory use. Empty if the system does not report it.
std::optional<std::int64_t> resident_bytes();

struct CommandResult {
  int exit_code;
  std::string out;
  std::string errors;
};
// The program that WARPSCOPE_TEST_PROGRAM names, such as a packaged one, or else the tests' own.
std::string tested_program();
CommandResult run_warpscope(std::vector<std::string> arguments);
// Expects exit code 0, and returns what the command printed.
std::string expect_success(const std::vector<std::string>& arguments);
// Expects exit code 2, and an error that contains `message`.
void expect_bad_input(const std::vector<std::string>& arguments, std::string_view message);

}  // namespace warpscope::testing

#define EXPECT_CONTAINS(text, part) \
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, std::string(part), std::string(text))
