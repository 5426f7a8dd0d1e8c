#include "platform/child_process.h"

#include <reproc/reproc.h>

#include <array>
#include <csignal>

#include "base/error.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#elif defined(__linux__)
#include <sys/prctl.h>
#endif

namespace warpscope {
namespace {

void prepare_thread_for_child() {
#ifndef _WIN32
  // Writing to a child that has died must be an error, and must not end this process.
  std::signal(SIGPIPE, SIG_IGN);
  // If a standard stream is closed, one of the pipes would take its number.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
#endif
#ifdef __linux__
  // ssh at a prompt and srun in a queue do not read their input, so only a signal tells them that
  // this process was killed. reproc has no option for that.
  static thread_local pid_t parent = 0;
  [[maybe_unused]] static const int registered = pthread_atfork(nullptr, nullptr, [] {
    if (parent == 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent) _exit(1);
  });
  parent = getpid();
#endif
}

bool can_be_retried(std::error_code error) {
  return error.value() == -REPROC_EWOULDBLOCK || error == std::errc::interrupted;
}

}  // namespace

std::filesystem::path own_program() {
#ifdef _WIN32
  std::array<wchar_t, 4096> path{};
  GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size()));
  return path.data();
#elif defined(__APPLE__)
  std::array<char, 4096> path{};
  auto size = static_cast<std::uint32_t>(path.size());
  _NSGetExecutablePath(path.data(), &size);
  return path.data();
#else
  // After an upgrade the file is gone, but the link still starts it.
  std::error_code failure;
  std::filesystem::path path = std::filesystem::canonical("/proc/self/exe", failure);
  return failure ? "/proc/self/exe" : path;
#endif
}

ChildProcess::ChildProcess(const std::vector<std::string>& command, Streams streams,
                           std::function<void()> on_end) {
  reproc::options options;
  options.nonblocking = true;
  options.redirect.err.type =
      streams == Streams::piped ? reproc::redirect::pipe : reproc::redirect::parent;
  if (streams == Streams::all_passed_on)
    options.redirect.in.type = options.redirect.out.type = reproc::redirect::parent;
  // This collects the child, which has ended by then.
  options.stop.first = {reproc::stop::wait, reproc::milliseconds(0)};

  // Linux signals a child when the thread that started it ends, so each child has its own thread.
  std::future<std::error_code> start = started_.get_future();
  parent_thread_ = std::async(std::launch::async, [&, on_end = std::move(on_end)] {
    prepare_thread_for_child();
    const std::error_code error = child_.process.start(command, options);
    if (!error) tree_.emplace(child_.process.pid().first);
    started_.set_value(error);
    if (!tree_) return;
    ended_.set_value(tree_->wait_for_child());
    if (on_end) on_end();
  });
  if (const std::error_code error = start.get())
    throw InputError("cannot start '{}': {}", command.front(), tr_data(error.message()));
}

// The waits give srun time to release its job.
ChildProcess::~ChildProcess() {
  std::ignore = child_.process.close(reproc::stream::in);
  std::ignore = child_.process.close(reproc::stream::out);
  if (!has_ended(0.3)) stop();
  if (!has_ended(1)) kill();
}

std::optional<std::string> ChildProcess::read(reproc::stream stream) {
  std::array<std::uint8_t, max_read_bytes> bytes;
  const auto [count, error] = child_.process.read(stream, bytes.data(), bytes.size());
  if (error && !can_be_retried(error)) return std::nullopt;
  return std::string(reinterpret_cast<const char*>(bytes.data()), error ? 0 : count);
}

std::size_t ChildProcess::write(std::string_view bytes) {
  const auto [count, error] =
      child_.process.write(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  if (!error) return count;
  return can_be_retried(error) ? 0 : bytes.size();
}

void ChildProcess::wait(bool wants_to_write, double seconds) {
  child_.interests = reproc::event::out | reproc::event::err;
  if (wants_to_write) child_.interests |= reproc::event::in;
  // If this fails because the pipes are closed, the next read says so.
  std::ignore = reproc::poll(&child_, 1, reproc::milliseconds(static_cast<int>(1000 * seconds)));
}

bool ChildProcess::has_ended(double within_seconds) const {
  return ending_.wait_for(std::chrono::duration<double>(within_seconds)) ==
         std::future_status::ready;
}

std::int64_t ChildProcess::resident_bytes() {
  return tree_ && !has_ended() ? tree_->resident_bytes() : 0;
}

// Windows can only ask a child that shares this process's console.
void ChildProcess::stop() {
  if (!has_ended() && child_.process.terminate()) kill();
}

void ChildProcess::kill_with_descendants() {
  if (tree_ && !has_ended()) tree_->kill_descendants();
  kill();
}

}  // namespace warpscope
