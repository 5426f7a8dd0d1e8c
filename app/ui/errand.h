// Work that one thread hands to another, and waits for.
#pragma once

#include <condition_variable>
#include <mutex>

#include "figures/gather.h"

namespace warpscope {

class Errand {
 public:
  explicit Errand(Work work) : work_(std::move(work)) {}

  // Returns false if the work was stopped, and should be run again.
  bool run(const StopCheck& should_stop) {
    const std::lock_guard lock(mutex_);
    try {
      if (work_) work_(should_stop);
    } catch (const Cancelled&) {
      return false;
    } catch (...) {
      failure_ = std::current_exception();
    }
    work_ = nullptr;
    done_.notify_all();
    return true;
  }

  // Throws what the work threw. Once this has returned or thrown, the work never runs again, so
  // it may refer to the caller's variables.
  void wait(const StopCheck& is_cancelled) {
    std::unique_lock lock(mutex_);
    while (!done_.wait_for(lock, std::chrono::milliseconds(20), [&] { return !work_; })) {
      if (!is_cancelled()) continue;
      work_ = nullptr;
      throw Cancelled();
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::mutex mutex_;
  std::condition_variable done_;
  Work work_;
  std::exception_ptr failure_;
};

}  // namespace warpscope
