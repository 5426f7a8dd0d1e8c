#include "all_julia_kernels.cuh"
#include "compute/cuda/kernel_entries.h"
#include "compute/variant_dispatch.h"

namespace warpscope {
namespace {

__global__ void hold_stream(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

template <class Real>
const void* address(void (*kernel)(JuliaJob<Real>)) {
  return reinterpret_cast<const void*>(kernel);
}

template <class Real, int Unroll>
const void* find_entry(const Variant& variant) {
// NOLINTBEGIN(bugprone-macro-parentheses): template names cannot be put in brackets
#define RUNG(rung, function, loop, arguments, mapping, idea)                             \
  if (variant.kernel->name == rung) {                                                    \
    return variant.grid_stride ? address<Real>(julia_grid_stride<Real, loop<arguments>>) \
                               : address<Real>(function<arguments>);                     \
  }
// NOLINTEND(bugprone-macro-parentheses)
#include "kernels/julia/ladder.inc"
#undef RUNG
  return nullptr;
}

}  // namespace

const void* kernel_entry(const Variant& variant) {
  return with_template_arguments(
      variant, [&]<class Real, int Unroll>() { return find_entry<Real, Unroll>(variant); });
}

const void* hold_stream_entry() { return reinterpret_cast<const void*>(hold_stream); }

}  // namespace warpscope
