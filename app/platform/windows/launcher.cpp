// warpscope.com, which a shell prefers to warpscope.exe. A shell does not wait for a program that
// has windows, so this console program starts it, waits, and passes its exit code on.
#include <windows.h>

#include <cstdio>
#include <string>

#include "platform/windows/handle.h"

int main() {
  constexpr DWORD max_path_length = 32768;
  std::wstring program(max_path_length, L'\0');
  program.resize(GetModuleFileNameW(nullptr, program.data(), max_path_length));
  program = program.substr(0, program.rfind(L'.')) + L".exe";

  // The program gets Ctrl+C too, and decides when to end.
  SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return TRUE; }, TRUE);
  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started{};
  if (CreateProcessW(program.c_str(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr,
                     nullptr, &start, &started) == 0) {
    std::fputs("warpscope: cannot start warpscope.exe; extract the whole archive\n", stderr);
    return 1;
  }
  const warpscope::OwnedHandle process(started.hProcess);
  const warpscope::OwnedHandle thread(started.hThread);
  const warpscope::OwnedHandle job = warpscope::job_that_ends_with_its_handle(process.get());
  WaitForSingleObject(process.get(), INFINITE);
  DWORD exit_code = 1;
  GetExitCodeProcess(process.get(), &exit_code);
  return static_cast<int>(exit_code);
}
