#include "platform/clipboard.h"

#include <png.h>
#include <windows.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <string>

#include "base/error.h"

namespace warpscope {
namespace {

// Many programs paste only a bitmap. Its rows run from the bottom up, and it is drawn on white.
std::string as_bitmap(std::string_view png) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&image, png.data(), png.size()) == 0) return {};
  image.format = PNG_FORMAT_BGR;
  const png_uint_32 row_bytes = (3 * image.width + 3) / 4 * 4;
  const BITMAPINFOHEADER header{.biSize = sizeof header,
                                .biWidth = static_cast<LONG>(image.width),
                                .biHeight = static_cast<LONG>(image.height),
                                .biPlanes = 1,
                                .biBitCount = 24};
  std::string bitmap(sizeof header + std::size_t{row_bytes} * image.height, '\0');
  std::memcpy(bitmap.data(), &header, sizeof header);
  constexpr png_color white{255, 255, 255};
  const int has_worked = png_image_finish_read(&image, &white, &bitmap[sizeof header],
                                               -static_cast<png_int_32>(row_bytes), nullptr);
  return has_worked != 0 ? bitmap : "";
}

bool put_on_clipboard(UINT format, std::string_view bytes) {
  std::unique_ptr<void, decltype(&GlobalFree)> memory(GlobalAlloc(GMEM_MOVEABLE, bytes.size()),
                                                      GlobalFree);
  char* const start = static_cast<char*>(GlobalLock(memory.get()));
  if (start == nullptr) return false;
  std::ranges::copy(bytes, start);
  GlobalUnlock(memory.get());
  // The clipboard owns the memory once it has accepted it.
  return SetClipboardData(format, memory.get()) != nullptr && memory.release() != nullptr;
}

}  // namespace

void copy_png_to_clipboard(std::string_view png) {
  const std::string bitmap = as_bitmap(png);
  // Only a window can own the clipboard. What it put there outlives it.
  const std::unique_ptr<HWND__, decltype(&DestroyWindow)> owner(
      CreateWindowExW(0, L"STATIC", nullptr, 0, 0, 0, 0, 0, HWND_MESSAGE, nullptr, nullptr,
                      nullptr),
      DestroyWindow);
  bool is_copied = false;
  if (OpenClipboard(owner.get()) != 0) {
    is_copied = EmptyClipboard() != 0 && put_on_clipboard(RegisterClipboardFormatW(L"PNG"), png) &&
                put_on_clipboard(CF_DIB, bitmap);
    CloseClipboard();
  }
  if (!is_copied)
    throw Error("could not copy the picture: another program is using the clipboard. Try again");
}

}  // namespace warpscope
