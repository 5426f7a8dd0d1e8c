#include "cli/subcommand.h"

#include <fmt/ranges.h>

#include "core/format.h"
#include "core/output_file.h"
#include "core/parse.h"

namespace warpscope {

std::string ending_of(const std::filesystem::path& path) {
  return lower_case(path_text(path.extension()));
}

std::filesystem::path Invocation::output(const std::vector<std::string>& endings) const {
  std::filesystem::path path = path_from_utf8(options.at("output"));
  if (std::ranges::find(endings, ending_of(path)) == endings.end()) {
    throw InputError("cannot write '{}': the name must end in {}", path_text(path),
                     fmt::join(endings, " or "));
  }
  check_writable(path);
  return path;
}

std::optional<Int2> Invocation::window_size() const {
  constexpr int longest_side = 8192;
  const std::optional<Int2> size = read("window", parse_pair);
  if (size && (std::min(size->x, size->y) < 1 || std::max(size->x, size->y) > longest_side)) {
    throw InputError("window is {}; each side must be from 1 to {}", format_size(*size),
                     longest_side);
  }
  return size;
}

}  // namespace warpscope
