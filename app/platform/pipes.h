#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace warpscope {

// A pipe from another process and a pipe to it. Only wait() blocks.
class Pipes {
 public:
  static constexpr std::size_t max_read_bytes = std::size_t{64} << 10;

  Pipes() = default;
  Pipes(const Pipes&) = delete;
  Pipes& operator=(const Pipes&) = delete;
  virtual ~Pipes() = default;

  // Returns the bytes that have arrived, which may be none. Returns nullopt once the pipe closes.
  virtual std::optional<std::string> read() = 0;
  // Returns how many bytes the pipe took. If nobody reads it any more, it drops them all. The next
  // call must start with the bytes that were not taken.
  virtual std::size_t write(std::string_view bytes) = 0;
  // Returns when there is something to read, there is room for a wanted write, or the time is up.
  virtual void wait(bool wants_to_write, double seconds) = 0;
};

}  // namespace warpscope
