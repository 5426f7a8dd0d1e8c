#include "backends/nvrtc/compiler.h"

#include <reproc++/drain.hpp>
#include <reproc++/run.hpp>

#include "base/assets.h"
#include "base/parse.h"
#include "exec/programs/hosted/kernel_headers.h"
#include "julia/kernel_source.h"
#include "julia/user_kernel.h"
#include "platform/folders.h"
#include "platform/output_file.h"
#include "ptx/parser.h"
#include "ptx/ptx_guard.h"

namespace warpscope {
namespace {

// A kernel with other parameters would read past its argument, so this adds a static_assert. The
// #line directive makes the error point to the kernel's line.
std::string with_signature_check(const KernelVariant& variant) {
  const UserKernel& kernel = *variant.code.kernel;
  if (!kernel.takes_a_job) return kernel.text_without_main();
  const std::string_view real = name_in_cuda(variant.precision);
  return fmt::format(
      "{}\n\n#line {}\n"
      "template <class> constexpr bool warpscope_can_launch = false; "
      "template <> constexpr bool warpscope_can_launch<void (*)(JuliaJob<{}>)> = true; "
      "static_assert(warpscope_can_launch<decltype(&{})>, \"in {}, the kernel must take just one "
      "JuliaJob<{}>\");\n",
      kernel.text_without_main(), kernel.line, real, variant.symbol(), name_of(variant.precision),
      real);
}

constexpr std::string_view julia_folder = "kernels/julia/";

std::string source_of(const KernelVariant& variant) {
  if (variant.code) return with_signature_check(variant);
  std::string includes;
  for (const std::string& file : source_files(variant))
    includes += fmt::format("#include \"{}\"\n", file.substr(julia_folder.size()));
  return includes;
}

// The source may include the files of kernels/julia/.
Nvrtc::Input nvrtc_input(const KernelVariant& variant) {
  Nvrtc::Input input{.source = source_of(variant),
                     .file_name = std::string(user_file_name),
                     .symbol = variant.symbol(),
                     .header_names = {"../portable.cuh"},
                     .header_texts = {""}};
  // An asset's name and bytes each end in a zero.
  for (const Asset& file : all_assets()) {
    if (!file.name.starts_with(julia_folder)) continue;
    input.header_names.push_back(&file.name[julia_folder.size()]);
    input.header_texts.push_back(&file.bytes.front());
  }
  if (input.source.find(lab_comment) == std::string::npos)
    input.options.push_back("--pre-include=job.cuh");
  return input;
}

// Labels and instructions of one function, without the addresses.
std::string instructions_in(std::string_view listing, std::string_view mangled_name) {
  listing.remove_prefix(
      std::min(listing.find(fmt::format("\n.text.{}:", mangled_name)), listing.size()));
  std::string kept;
  for (const std::string_view row : split(listing.substr(0, listing.find("\n//---")), '\n')) {
    const std::string_view line = trimmed(row);
    const std::string_view instruction = trimmed(
        line.substr(std::min(line.find("*/"), line.size())).substr(line.starts_with("/*") ? 2 : 0));
    if (line.starts_with(".L_")) kept += fmt::format("{}\n", line);
    if (line.starts_with("/*") && !instruction.starts_with("NOP"))
      kept += fmt::format("  {}\n", instruction);
  }
  return kept;
}

}  // namespace

const Compiler::Built& Compiler::build(const KernelVariant& variant, ComputeCapability target) {
  constexpr std::size_t max_kept = 16;
  constexpr std::size_t max_log_bytes = 100'000;
  for (const Built& built : recent_) {
    if (built.variant == variant && built.target == target) return built;
  }
  const Message fault = variant.code ? variant.code->fault : Message();
  if (!nvrtc_ || !nvrtc_->knows(target)) nvrtc_ = Nvrtc::find(target);
  Nvrtc::Output output{.log = "error: " + fault.english()};
  if (fault.empty()) output = compile_with_standard_headers(*nvrtc_, nvrtc_input(variant), target);
  Compilation compilation{nvrtc_->name(), std::move(output.log), output.has_succeeded};
  compilation.source_error = fault;
  compilation.read_resources(output.mangled_name);
  compilation.log.resize(std::min(compilation.log.size(), max_log_bytes));
  compilation.ptx = without_line_information(output.ptx);
  MachineCode code{.name = std::move(output.mangled_name)};
  if (output.has_succeeded) {
    code.module = std::make_shared<const Module>(
        parse_ptx(output.ptx), among_files({{std::string(user_file_name), variant.code.text()}}),
        std::move(output.cubin));
  }
  if (recent_.size() == max_kept) recent_.pop_back();
  return recent_.emplace_front(variant, target, std::move(compilation),
                               std::make_shared<const MachineCode>(std::move(code)));
}

void Compiler::disassemble(const MachineCode& code, Compilation& compilation) {
  compilation.sass_error = tr(
      "SASS needs nvdisasm, which comes with a CUDA toolkit, and none that can read this code was "
      "found");
  const ScratchFolder scratch;
  const std::filesystem::path cubin = scratch.path() / "kernel.cubin";
  write_file(cubin, code.module->machine_code());
  for (const std::filesystem::path& folder : compiler_folders()) {
    reproc::options options;
    options.redirect.err.type = reproc::redirect::discard;
    std::string listing;
    const std::vector<std::string> command{path_text(folder / "nvdisasm"), "--print-code",
                                           path_text(cubin)};
    if (reproc::run(command, options, reproc::sink::string(listing), reproc::sink::null).first != 0)
      continue;
    compilation.sass = instructions_in(listing, code.name);
    compilation.sass_error = {};
    return;
  }
}

}  // namespace warpscope
