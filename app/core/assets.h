#pragma once

#include <span>
#include <string_view>

namespace warpscope {

// A file that was compiled into the program, named by its path in the checkout.
struct Asset {
  std::string_view name;
  std::string_view bytes;
};

std::span<const Asset> all_assets();
std::string_view asset(std::string_view name);

}  // namespace warpscope
