#include "core/scene.h"

#include <fmt/ranges.h>

#include <cmath>

#include "core/error.h"
#include "core/format.h"
#include "core/gpu_catalogue.h"
#include "core/kernel_table.h"

namespace warpscope {
namespace {

void validate_point(std::string_view name, Complex point) {
  if (!(std::hypot(point.re, point.im) <= max_coordinate)) {
    throw InputError("{} is {},{}; it must be a finite number within {:g} of zero", name, point.re,
                     point.im, max_coordinate);
  }
}

void validate_positive(std::string_view name, Int2 size) {
  if (size.x < 1 || size.y < 1) {
    throw InputError("{} is {}; both sides must be at least 1", name, format_size(size));
  }
}

void validate(const Picture& picture) {
  validate_point("c", picture.c);
  validate_point("center", picture.center);
  if (std::isnan(picture.span) || picture.span < min_span || picture.span > max_span) {
    throw InputError("span is {}; it must be from {:g} to {:g}", picture.span, min_span, max_span);
  }
  validate_positive("size", picture.size);
  if (std::max(picture.size.x, picture.size.y) > max_image_side) {
    throw InputError("size is {}; the limit is {} pixels a side, so choose a smaller image",
                     format_size(picture.size), max_image_side);
  }
  if (picture.iterations < 1 || picture.iterations > max_iterations) {
    throw InputError("iterations is {}; it must be from 1 to {}", picture.iterations,
                     max_iterations);
  }
}

void validate(const Launch& launch) {
  find_kernel(launch.kernel);
  validate_positive("block", launch.block);
  if (launch.shared_bytes < 0) {
    throw InputError("shared is {}; it must be 0 or more bytes", launch.shared_bytes);
  }
  if (launch.grid) validate_positive("grid", *launch.grid);
  if (std::ranges::find(unroll_factors, launch.unroll) == unroll_factors.end()) {
    throw InputError("unroll is {}; the kernels are compiled for {}", launch.unroll,
                     fmt::join(unroll_factors, ", "));
  }
}

}  // namespace

void validate(const Scene& scene) {
  validate(scene.picture);
  validate(scene.launch);
  if (scene.look.playground) validate(*scene.look.playground);
  if (scene.look.calculator) validate(*scene.look.calculator);
  for (const std::string& gpu : {scene.target.gpu, scene.look.other_gpu}) {
    if (!gpu.empty()) find_gpu(gpu);
  }
  if (scene.target.device.value_or(0) < 0) {
    throw InputError("device is {}; devices are numbered from 0", *scene.target.device);
  }
}

}  // namespace warpscope
