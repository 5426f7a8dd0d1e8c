// What the tests do differently on Windows.
#pragma once

#include <csignal>
#include <cstdlib>

namespace warpscope::testing {

#ifdef _WIN32

inline constexpr bool is_windows = true;
// A --remote command that runs the worker on this machine.
inline constexpr const char* local_remote_command = "cmd /c";
inline constexpr const char* crash_description = "exception 0XC000001D";

[[noreturn]] inline void crash() { __builtin_trap(); }
inline bool kill_process(int /*id*/) { return false; }
inline void remove_variable(const char* name) { _putenv_s(name, ""); }

#else

inline constexpr bool is_windows = false;
inline constexpr const char* local_remote_command = "env";
inline constexpr const char* crash_description = "signal 9";

inline void crash() { std::raise(SIGKILL); }
inline bool kill_process(int id) { return kill(id, SIGKILL) == 0; }
inline void remove_variable(const char* name) { unsetenv(name); }

#endif

}  // namespace warpscope::testing

#define SKIP_ON_WINDOWS(what) \
  if (::warpscope::testing::is_windows) GTEST_SKIP() << "it needs " << (what)
