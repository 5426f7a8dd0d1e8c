#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "ui/context.h"

namespace warpscope {

// A dialog that lists folders and the files that Warpscope opens, and takes a typed path.
class FileChooser {
 public:
  void open() { wants_to_open_ = true; }
  // Every frame. Returns the file once it is chosen.
  std::optional<std::filesystem::path> draw(Context& ui);

 private:
  void enter(const std::filesystem::path& folder);
  std::optional<std::filesystem::path> draw_entries(Context& ui);

  bool wants_to_open_ = false;
  std::filesystem::path folder_;
  std::vector<std::string> entries_;  // a folder's name ends in a slash
  std::string typed_;
};

}  // namespace warpscope
