// NVRTC for Windows reads and writes file names in the user's code page, which cannot hold every
// name. So it is given ASCII names, and the real ones are put back into its output.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "exec/nvrtc_library.h"

namespace warpscope {

class AsciiFileNames {
 public:
  explicit AsciiFileNames(Nvrtc::Input input);
  AsciiFileNames(const AsciiFileNames&) = delete;
  AsciiFileNames& operator=(const AsciiFileNames&) = delete;

  [[nodiscard]] const Nvrtc::Input& input() const { return input_; }
  [[nodiscard]] Nvrtc::Output with_real_names(Nvrtc::Output output) const;

 private:
  [[nodiscard]] std::string file_directive_with_real_name(std::string_view line) const;

  // One name may end with another, so the longer is looked for first.
  struct LongerFirst {
    bool operator()(const std::string& a, const std::string& b) const {
      return a.size() != b.size() ? a.size() > b.size() : a < b;
    }
  };

  Nvrtc::Input input_;
  std::map<std::string, std::string, LongerFirst> real_names_;
  std::deque<std::string> texts_;  // which `input_` points to
};

}  // namespace warpscope
