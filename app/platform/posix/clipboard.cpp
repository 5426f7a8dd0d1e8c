#include "platform/clipboard.h"

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <reproc++/run.hpp>

#include "base/error.h"

namespace warpscope {

void copy_png_to_clipboard(std::string_view png) {
  // The picture goes through a temporary file, because a pipe that closes early raises SIGPIPE.
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::tmpfile());
  if (!file || std::fwrite(png.data(), 1, png.size(), file.get()) != png.size()) {
    throw Error("could not copy the picture: the temporary folder is full");
  }
  std::vector<std::vector<std::string>> commands{
      {"xclip", "-selection", "clipboard", "-target", "image/png", "-in"}};
  if (std::getenv("WAYLAND_DISPLAY") != nullptr) {
    commands.insert(commands.begin(), {"wl-copy", "--type", "image/png"});
  }
  for (const std::vector<std::string>& command : commands) {
    if (std::fseek(file.get(), 0, SEEK_SET) != 0) break;
    reproc::options options;
    options.redirect.in.file = file.get();
    options.redirect.discard = true;
    options.stop = {{reproc::stop::wait, reproc::milliseconds(3000)},
                    {reproc::stop::kill, reproc::milliseconds(1000)}};
    reproc::process process;
    if (!process.start(command, options) && process.stop(options.stop).first == 0) return;
  }
  throw Error(
      "could not copy the picture: that needs a Linux desktop with xclip or wl-clipboard "
      "installed. Save it instead");
}

}  // namespace warpscope
