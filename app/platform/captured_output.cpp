#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "platform/standard_streams.h"

namespace warpscope {

CapturedOutput::CapturedOutput() {
  if (std::FILE* const file = std::tmpfile()) {
    is_capturing_ = redirect_standard_output(file);
    std::fclose(file);
  }
}

std::string CapturedOutput::take() {
  constexpr unsigned max_bytes = 4000;
  if (std::fflush(stdout) != 0 || !is_capturing_) return {};
  const int file = fileno(stdout);
  std::string text(max_bytes, '\0');
  lseek(file, 0, SEEK_SET);
  text.resize(std::max<ssize_t>(read(file, text.data(), max_bytes), 0));
  if (ftruncate(file, 0) == 0) lseek(file, 0, SEEK_SET);
  return text;
}

}  // namespace warpscope
