// Puts a view of the picture in a box, and marks threads on it.
#pragma once

#include "core/mapping.h"
#include "ui/canvas.h"

namespace warpscope {

struct PlacedPicture {
  Box box;
  PictureView view;

  [[nodiscard]] double points_per_pixel() const { return box.width / view.extent.x; }
  [[nodiscard]] Box box_of(Region pixels) const;
  [[nodiscard]] ImagePoint point_at(Spot spot) const;
  [[nodiscard]] Int2 pixel_at(Spot spot) const;
};

// The whole picture, as large as it fits.
PlacedPicture place_whole(Box space, const LaunchPlan& plan, const Look& look);
// Fills `box` with the pixels around `middle`, each `points_per_pixel` wide.
PlacedPicture place_magnified(Box box, const LaunchPlan& plan, const Look& look, ImagePoint middle,
                              double points_per_pixel);

// Outlines the block, the warp and the thread of a pixel. A ring shows where they are if they are
// too small to see.
void mark_thread(Canvas& canvas, const PlacedPicture& picture, Int2 pixel);

// One entry of a legend. Returns the x at which the next one starts.
double legend_entry(Canvas& canvas, Spot at, Colour colour, bool filled, std::string_view words);

}  // namespace warpscope
