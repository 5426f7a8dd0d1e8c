#include "platform/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "platform/cpu_count.h"

namespace warpscope {

int cpu_threads() {
  static const int count = usable_cores();  // counting reads files
  return count;
}

void parallel_for(std::int64_t count, const StopCheck& should_stop,
                  const std::function<void(std::int64_t)>& work) {
  std::atomic<std::int64_t> next = 0;
  std::vector<std::future<void>> workers(std::min<std::int64_t>(cpu_threads(), count));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::int64_t item = next++; item < count; item = next++) work(item);
    });
  }
  for (const std::future<void>& worker : workers) {
    while (worker.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready) {
      if (should_stop && should_stop()) {
        next = count;
        throw Cancelled();
      }
    }
  }
}

void HelperThreads::start(int count, std::function<void(int)> help) {
  const std::scoped_lock lock(mutex_);
  while (std::ssize(threads_) < count) {
    threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
  }
  help_ = std::move(help);
  waiting_calls_ = count;
  has_calls_.notify_all();
}

bool HelperThreads::finish_within(std::chrono::milliseconds time) {
  std::unique_lock lock(mutex_);
  waiting_calls_ = 0;
  return is_idle_.wait_for(lock, time, [&] { return running_calls_ == 0; });
}

void HelperThreads::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_calls_.wait(lock, stop, [&] { return waiting_calls_ > 0; })) {
    const int call = --waiting_calls_;
    ++running_calls_;
    lock.unlock();
    help_(call);
    lock.lock();
    if (--running_calls_ == 0) is_idle_.notify_all();
  }
}

}  // namespace warpscope
