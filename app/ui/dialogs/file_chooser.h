// A dialog that lists folders and files, and takes a typed path.
#pragma once

#include <filesystem>

#include "ui/context.h"

namespace warpscope {

class FileChooser {
 public:
  struct Question {
    std::string title;
    std::vector<std::string> endings;  // the first is added to a new name; none, for a folder
    std::filesystem::path suggestion;  // for saving; empty for opening
    std::function<void(const std::filesystem::path&)> on_chosen;
  };

  explicit FileChooser(std::filesystem::path first_folder) : folder_(std::move(first_folder)) {}

  void open(Question question);

  // Every frame.
  void draw(Context& ui);

 private:
  void enter(const std::filesystem::path& folder);
  void draw_entries(Context& ui);
  void draw_name(Context& ui);
  void choose(std::filesystem::path path);

  bool is_open_ = false;
  Question question_;
  std::filesystem::path folder_;
  std::vector<std::string> entries_;  // a folder's name ends in a slash
  std::string typed_;
  bool wants_focus_ = false;
  std::filesystem::path to_replace_;  // chosen once; it takes twice
};

}  // namespace warpscope
