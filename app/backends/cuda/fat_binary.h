// The kernels that nvcc compiled with the program, from the files of device_code/.
#pragma once

#include <map>
#include <memory>

#include "base/assets.h"
#include "julia/kernel_table.h"
#include "ptx/module.h"

namespace warpscope {

// cmake/fat_binary.cmake defines it.
std::span<const Asset> all_fat_binaries();

class FatBinary {
 public:
  // Takes the name of a file there, without ".cu".
  explicit FatBinary(std::string_view name);

  // It has machine code only, so the simulator cannot run it.
  [[nodiscard]] const std::shared_ptr<const Module>& module() const { return module_; }
  // The mangled names of all its kernels.
  [[nodiscard]] const std::vector<std::string_view>& entries() const { return entries_; }

 private:
  std::shared_ptr<const Module> module_;
  std::vector<std::string_view> entries_;
};

// That of lab_helpers.cu. It is always the same object, so that a store loads it only once.
const FatBinary& lab_helper_binary();

// "rungs" or "instrumented", which have a kernel for each built-in variant.
class RungBinary : public FatBinary {
 public:
  explicit RungBinary(std::string_view name);

  // The mangled name of a built-in kernel.
  [[nodiscard]] const std::string& entry_of(const KernelVariant& variant) const {
    return entries_by_symbol_.at(variant.symbol());
  }

 private:
  std::map<std::string, std::string> entries_by_symbol_;
};

}  // namespace warpscope
