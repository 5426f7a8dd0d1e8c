#include "labs/lab_code.h"

#include <fmt/ranges.h>
#include <zlib.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "base/assets.h"
#include "base/parse.h"
#include "exec/compilation.h"
#include "exec/programs/hosted/kernel_headers.h"
#include "labs/lab_sizes.h"
#include "ptx/linker.h"
#include "ptx/parser.h"
#include "ptx/printer.h"
#include "ptx/ptx_guard.h"

namespace warpscope {
namespace {

// The oldest GPU that every supported NVRTC knows.
constexpr ComputeCapability shipped_target{7, 5};
constexpr int gzip_window_bits = 16 + MAX_WBITS;

// Taking a kernel's address compiles a template's instance, and names a kernel that is missing.
std::string with_instances(std::string_view source, const std::vector<std::string>& kernels) {
  std::string text = fmt::format("{}\n#line 1 \"lab.toml\"\n", source);
  for (int number = 0; const std::string& kernel : kernels)
    text += fmt::format("__device__ void* warpscope_kernel_{}() {{ return (void*)&{}; }}\n",
                        number++, kernel);
  return text;
}

std::string check_kernel_source(const Lab& lab, std::size_t index) {
  const LabVariant& variant = lab.variants[index];
  const ArgumentSetting& output = variant.argument(variant.output.name).setting;
  std::string parameters;
  for (const std::string& name : check_parameters(lab, variant)) {
    const auto array = std::ranges::find_if(variant.arguments, [&](const LabArgument& each) {
      return each.setting.name == name && each.kind != LabArgument::Kind::scalar;
    });
    parameters += array == variant.arguments.end()
                      ? fmt::format(", int {}", name)
                      : fmt::format(", const {}* {}", array->setting.type, name);
  }
  const std::string place =
      output.dimensions.size() < 2
          ? ""
          : fmt::format("const int row = i / ({0}), column = i % ({0});", output.dimensions[1]);
  return fmt::format(R"(
extern "C" __global__ void {}(WarpscopeVerdict* verdict_, int first_, int end_, double slack_{}) {{
  for (int i = first_ + blockIdx.x * blockDim.x + threadIdx.x; i < end_;
       i += gridDim.x * blockDim.x) {{
    {}
#line 1 "expected"
    const double want_ = {};
    const double got_ = {}[i];
    if (fabs(got_ - want_) <= slack_ * fmax(fabs(want_), 1.0)) continue;
    atomicAdd(&verdict_->wrong, 1);
    atomicMin(&verdict_->first_wrong, i);
    if (end_ - first_ == 1) verdict_->got = got_, verdict_->expected = want_;
  }}
}}
)",
                     check_kernel_name(index), parameters, place, variant.expected, output.name);
}

// The check sees nothing of kernels.cu, so that a mistake there cannot hide itself.
std::string check_source(const Lab& lab, std::size_t first_variant, std::size_t end_variant) {
  std::string text = fmt::format(
      "{}\nstruct WarpscopeVerdict {{ unsigned wrong, first_wrong; double got, expected; }};\n",
      lab.file("check.cu"));
  for (std::size_t index = first_variant; index < end_variant; ++index)
    text += check_kernel_source(lab, index);
  return text;
}

PtxModule compile_text(const Nvrtc& nvrtc, std::string source, std::string_view file,
                       ComputeCapability target) {
  Nvrtc::Output output = compile_with_standard_headers(
      nvrtc, {.source = std::move(source), .file_name = std::string(file)}, target);
  if (output.has_succeeded) return parse_ptx(output.ptx);
  const Message error = Compilation{.log = std::move(output.log)}.first_error();
  if (file == user_file_name) throw InputError("the kernel does not compile: {}", error);
  throw InputError("the lab's check does not compile: {}", error);
}

// The demangler may spell a template's arguments differently, so a lone instance is taken too.
std::string mangled_name_in(const PtxModule& module, const std::string& kernel) {
  const auto without_arguments = [](const std::string& name) {
    return name.substr(0, name.find('<'));
  };
  std::vector<std::string> instances;
  for (const PtxFunction& function : module.functions) {
    if (!function.is_kernel) continue;
    const std::string name = name_as_written(function.name);
    if (replaced(name, " ", "") == replaced(kernel, " ", "")) return function.name;
    if (without_arguments(name) == without_arguments(kernel)) instances.push_back(function.name);
  }
  if (instances.size() != 1) throw InputError("{} is not a __global__ function", kernel);
  return instances.front();
}

void take_kernels(LabCode& code, const PtxModule& all, const std::vector<std::string>& kernels,
                  std::string_view source) {
  code.kernels.clear();
  for (const std::string& kernel : kernels) code.kernels.push_back(mangled_name_in(all, kernel));
  code.module = std::make_shared<const Module>(
      reachable_from(all, code.kernels),
      among_files({{std::string(user_file_name), std::string(source)}}));
}

std::vector<std::string> all_kernels(const LabRef& lab) {
  std::set<std::string> names;
  for (const LabPlan& plan : every_plan(lab)) {
    for (const std::string& kernel : plan.kernels()) names.insert(kernel);
  }
  return {names.begin(), names.end()};
}

// Comments count too, because the PTX has line numbers.
std::string stamp_of(const LabRef& lab) {
  const std::string text = with_instances(lab->kernels(), all_kernels(lab)) +
                           check_source(*lab, 0, lab->variants.size());
  return fmt::format("// source {:08x}\n",
                     crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

// Runs zlib's `step` over all of the input, into at most `max_bytes`.
std::string run_zlib(z_stream& stream, std::string input, std::size_t max_bytes,
                     int (*step)(z_streamp, int), int (*end)(z_streamp)) {
  std::string output(max_bytes, '\0');
  stream.next_in = reinterpret_cast<Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(input.size());
  stream.next_out = reinterpret_cast<Bytef*>(output.data());
  stream.avail_out = static_cast<uInt>(output.size());
  const int status = step(&stream, Z_FINISH);
  output.resize(stream.total_out);
  end(&stream);
  if (status != Z_STREAM_END) throw Error("zlib failed with the status {}", status);
  return output;
}

std::string shipped_text(const Lab& lab) {
  const std::string_view packed = asset(fmt::format("assets/labs/{}.ptx.gz", lab.id));
  std::size_t bytes = 0;  // a gzip file ends with its text's length
  for (std::size_t at = 1; at <= 4; ++at)
    bytes = bytes << 8 | static_cast<unsigned char>(packed.at(packed.size() - at));
  z_stream stream{};
  inflateInit2(&stream, gzip_window_bits);
  return run_zlib(stream, std::string(packed), bytes, inflate, inflateEnd);
}

const PtxModule& shipped_ptx(const Lab& lab) {
  static std::mutex mutex;
  static std::map<std::string, PtxModule> parsed;
  const std::lock_guard lock(mutex);
  if (!parsed.contains(lab.id)) parsed.emplace(lab.id, parse_ptx(shipped_text(lab)));
  return parsed.at(lab.id);
}

std::shared_ptr<const Module> for_gpu(std::shared_ptr<const Module> module,
                                      ComputeCapability target) {
  if (!module || target >= shipped_target) return module;
  // The driver names any instruction that an older GPU lacks.
  PtxModule older = module->ptx();
  older.target = {fmt::format("sm_{}{}", target.major, target.minor)};
  return std::make_shared<const Module>(module->with_ptx(std::move(older)));
}

}  // namespace

std::string check_kernel_name(std::size_t variant) {
  return fmt::format("warpscope_check_{}", variant);
}

std::vector<std::string> check_parameters(const Lab& lab, const LabVariant& variant) {
  std::vector<std::string> names{"sms"};
  for (const LabSlider& slider : lab.sliders) names.push_back(slider.key);
  for (const ArgumentSetting& size : variant.sizes) names.push_back(size.name);
  for (const LabArgument& argument : variant.arguments) {
    if (argument.kind != LabArgument::Kind::scalar && argument.kind != LabArgument::Kind::constant)
      names.push_back(argument.setting.name);
  }
  const std::string used = fmt::format("{} {} {}", variant.expected, variant.output.name,
                                       variant.argument(variant.output.name).setting.text());
  std::erase_if(names, [&](const std::string& name) { return !mentions_name(used, name); });
  return names;
}

LabCode shipped_code(const LabPlan& plan, ComputeCapability target) {
  const PtxModule& all = shipped_ptx(plan.lab());
  const std::string check = check_kernel_name(plan.settings().variant);
  LabCode code{.check = std::make_shared<const Module>(reachable_from(all, std::span(&check, 1)))};
  if (!plan.kernel().empty()) take_kernels(code, all, plan.kernels(), plan.lab().kernels());
  return {for_gpu(code.module, target), code.kernels, for_gpu(code.check, target)};
}

LabCode compile_lab(const Nvrtc& nvrtc, const LabPlan& plan, ComputeCapability target) {
  const Lab& lab = plan.lab();
  LabCode code;
  const auto compile_kernels = [&](std::string_view source) {
    take_kernels(
        code, compile_text(nvrtc, with_instances(source, plan.kernels()), user_file_name, target),
        plan.kernels(), source);
  };
  if (lab.is_built_in) {
    code = shipped_code(plan, target);
  } else {
    const std::size_t variant = plan.settings().variant;
    compile_kernels(lab.kernels());
    code.check = std::make_shared<const Module>(
        compile_text(nvrtc, check_source(lab, variant, variant + 1), "check.cu", target));
  }
  if (!plan.settings().code || !code.module) return code;
  const std::vector<std::string> unedited = code.kernels;
  compile_kernels(plan.settings().code->text);
  for (std::size_t index = 0; index < unedited.size(); ++index) {
    const std::string wanted = demangled(unedited[index]);
    if (demangled(code.kernels[index]) != wanted) {
      throw InputError("the lab launches {}, so keep those parameters",
                       wanted.substr(wanted.starts_with("void ") ? 5 : 0));
    }
  }
  return code;
}

std::string compile_for_shipping(const LabRef& lab) {
  const std::unique_ptr<Nvrtc> nvrtc = Nvrtc::find(shipped_target);
  const std::vector<std::string> kernels = all_kernels(lab);
  const PtxModule all = link_ptx({compile_text(*nvrtc, with_instances(lab->kernels(), kernels),
                                               user_file_name, shipped_target),
                                  compile_text(*nvrtc, check_source(*lab, 0, lab->variants.size()),
                                               "check.cu", shipped_target)});
  std::vector<std::string> roots;
  for (const PtxFunction& function : all.functions) {
    if (function.is_kernel) roots.push_back(function.name);
  }
  PtxModule kept = reachable_from(all, roots);
  // The compiler puts the current folder before each name.
  for (auto& [number, path] : kept.files) path.erase(0, path.find_last_of("/\\") + 1);
  const std::string text = stamp_of(lab) + print_ptx(kept);
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, gzip_window_bits, MAX_MEM_LEVEL,
               Z_DEFAULT_STRATEGY);
  return run_zlib(stream, text, deflateBound(&stream, static_cast<uLong>(text.size())), deflate,
                  deflateEnd);
}

bool is_shipped_code_fresh(const LabRef& lab) {
  return shipped_text(*lab).starts_with(stamp_of(lab));
}

}  // namespace warpscope
