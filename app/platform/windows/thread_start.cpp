// GCC 15's library reads a new thread's record after starting the thread. A thread that ends at
// once has freed that record by then, and joining it ends the program. So the linker sends each
// start through here, where the thread waits until the library has finished.
#include <windows.h>

#include <atomic>
#include <memory>

namespace {

struct ThreadStart {
  void* (*function)(void*);
  void* argument;
  std::atomic<bool> may_run = false;
};

void* run_when_allowed(void* given) {
  const std::unique_ptr<ThreadStart> start(static_cast<ThreadStart*>(given));
  while (!start->may_run) SwitchToThread();
  return start->function(start->argument);
}

}  // namespace

// NOLINTBEGIN(*-identifier*)
extern "C" int __real___gthr_win32_create(void** thread, void* (*function)(void*), void* argument);

extern "C" int __wrap___gthr_win32_create(void** thread, void* (*function)(void*), void* argument) {
  auto start = std::make_unique<ThreadStart>(function, argument);
  const int error = __real___gthr_win32_create(thread, run_when_allowed, start.get());
  if (error == 0) start.release()->may_run = true;
  return error;
}
// NOLINTEND(*-identifier*)
