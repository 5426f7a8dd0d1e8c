#include "backends/cuda/fat_binary.h"

#include <algorithm>

#include "base/error.h"
#include "base/parse.h"

namespace warpscope {
namespace {

std::string_view embedded_file(const std::string& name) {
  const std::span<const Asset> files = all_fat_binaries();
  const auto found = std::ranges::find(files, name, &Asset::name);
  if (found == files.end()) throw Error("this build lacks {}; build Warpscope again", name);
  return found->bytes;
}

// Compilers differ in how they mangle a function that is a template's argument, but all spell its
// name and its own arguments alike: "14julia_unrolledIfLi16EE" is julia_unrolled<float, 16>.
std::string mangled_instance(const KernelVariant& variant) {
  const KernelInfo& kernel = *variant.kernel;
  const std::string_view function = variant.grid_stride ? name_of(kernel.loop) : kernel.function;
  return fmt::format("{}{}I{}{}E", function.size(), function,
                     variant.precision == Precision::f32 ? 'f' : 'd',
                     kernel.unrolls ? fmt::format("Li{}E", variant.unroll) : "");
}

}  // namespace

FatBinary::FatBinary(std::string_view name)
    : module_(std::make_shared<const Module>(
          PtxModule(), FindUserFile(), std::string(embedded_file(fmt::format("{}.fatbin", name))))),
      entries_(split(embedded_file(fmt::format("{}.entries", name)), '\n')) {}

const FatBinary& lab_helper_binary() {
  static const FatBinary binary("lab_helpers");
  return binary;
}

RungBinary::RungBinary(std::string_view name) : FatBinary(name) {
  for (const KernelVariant& variant : all_variants()) {
    const std::string instance = mangled_instance(variant);
    const auto found = std::ranges::find_if(entries(), [&](std::string_view entry) {
      return entry.find(instance) != std::string_view::npos;
    });
    if (found == entries().end())
      throw Error("this build lacks {}; build Warpscope again", variant.symbol());
    entries_by_symbol_[variant.symbol()] = trimmed(*found);
  }
}

}  // namespace warpscope
