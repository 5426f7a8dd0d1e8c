#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <reproc++/reproc.hpp>
#include <tuple>
#include <vector>

#include "base/message.h"
#include "platform/pipes.h"
#include "platform/process_tree.h"

namespace warpscope {

// The file that this process was started from.
std::filesystem::path own_program();

// Another program, with pipes to its standard input and output. It ends when this object does, and
// on Linux and Windows also when this process is killed. Only one thread at a time may use the
// pipes.
class ChildProcess final : public Pipes {
 public:
  enum class Streams {
    piped,
    errors_passed_on,  // its standard error is this process's own
    all_passed_on,     // all three are, and there are no pipes
  };

  // Throws an InputError if there is no such program. `on_end` is called from another thread.
  ChildProcess(const std::vector<std::string>& command, Streams streams,
               std::function<void()> on_end = {});
  // Closes the pipes, then asks the program to stop, then kills it.
  ~ChildProcess() override;

  std::optional<std::string> read() override { return read(reproc::stream::out); }
  std::size_t write(std::string_view bytes) override;
  // It also returns when there are captured errors to read.
  void wait(bool wants_to_write, double seconds) override;
  std::string read_errors() { return read(reproc::stream::err).value_or(""); }

  // The program then reads the end of its input.
  void close_input() { std::ignore = child_.process.close(reproc::stream::in); }

  // Asks the program to end, and does not wait for that.
  void stop();
  void kill() {
    if (!has_ended()) std::ignore = child_.process.kill();
  }
  // Also kills the processes that the program has started.
  void kill_with_descendants();
  // Of the program and of those that it has started.
  [[nodiscard]] std::int64_t resident_bytes();
  bool has_ended(double within_seconds = 0) const;
  // Returns a text such as "exit code 127" or "signal 9, Killed". The program must have ended.
  [[nodiscard]] Message how_it_ended() const { return ending_.get().description; }
  // Empty if the program crashed or a signal ended it. It must have ended.
  [[nodiscard]] std::optional<int> exit_code() const { return ending_.get().exit_code; }
  [[nodiscard]] bool ended_with(int code) const { return has_ended() && exit_code() == code; }

 private:
  std::optional<std::string> read(reproc::stream stream);

  // reproc::process::poll would move the process away while other threads use it.
  reproc::event::source child_{};
  std::promise<std::error_code> started_;
  std::optional<ProcessTree> tree_;
  std::promise<ProcessEnding> ended_;
  std::shared_future<ProcessEnding> ending_ = ended_.get_future();
  std::future<void> parent_thread_;  // last, so that it ends before the other members do
};

}  // namespace warpscope
