#include "exec/programs/hosted/source_set.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/assets.h"
#include "base/format.h"
#include "base/parse.h"
#include "platform/input_file.h"
#include "platform/output_file.h"
#include "platform/paths.h"

namespace warpscope {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view refusal_mark = "warpscope_refusal_";

// The header of ours that does the job of this one.
std::string own_header_name(std::string_view name) {
  // clang-format off
  constexpr std::array c_headers{"assert", "ctype", "errno", "float", "inttypes", "limits", "math",
      "stdarg", "stdbool", "stddef", "stdint", "stdio", "stdlib", "string", "time"};
  // NVRTC or the prelude already defines all that these hold.
  constexpr std::array in_prelude{"builtin_types.h", "channel_descriptor.h", "cuda.h",
      "cuda_device_runtime_api.h", "cuda_profiler_api.h", "cuda_runtime_api.h",
      "device_atomic_functions.h", "device_functions.h", "device_launch_parameters.h",
      "device_types.h", "driver_functions.h", "driver_types.h", "initializer_list", "malloc.h",
      "math_functions.h", "memory.h", "new", "stdarg.h", "stdbool.h", "strings.h",
      "surface_types.h", "texture_fetch_functions.h", "texture_types.h", "vector_functions.h",
      "vector_types.h"};
  // clang-format on
  const bool is_cpp_spelling =
      name.starts_with('c') && std::ranges::count(c_headers, name.substr(1)) > 0;
  const std::string plain =
      is_cpp_spelling ? fmt::format("{}.h", name.substr(1)) : std::string(name);
  return std::ranges::count(in_prelude, plain) > 0 ? "cuda_runtime.h" : plain;
}

// The toolkit's other headers declare closed libraries, or are host C++.
bool is_header_for_kernels(std::string_view name) {
  // clang-format off
  constexpr std::array starts{"cooperative_groups", "cub/", "cuComplex.h", "cuda/",
      "cuda_awbarrier", "cuda_bf16.h", "cuda_fp", "cuda_pipeline", "curand_kernel.h",
      "math_constants.h", "mma.h", "nv/"};
  // clang-format on
  return !name.starts_with("cub/device/") && name.find("..") == std::string_view::npos &&
         std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
}

// Thrust, which CUB includes, defines a macro as a header's name, and includes that on the next
// line.
std::string with_thrust_includes_spelled_out(std::string text) {
  constexpr std::string_view directive = ">\n#include __THRUST_";
  for (std::size_t close = 0; (close = text.find(directive, close + 1)) != std::string::npos;) {
    const std::size_t open = text.rfind('<', close);
    if (open == std::string::npos) continue;
    const std::string name = replaced(std::string_view(text).substr(open, close + 1 - open),
                                      {{"__THRUST_HOST_SYSTEM_ROOT", "thrust/system/cpp"},
                                       {"__THRUST_DEVICE_SYSTEM_ROOT", "thrust/system/cuda"}});
    const std::size_t macro = text.find("__THRUST_", close);
    text.replace(macro, text.find('\n', macro) - macro, name);
  }
  return text;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

bool is_plain_file(const fs::path& path) {
  std::error_code failure;
  return fs::is_regular_file(path, failure);
}

}  // namespace

SourceSet::SourceSet(const ProgramSources& sources, std::vector<fs::path> toolkit_folders)
    : include_folders_(sources.include_folders), toolkit_folders_(std::move(toolkit_folders)) {
  for (const fs::path& folder : include_folders_) own_folders_.push_back(real_path(folder));
  for (const fs::path& file : sources.files) {
    own_folders_.push_back(real_path(file.parent_path()));
    units_.push_back(add_from_disk(IncludedFile::Origin::user, file, path_text(file)));
  }
  own_header("cuda_runtime.h");
  // Rewriting a file adds those that it includes.
  for (std::size_t done = 0; done < files_.size();) rewrite(files_[done++]);
}

SourceSet::SourceSet(SourceFile source, std::vector<fs::path> toolkit_folders)
    : toolkit_folders_(std::move(toolkit_folders)), refuses_unknown_headers_(false) {
  files_.push_back({IncludedFile::Origin::user, {}, std::move(source)});
  own_header("cuda_runtime.h");
  for (std::size_t done = 0; done < files_.size();) rewrite(files_[done++]);
}

IncludedFile* SourceSet::user_file(std::string_view name) {
  const auto full = [](const fs::path& path) { return normal_path(absolute_path(path)); };
  const fs::path wanted = full(path_from_utf8(name));
  const auto found = std::ranges::find_if(files_, [&](const IncludedFile& file) {
    return file.origin == IncludedFile::Origin::user && full(file.path) == wanted;
  });
  return found == files_.end() ? nullptr : &*found;
}

const RefusedInclude* SourceSet::refusal_in(std::string_view message) const {
  const std::size_t start = message.find(refusal_mark);
  if (start == std::string_view::npos) return nullptr;
  message.remove_prefix(start + refusal_mark.size());
  std::size_t index = refusals_.size();
  std::from_chars(message.data(), message.data() + message.size(), index);
  return index < refusals_.size() ? &refusals_[index] : nullptr;
}

void SourceSet::rewrite(IncludedFile& file) {
  const auto has_header = [&](const HeaderName& header) {
    try {
      return !resolve(header, file).empty();
    } catch (const InputError&) {
      return false;
    }
  };
  // A refusal waits for the compiler, since the directive may be in a branch that is skipped.
  const auto replace = [&](const std::optional<HeaderName>& header) {
    try {
      if (header) return fmt::format("#include \"{}\"", resolve(*header, file));
      refusals_.push_back({"", tr("without nvcc, #include must give the file name directly. Write "
                                  "the name in quotes, or install nvcc")});
    } catch (const InputError& error) {
      refusals_.push_back({header->name, error.message()});
    }
    if (!refuses_unknown_headers_)
      return header ? fmt::format("#include \"{}\"", header->name) : std::string("#include");
    return fmt::format("#error {}{} ", refusal_mark, refusals_.size() - 1);
  };
  std::string text = with_plain_lines(file.source.text);
  if (file.origin == IncludedFile::Origin::toolkit)
    text = with_thrust_includes_spelled_out(std::move(text));
  file.text = with_includes_replaced(with_include_tests_answered(text, has_header), replace);
}

std::string SourceSet::resolve(const HeaderName& header, const IncludedFile& includer) {
  using Origin = IncludedFile::Origin;
  const fs::path path = path_from_utf8(replaced(header.name, "\\", "/"));
  const fs::path sibling = includer.path.parent_path() / path;
  const bool is_users = includer.origin == Origin::user;

  std::optional<std::string> found;
  if (is_users && header.is_quoted) found = user_header(sibling);
  if (!found) found = own_header(own_header_name(header.name));
  if (!found && includer.origin == Origin::toolkit && header.is_quoted)
    found = toolkit_header(sibling);
  if (!is_users || is_header_for_kernels(header.name)) {
    for (const fs::path& folder : toolkit_folders_) {
      if (!found) found = toolkit_header(folder / path);
    }
  }
  for (const fs::path& folder : include_folders_) {
    if (!found && is_users) found = user_header(folder / path);
  }
  if (!found) found = own_header("fallback/" + header.name);
  if (found) return *found;

  if (is_users && !is_in_own_folders(sibling)) {
    throw InputError(
        "'{}' is outside the program's own folders, and without nvcc nothing else may be included. "
        "Add its folder with -I, or install nvcc",
        header.name);
  }
  if (is_users && header.is_quoted) {
    throw InputError(
        "'{}' is not in the program's own folders. If it is yours, add its folder with -I. If it "
        "belongs to the system or to the CUDA toolkit, install nvcc",
        header.name);
  }
  throw InputError(
      "<{}> is not available with NVRTC alone, which runs only C-style host code (stdio.h, "
      "stdlib.h, string.h, math.h, time.h and the like). To run this program, install nvcc",
      header.name);
}

std::optional<std::string> SourceSet::own_header(std::string_view name) {
  std::string full_name = fmt::format("<warpscope>/{}", name);
  if (names_.contains(full_name)) return full_name;
  for (const Asset& file : all_assets()) {
    if (!file.name.ends_with(name)) continue;
    const std::string_view folder = file.name.substr(0, file.name.size() - name.size());
    if (folder != "assets/include/" && folder != "assets/runtime/") continue;
    files_.push_back({IncludedFile::Origin::warpscope, {}, {full_name, std::string(file.bytes)}});
    return names_[full_name] = full_name;
  }
  return std::nullopt;
}

std::optional<std::string> SourceSet::toolkit_header(const fs::path& path) {
  const fs::path normal = normal_path(path);
  std::string name = fmt::format(
      "<toolkit>/{}", portable_path_text(normal.lexically_relative(toolkit_folders_.front())));
  if (names_.contains(name)) return name;
  if (!lies_in(normal, toolkit_folders_.front()) || !is_plain_file(normal)) return std::nullopt;
  return names_[name] = add_from_disk(IncludedFile::Origin::toolkit, normal, name);
}

std::optional<std::string> SourceSet::user_header(const fs::path& path) {
  if (!is_in_own_folders(path) || !is_plain_file(path)) return std::nullopt;
  // After a symbolic link, ".." does not undo the name before it.
  const fs::path normal = normal_path(path);
  const fs::path named = real_path(normal) == real_path(path) ? normal : real_path(path);
  return add_from_disk(IncludedFile::Origin::user, named, portable_path_text(named));
}

std::string SourceSet::add_from_disk(IncludedFile::Origin origin, const fs::path& path,
                                     std::string name) {
  constexpr std::int64_t max_total_bytes = 64 << 20;
  const std::string key = origin == IncludedFile::Origin::user ? path_text(real_path(path)) : name;
  if (const auto known = names_.find(key); known != names_.end()) return known->second;
  if (name.find_first_of("\"*\r\n") != std::string::npos)
    throw InputError("the name '{}' has a quotation mark, a star or a line break; rename it", name);

  std::string text = read_file(path, max_program_file_bytes);
  bytes_read_ += std::ssize(text);
  if (bytes_read_ > max_total_bytes)
    throw InputError("the program's files are larger than the limit of {} in all",
                     format_bytes(max_total_bytes));
  try {
    text = as_utf8(text);
  } catch (const InputError& error) {
    throw InputError("cannot read '{}': {}", name, error.message());
  }
  files_.push_back({origin, path, {name, std::move(text)}});
  return names_[key] = std::move(name);
}

bool SourceSet::is_in_own_folders(const fs::path& path) const {
  const fs::path real = real_path(path);
  return std::ranges::any_of(own_folders_,
                             [&](const fs::path& folder) { return lies_in(real, folder); });
}

}  // namespace warpscope
