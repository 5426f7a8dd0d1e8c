#include "document/deck_images.h"

#include "base/error.h"
#include "platform/input_file.h"
#include "platform/output_file.h"
#include "platform/paths.h"

namespace warpscope {

namespace fs = std::filesystem;

void copy_images_beside(Deck& deck, const fs::path& deck_file) {
  const fs::path folder = normal_path(absolute_path(deck_file)).parent_path();
  const fs::path images = folder / deck_file.stem().concat("-images");
  for (Stop& stop : deck.stops) {
    std::string& image = stop.scene.slide.image;
    std::error_code ignored;
    const fs::path original = normal_path(absolute_path(path_from_utf8(image)));
    const bool is_inside = std::ranges::mismatch(folder, original).in1 == folder.end();
    if (is_inside || !fs::is_regular_file(original, ignored)) continue;
    const std::string bytes = read_file(original, max_slide_image_bytes);
    fs::path copy = images / original.filename();
    if (!fs::is_regular_file(copy, ignored) || read_file(copy, max_slide_image_bytes) != bytes) {
      fs::create_directory(images, ignored);  // write_file() reports a failure
      copy = unused_path(copy);
      write_file(copy, bytes);
    }
    image = path_text(copy);
  }
}

}  // namespace warpscope
