#include "document/standalone.h"

#include <set>

#include "analysis/explain/source_text.h"
#include "base/assets.h"
#include "base/error.h"
#include "base/json_output.h"
#include "base/parse.h"
#include "julia/julia_job.h"
#include "julia/kernel_source.h"
#include "labs/lab_source.h"
#include "platform/output_file.h"
#include "platform/source_file.h"

namespace warpscope {
namespace {

// Replaces the first #include of each of our headers by the text of that header.
void append_with_includes(std::string& program, std::string_view source,
                          std::set<std::string>& seen) {
  for (const std::string_view line : split(trimmed(source), '\n')) {
    const std::string plain = replaced(line, {{" ", ""}, {"\t", ""}, {"<", "\""}, {">", "\""}});
    const std::vector<std::string_view> parts = split(plain, '"');
    const bool includes = parts.size() >= 3 && parts[0] == "#include";
    const std::string file = includes ? fmt::format("kernels/julia/{}", parts[1]) : "";
    if (includes && std::ranges::count(all_assets(), file, &Asset::name) > 0) {
      if (seen.insert(file).second) append_with_includes(program, asset(file), seen);
    } else if (line != "#pragma once" && !file.ends_with("/portable.cuh")) {
      if (!line.empty() || !program.ends_with("\n\n")) program.append(line).append("\n");
    }
  }
  if (!program.ends_with("\n\n")) program += '\n';
}

// A macro such as `block` or CHECK would change the host code that follows the kernel.
std::string undefine_clashing_macros(std::string_view kernel, std::string_view host_code) {
  const TokenisedFile host = tokenise(host_code, {});
  const TokenisedFile own = tokenise(kernel, {});
  std::string lines;
  for (const auto& [name, body] : own.macros) {
    if (has_token(host.tokens, name)) lines += fmt::format("#undef {}\n", name);
  }
  return lines;
}

std::string notebook_of(std::string_view title, const std::vector<std::string>& code_cells) {
  OrderedJson cells = OrderedJson::array();
  cells.push_back(
      {{"cell_type", "markdown"},
       {"metadata", OrderedJson::object()},
       {"source",
        fmt::format(
            "# {}\n\nIn Colab, choose **Runtime → Change runtime type → GPU**. Then run the "
            "cells in order, edit the first, and run them again.",
            title)}});
  for (const std::string& source : code_cells) {
    cells.push_back({{"cell_type", "code"},
                     {"execution_count", nullptr},
                     {"metadata", OrderedJson::object()},
                     {"outputs", OrderedJson::array()},
                     {"source", source}});
  }
  const OrderedJson notebook{
      {"nbformat", 4},
      {"nbformat_minor", 4},
      {"metadata",
       {{"accelerator", "GPU"},
        {"kernelspec", {{"name", "python3"}, {"display_name", "Python 3"}}}}},
      {"cells", cells}};
  return notebook.dump(1, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

}  // namespace

std::string standalone_program(const LaunchPlan& plan) {
  const KernelVariant& variant = plan.variant;
  if (variant.code && !variant.code->takes_a_job)
    throw InputError("the source has no __global__ function that takes a JuliaJob");
  std::string kernel;
  std::set<std::string> seen;
  append_with_includes(kernel, "#include \"job.cuh\"", seen);
  if (variant.grid_stride) append_with_includes(kernel, "#include \"grid_stride.cuh\"", seen);
  append_with_includes(kernel,
                       variant.code ? variant.code->text_without_main()
                                    : std::string(asset(variant.kernel->source_file())),
                       seen);
  const std::string_view frame = asset("assets/standalone.cu.in");
  kernel += undefine_clashing_macros(kernel, frame);

  // A kernel need not use these, and nvcc would warn.
  for (const std::string_view constant :
       {"constexpr unsigned pixels_per", "constexpr int smoothing"}) {
    kernel = replaced(kernel, constant, fmt::format("[[maybe_unused]] {}", constant));
  }

  std::string values;
  with_job(plan.picture, plan.grid, [&](auto job) {
    const auto set = [&](std::string_view name, auto value) {
      values += fmt::format("  job.{} = {};\n", name, value);
    };
    // Without the suffix f, the digits of a float would be read as a slightly different double.
    const auto real = [](auto value) {
      return fmt::format("{:#}{}", value, sizeof value == 4 ? "f" : "");
    };
    set("c_re", real(job.c_re));
    set("c_im", real(job.c_im));
    set("center_x", real(job.center_x));
    set("center_y", real(job.center_y));
    set("pixel_size", real(job.pixel_size));
    set("escape_limit", real(job.escape_limit));
    set("width", job.width);
    set("height", job.height);
    set("iterations", job.iterations);
    set("test_every_step", job.test_every_step);
  });
  return replaced(frame, {{"@REAL@", name_in_cuda(plan.picture.precision)},
                          {"@GRID@", fmt::format("{}, {}", plan.grid.x, plan.grid.y)},
                          {"@BLOCK@", fmt::format("{}, {}", plan.block.x, plan.block.y)},
                          {"@SHARED@", std::to_string(plan.shared_bytes)},
                          {"@SYMBOL@", variant.symbol()},
                          {"@VALUES@\n", values},
                          {"@KERNEL@\n", kernel}});
}

void write_standalone(const std::filesystem::path& path, const LaunchPlan& plan) {
  const std::string program = standalone_program(plan);
  if (extension_of(path) != ".ipynb") return write_file(path, source_bytes(program));
  write_file(path, notebook_of("A Julia kernel: " + plan.summary().english(),
                               {"%%writefile julia.cu\n" + program,
                                "!nvcc -std=c++20 -arch=native julia.cu -o julia && ./julia",
                                "from PIL import Image\nImage.open(\"julia.pgm\")"}));
}

void write_standalone(const std::filesystem::path& path, const LabPlan& plan) {
  const std::string program = standalone_program(plan);
  if (extension_of(path) != ".ipynb") return write_file(path, source_bytes(program));
  write_file(path, notebook_of(fmt::format("{}: {}", plan.lab().title, plan.summary()),
                               {"%%writefile lab.cu\n" + program,
                                "!nvcc -std=c++20 -arch=native lab.cu -o lab && ./lab"}));
}

}  // namespace warpscope
