#include "exec/nvrtc_library.h"

#include <SDL3/SDL_loadso.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "base/error.h"
#include "base/parse.h"
#include "base/utf8.h"
#include "exec/ascii_file_names.h"
#include "exec/call_site.h"
#include "platform/child_process.h"
#include "platform/nvidia_driver.h"
#include "platform/operating_system.h"
#include "platform/output_file.h"
#include "platform/paths.h"

#if __has_include(<nvrtc.h>)
#include <nvrtc.h>
#endif

namespace warpscope {

namespace fs = std::filesystem;

std::vector<fs::path> compiler_folders() {
  if (const char* chosen = std::getenv("WARPSCOPE_NVRTC")) return {chosen};
  const fs::path here = own_program().parent_path();
  std::vector<fs::path> folders{here / "nvrtc", here / "../lib/warpscope/nvrtc"};
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"}) {
    const char* const root = std::getenv(variable);
    if (root == nullptr) continue;
    for (const char* part : {"lib64", "lib", "bin", "bin/x64"})
      folders.push_back(fs::path(root) / part);
  }
  // The empty path leaves the search to the system.
  folders.insert(folders.end(), {"", "/usr/local/cuda/lib64", "/usr/local/cuda/bin"});
  return folders;
}

#if __has_include(<nvrtc.h>)

// The function of that name in the loaded library, with the type that nvrtc.h gives it.
#define NVRTC_FUNCTION(function) reinterpret_cast<decltype(&(function))>(address_of(#function))
#define NVRTC_CHECK(function, ...) \
  check(NVRTC_FUNCTION(function)(__VA_ARGS__), {#function, __FILE__, __LINE__})

namespace {

// NVRTC asks for this second library by name alone, and would miss the one beside it.
void open_builtins(const fs::path& folder) {
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); entry != fs::directory_iterator();
       entry.increment(failure)) {
    if (path_text(entry->path().filename()).starts_with(nvrtc_files().builtins_prefix))
      SDL_LoadObject(path_text(entry->path()).c_str());
  }
}

// NVRTC marks a place under its source line. It counts characters on Windows, and bytes elsewhere.
std::string with_marks_counted_in_bytes(std::string_view log) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(log, '\n')) {
    if (trimmed(line) != "^" || lines.empty()) {
      lines.emplace_back(line);
      continue;
    }
    std::string_view rest = lines.back();
    for (std::size_t count = line.find('^'); count > 0 && !rest.empty(); --count)
      take_character(rest);
    lines.push_back(std::string(lines.back().size() - rest.size(), ' ') + '^');
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

class LoadedNvrtc final : public Nvrtc {
 public:
  LoadedNvrtc(SDL_SharedObject* library, fs::path folder)
      : library_(library), folder_(std::move(folder)) {
    NVRTC_CHECK(nvrtcVersion, &major_, &minor_);
  }

  [[nodiscard]] std::string name() const override {
    return fmt::format("NVRTC {}.{}", major_, minor_);
  }

  [[nodiscard]] std::vector<fs::path> include_folders() const override {
    if (folder_.empty()) return {};
    // The package has the first layout, and a toolkit the second. CUDA 13 keeps CUB in cccl/.
    for (const fs::path& headers : {folder_ / "include", folder_.parent_path() / "include"}) {
      std::error_code failure;
      if (fs::exists(headers / "cuda_fp16.h", failure)) return {headers, headers / "cccl"};
    }
    return {};
  }

  [[nodiscard]] bool knows(ComputeCapability target) const override {
    return architecture_for(target) != 0;
  }

  [[nodiscard]] Output compile(const Input& input, ComputeCapability target) const override {
    if (operating_system() != OperatingSystem::windows) return run(input, target);
    Input in_utf8 = input;
    // The source would be read in the user's code page, such as GBK.
    in_utf8.options.push_back("-Xcudafe=--unicode_source_kind=UTF-8");
    const AsciiFileNames names(std::move(in_utf8));
    Output output = run(names.input(), target);
    output.log = with_marks_counted_in_bytes(output.log);
    return names.with_real_names(std::move(output));
  }

 private:
  [[nodiscard]] Output run(const Input& input, ComputeCapability target) const {
    const auto destroy = [function = NVRTC_FUNCTION(nvrtcDestroyProgram)](nvrtcProgram created) {
      function(&created);
    };
    nvrtcProgram program = nullptr;
    NVRTC_CHECK(nvrtcCreateProgram, &program, input.source.c_str(), input.file_name.c_str(),
                static_cast<int>(input.header_names.size()), input.header_texts.data(),
                input.header_names.data());
    const std::unique_ptr<std::remove_pointer_t<nvrtcProgram>, decltype(destroy)> owner(program,
                                                                                        destroy);
    const bool has_kernel = !input.symbol.empty();
    if (has_kernel) NVRTC_CHECK(nvrtcAddNameExpression, program, input.symbol.c_str());

    const std::string architecture = fmt::format(
        "--gpu-architecture={}_{}", has_kernel ? "sm" : "compute", architecture_for(target));
    std::vector<const char*> options{architecture.c_str(), input.standard, "--generate-line-info"};
    if (has_kernel) options.push_back("--ptxas-options=-v");
    options.insert(options.end(), input.options.begin(), input.options.end());
    // A result from NVRTC's cache would have no resource report.
    if (std::pair(major_, minor_) >= std::pair(12, 9)) options.push_back("--no-cache");
    Output output{NVRTC_FUNCTION(nvrtcCompileProgram)(program, static_cast<int>(options.size()),
                                                      options.data()) == NVRTC_SUCCESS};

    // The sizes of the log and of the PTX include the zero at the end.
    std::size_t size = 0;
    NVRTC_CHECK(nvrtcGetProgramLogSize, program, &size);
    output.log.resize(size);
    NVRTC_CHECK(nvrtcGetProgramLog, program, output.log.data());
    output.log.resize(std::strlen(output.log.c_str()));
    if (!output.has_succeeded) return output;
    NVRTC_CHECK(nvrtcGetPTXSize, program, &size);
    output.ptx.resize(size);
    NVRTC_CHECK(nvrtcGetPTX, program, output.ptx.data());
    output.ptx.resize(std::strlen(output.ptx.c_str()));
    if (!has_kernel) return output;
    const char* mangled = nullptr;
    NVRTC_CHECK(nvrtcGetLoweredName, program, input.symbol.c_str(), &mangled);
    output.mangled_name = mangled;
    NVRTC_CHECK(nvrtcGetCUBINSize, program, &size);
    output.cubin.resize(size);
    NVRTC_CHECK(nvrtcGetCUBIN, program, output.cubin.data());
    return output;
  }

  [[nodiscard]] SDL_FunctionPointer address_of(const char* function) const {
    const SDL_FunctionPointer address = SDL_LoadFunction(library_, function);
    if (address == nullptr) throw InputError("this NVRTC lacks {}; use version 12 or 13", function);
    return address;
  }

  void check(nvrtcResult status, const CallSite& site) const {
    if (status != NVRTC_SUCCESS)
      throw Error(site.describe_failure(verbatim(NVRTC_FUNCTION(nvrtcGetErrorString)(status))));
  }

  // Machine code also runs on the later GPUs of its family. Returns 0 if none runs on this GPU.
  [[nodiscard]] int architecture_for(ComputeCapability target) const {
    int count = 0;
    NVRTC_CHECK(nvrtcGetNumSupportedArchs, &count);
    std::vector<int> known(count);
    NVRTC_CHECK(nvrtcGetSupportedArchs, known.data());
    int best = 0;
    for (const int each : known) {
      if (each / 10 == target.major && each % 10 <= target.minor) best = std::max(best, each);
    }
    return best;
  }

  SDL_SharedObject* library_;  // never unloaded, since NVRTC cleans up at the end of the process
  fs::path folder_;            // empty if the system found the library
  int major_ = 0;
  int minor_ = 0;
};

}  // namespace

