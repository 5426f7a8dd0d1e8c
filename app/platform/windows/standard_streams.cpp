#include "platform/standard_streams.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "platform/windows/handle.h"

namespace warpscope {
namespace {

OwnedHandle duplicate_of(std::FILE* stream) {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), handle_of(stream), GetCurrentProcess(), &copy, 0, FALSE,
                  DUPLICATE_SAME_ACCESS);
  return OwnedHandle(copy);
}

// Windows cannot wait for a pipe with a time limit, so each direction blocks a thread of its own.
// Those threads may outlive the streams, and share this.
struct StreamTraffic {
  OwnedHandle input = duplicate_of(stdin);
  OwnedHandle output = duplicate_of(stdout);
  std::mutex mutex;
  std::condition_variable changed;
  std::string arrived;
  bool has_input_ended = false;
  std::string sending;
  std::size_t sent = 0;  // since write() last reported any
  bool is_abandoned = false;

  void keep_reading() {
    std::array<char, Pipes::max_read_bytes> bytes;
    for (DWORD count = 1; count > 0;) {
      if (ReadFile(input.get(), bytes.data(), DWORD{Pipes::max_read_bytes}, &count, nullptr) == 0)
        count = 0;
      std::unique_lock lock(mutex);
      changed.wait(lock, [&] { return arrived.empty(); });
      arrived.assign(bytes.data(), count);
      has_input_ended = count == 0;
      changed.notify_all();
    }
  }

  void keep_writing() {
    for (std::unique_lock lock(mutex);;) {
      changed.wait(lock, [&] { return !sending.empty() || is_abandoned; });
      if (is_abandoned) return;
      lock.unlock();
      DWORD count = 0;
      const bool has_reader = WriteFile(output.get(), sending.data(),
                                        static_cast<DWORD>(sending.size()), &count, nullptr) != 0;
      lock.lock();
      sent = has_reader ? count : sending.size();
      sending.clear();
      changed.notify_all();
    }
  }
};

class StandardStreams final : public Pipes {
 public:
  StandardStreams() {
    // A library that is loaded later examines standard input, which blocks during a read.
    std::ignore = std::freopen("NUL", "r", stdin);
    SetStdHandle(STD_INPUT_HANDLE, handle_of(stdin));
    redirect_standard_output(stderr);
    std::thread(&StreamTraffic::keep_reading, traffic_).detach();
    std::thread(&StreamTraffic::keep_writing, traffic_).detach();
  }
  ~StandardStreams() override {
    const std::scoped_lock lock(traffic_->mutex);
    traffic_->is_abandoned = true;
    traffic_->changed.notify_all();
  }

  std::optional<std::string> read() override {
    const std::scoped_lock lock(traffic_->mutex);
    if (traffic_->has_input_ended) return std::nullopt;
    if (!traffic_->arrived.empty()) traffic_->changed.notify_all();
    return std::exchange(traffic_->arrived, {});
  }

  // Bytes count as taken only once the pipe has them, so that a crash loses none of those.
  std::size_t write(std::string_view bytes) override {
    constexpr std::size_t max_write_bytes = std::size_t{1} << 20;
    std::unique_lock lock(traffic_->mutex);
    if (traffic_->sent == 0 && traffic_->sending.empty()) {
      traffic_->sending = bytes.substr(0, max_write_bytes);
      traffic_->changed.notify_all();
      traffic_->changed.wait_for(lock, std::chrono::milliseconds(5),
                                 [&] { return traffic_->sending.empty(); });
    }
    return std::exchange(traffic_->sent, 0);
  }

  void wait(bool wants_to_write, double seconds) override {
    std::unique_lock lock(traffic_->mutex);
    traffic_->changed.wait_for(lock, std::chrono::duration<double>(seconds), [&] {
      const bool is_end_new = traffic_->has_input_ended && !std::exchange(has_seen_end_, true);
      return !traffic_->arrived.empty() || is_end_new ||
             (wants_to_write && traffic_->sending.empty());
    });
  }

 private:
  std::shared_ptr<StreamTraffic> traffic_ = std::make_shared<StreamTraffic>();
  bool has_seen_end_ = false;
};

}  // namespace

std::unique_ptr<Pipes> take_standard_streams() { return std::make_unique<StandardStreams>(); }

bool redirect_standard_output(std::FILE* target) {
  return _dup2(_fileno(target), _fileno(stdout)) == 0 &&
         SetStdHandle(STD_OUTPUT_HANDLE, handle_of(stdout)) != 0;
}

bool are_errors_on_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stderr), &mode) != 0;
}

std::string host_name() {
  std::array<char, MAX_PATH> name{};
  DWORD size = MAX_PATH;
  GetComputerNameA(name.data(), &size);
  return name.data();
}

}  // namespace warpscope
