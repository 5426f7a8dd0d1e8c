#include "ui/views.h"

#include "ui/panels/panels.h"

namespace warpscope {

std::span<const ViewEntry> views() {
  // clang-format off
  static constexpr std::array table{
      ViewEntry{View::picture, "Picture", "The Julia set, with the launch drawn over it.", true, true, make_picture_view},
      ViewEntry{View::code, "Code", "The kernel's own source.", true, true, make_code_view},
      ViewEntry{View::device, "Device", "What the GPU is made of, and its limits.", false, false, make_device_view},
  };
  // clang-format on
  static_assert(table.size() == names_of(View{}).size());
  return table;
}

}  // namespace warpscope