std::unique_ptr<Nvrtc> Nvrtc::find(ComputeCapability target) {
  std::string unsuitable;
  for (const fs::path& folder : compiler_folders()) {
    for (const char* file : nvrtc_files().libraries) {
      SDL_SharedObject* const library = SDL_LoadObject(path_text(folder / file).c_str());
      if (library == nullptr) continue;
      const fs::path real_folder = folder.empty() ? folder : real_path(folder / file).parent_path();
      open_builtins(real_folder);
      auto found = std::make_unique<LoadedNvrtc>(library, real_folder);
      if (found->knows(target)) return found;
      unsuitable = found->name();
    }
  }
  if (!unsuitable.empty()) {
    throw InputError(
        "{} cannot compile for compute capability {}; NVRTC 12.9 supports 5.0 to 12.1, and you can "
        "set WARPSCOPE_NVRTC to its folder",
        unsuitable, target.text());
  }
  throw InputError(
      "compiling needs NVIDIA's NVRTC 12 or 13, and the machine that compiles has neither; unpack "
      "the whole of Warpscope's package, install a CUDA toolkit, or set WARPSCOPE_NVRTC to the "
      "folder of NVRTC");
}

#else

std::unique_ptr<Nvrtc> Nvrtc::find(ComputeCapability /*target*/) {
  throw InputError(
      "compiling needs NVIDIA's NVRTC 12 or 13, and this Warpscope was built without it; use the "
      "package, or build with a CUDA toolkit");
}

#endif

}  // namespace warpscope
