#include "platform/console.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <iostream>
#include <sstream>

#include "platform/output_file.h"
#include "platform/windows/handle.h"

// Others look for these by name.
// NOLINTBEGIN(*-identifier*, *-global-variables)
extern "C" {
// The C library then expands *.cu, which Windows' shells leave to the program.
int _dowildcard = -1;
// A laptop with two GPUs then draws with NVIDIA's, which interop needs.
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
}
// NOLINTEND(*-identifier*, *-global-variables)

namespace warpscope {
namespace {

// A stream that was redirected is kept. Returns false if the stream leads nowhere.
bool connect_stream(std::FILE* stream, DWORD role) {
  const bool is_input = stream == stdin;
  const bool is_connected =
      (_fileno(stream) >= 0 && GetFileType(handle_of(stream)) != FILE_TYPE_UNKNOWN) ||
      (!are_prompts_hidden() &&
       std::freopen(is_input ? "CONIN$" : "CONOUT$", "r+", stream) != nullptr);
  if (!is_connected && std::freopen("NUL", "r+", stream) == nullptr) return false;
  SetStdHandle(role, handle_of(stream));
  // What is printed is then the same, byte for byte, as on other systems.
  if (!is_input) _setmode(_fileno(stream), _O_BINARY);
  return is_connected;
}

// The console belongs to the shell, which expects its own code page back.
class Utf8Console {
 public:
  Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console() {
    std::fflush(nullptr);
    SetConsoleOutputCP(before_);
  }

 private:
  UINT before_ = GetConsoleOutputCP();
};

}  // namespace

int run_with_console(const std::function<int(std::ostream&, std::ostream&)>& program) {
  // The current folder may hold students' files, so no library or program is taken from it.
  SetDllDirectoryW(L"");
  SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");

  AttachConsole(ATTACH_PARENT_PROCESS);
  const Utf8Console console;
  connect_stream(stdin, STD_INPUT_HANDLE);
  connect_stream(stdout, STD_OUTPUT_HANDLE);
  if (connect_stream(stderr, STD_ERROR_HANDLE)) {
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    return program(std::cout, std::cerr);
  }
  std::ostringstream errors;
  const int exit_code = program(std::cout, errors);
  if (exit_code != 0 && !errors.view().empty())
    MessageBoxW(nullptr, path_from_utf8(errors.view()).c_str(), L"Warpscope", MB_ICONERROR);
  return exit_code;
}

bool are_prompts_hidden() { return GetConsoleOutputCP() == 0; }

}  // namespace warpscope
