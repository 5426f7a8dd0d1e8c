// What the app knows of each Julia kernel. The rows are in kernels/julia/ladder.inc.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene.h"

namespace warpscope {

// How a kernel shares the pixels among its threads.
enum class MappingKind { block_per_pixel, thread_per_pixel };

struct KernelInfo {
  std::string_view name;
  std::string_view function;
  std::string_view loop;  // the function that julia_grid_stride runs for this kernel
  bool unrolls;
  MappingKind mapping;
  std::string_view idea;

  [[nodiscard]] std::string source_file() const;
};

std::span<const KernelInfo> kernels();
const KernelInfo& find_kernel(std::string_view name);

// One compiled function.
struct Variant {
  const KernelInfo* kernel = nullptr;
  Precision precision = Precision::f32;
  int unroll = 1;  // 1 for a kernel that does not unroll
  bool grid_stride = false;

  // As it stands before <<<, such as "julia_unrolled<float, 16>".
  [[nodiscard]] std::string symbol() const;
  bool operator==(const Variant&) const = default;
};

Variant variant_of(const Scene& scene);
std::vector<Variant> all_variants();

}  // namespace warpscope
