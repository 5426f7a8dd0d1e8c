// A worker behind a command that the user gave, such as `ssh lab` or `srun --gpus=1`.
#pragma once

#include "backends/worker/worker_backend.h"

namespace warpscope {

// This comes only from the command line or the dialog. No scene, deck or PNG can hold one.
struct RemoteCommand {
  std::string prefix;
  std::string program = "warpscope";

  // Returns the whole command. The prefix is split into words as a shell would do it, but no shell
  // runs. Throws an InputError for an empty prefix or an unclosed quote.
  [[nodiscard]] std::vector<std::string> words(const Target& target) const;
};

// Connects in the background.
class Remote {
 public:
  enum class State { connecting, connected, lost };

  // `on_output` is given each line that the command prints as it connects, and an empty one when
  // the state may have changed. It is called from other threads.
  Remote(RemoteCommand command, const Target& target, bool as_launched,
         std::function<void(const std::string&)> on_output,
         std::function<void(const Message&)> on_notice);
  Remote(const Remote&) = delete;
  Remote& operator=(const Remote&) = delete;
  ~Remote() { close(); }

  void wait() const { failure_.wait(); }
  void close();

  [[nodiscard]] State state() const;
  // While connecting, the last line that the command printed. Once the link is lost, the reason.
  [[nodiscard]] Message news() const;
  [[nodiscard]] const RemoteCommand& command() const { return command_; }
  // For use once it has connected.
  [[nodiscard]] const std::shared_ptr<WorkerBackend>& backend() const { return backend_; }

 private:
  // A backend can outlive its Remote, and still writes here.
  struct Shared {
    std::mutex mutex;
    std::string last_line;
    std::atomic<bool> is_closed = false;
  };

  RemoteCommand command_;
  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  std::shared_ptr<WorkerBackend> backend_;
  std::shared_future<Message> failure_;  // empty if it connected
  std::future<void> connecting_;
};

}  // namespace warpscope
