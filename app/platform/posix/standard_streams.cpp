#include "platform/standard_streams.h"

#include <array>
#include <csignal>
#include <cstdio>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace warpscope {

namespace {

class StandardStreams final : public Pipes {
 public:
  StandardStreams() {
    std::signal(SIGPIPE, SIG_IGN);
    if (isatty(output_) == 0) fcntl(output_, F_SETFL, O_NONBLOCK);
    redirect_standard_output(stderr);
  }
  ~StandardStreams() override { close(output_); }

  std::optional<std::string> read() override {
    if (input_ < 0) return std::nullopt;
    if (pollfd watched{input_, POLLIN, 0}; poll(&watched, 1, 0) <= 0) return "";
    std::array<char, max_read_bytes> bytes;
    const ssize_t count = ::read(input_, bytes.data(), bytes.size());
    if (count > 0) return std::string(bytes.data(), count);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return "";
    input_ = -1;
    return std::nullopt;
  }

  std::size_t write(std::string_view bytes) override {
    const ssize_t count = ::write(output_, bytes.data(), bytes.size());
    if (count >= 0) return count;
    return errno == EAGAIN || errno == EINTR ? 0 : bytes.size();
  }

  void wait(bool wants_to_write, double seconds) override {
    std::array watched{pollfd{input_, POLLIN, 0},
                       pollfd{wants_to_write ? output_ : -1, POLLOUT, 0}};
    poll(watched.data(), watched.size(), static_cast<int>(1000 * seconds));
  }

 private:
  int input_ = STDIN_FILENO;  // negative once it has ended, which makes poll skip it
  int output_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
};

}  // namespace

std::unique_ptr<Pipes> take_standard_streams() { return std::make_unique<StandardStreams>(); }

bool redirect_standard_output(std::FILE* target) {
  return dup2(fileno(target), STDOUT_FILENO) >= 0;
}

bool are_errors_on_terminal() { return isatty(STDERR_FILENO) != 0; }

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace warpscope
