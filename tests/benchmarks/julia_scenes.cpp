#include "benchmarks/julia_scenes.h"

#include <random>

#include "julia/navigation.h"
#include "kernels/julia/pixel.cuh"

namespace warpscope::testing {
namespace {

// How long the orbit of 0 stays inside tells how near c is to the Mandelbrot set.
struct PlaceOfC {
  std::string_view name;
  int min_steps;
  int max_steps;
};
constexpr int steps_inside = 5000;
constexpr std::array<PlaceOfC, 3> places_of_c{
    {{"inside", steps_inside, steps_inside}, {"near", 20, steps_inside - 1}, {"far", 0, 19}}};

// How often the user doubles the magnification: from the opening view up to 2048 times.
constexpr std::array<std::pair<int, int>, 5> ranges_of_doublings{
    {{0, 0}, {1, 2}, {3, 5}, {6, 8}, {9, 11}}};

// The standard's distributions differ between libraries, so these use the engine's own numbers.
double draw_fraction(std::mt19937& random) { return static_cast<double>(random()) * 0x1p-32; }
int draw_between(std::mt19937& random, int low, int high) {
  return low + static_cast<int>(draw_fraction(random) * (high - low + 1));
}

int steps_until_escape(Complex start, Complex c, int limit) {
  Point<double> z{start.re, start.im};
  int steps = 0;
  for (; steps < limit && squared_length(z) <= 4; ++steps) z = step(z, {c.re, c.im});
  return steps;
}

Complex draw_c(std::mt19937& random, const PlaceOfC& place) {
  for (;;) {
    const Complex c{draw_between(random, -2000, 800) / 1e3,
                    draw_between(random, -1200, 1200) / 1e3};
    const int steps = steps_until_escape({}, c, steps_inside);
    if (steps >= place.min_steps && steps <= place.max_steps) return c;
  }
}

// A user zooms in on detail, which is where orbits escape late.
ImagePoint draw_detail(std::mt19937& random, const Picture& picture) {
  ImagePoint best;
  int latest = -1;
  for (int look = 0; look < 64; ++look) {
    const ImagePoint at{draw_fraction(random) * picture.size.x,
                        draw_fraction(random) * picture.size.y};
    const int steps = steps_until_escape(plane_point(picture, at), picture.c, picture.iterations);
    if (steps > latest && steps < picture.iterations) {
      best = at;
      latest = steps;
    }
  }
  return best;
}

Picture draw_picture(std::mt19937& random, const PlaceOfC& place, std::pair<int, int> doublings,
                     Int2 size) {
  constexpr std::array limits{100, 200, 500, 1000, 2000, 5000};
  Picture picture{.c = draw_c(random, place), .size = size};
  picture.iterations = limits.at(draw_between(random, 0, std::ssize(limits) - 1));
  for (int left = draw_between(random, doublings.first, doublings.second); left > 0; --left) {
    // The detail is dragged to the middle first.
    picture.center = plane_point(picture, draw_detail(random, picture));
    picture.span /= 2;
  }
  return picture;
}

}  // namespace

std::vector<DrawnScene> drawn_scenes() {
  std::mt19937 random(18);  // NOLINT(bugprone-random-generator-seed)
  std::vector<DrawnScene> scenes;
  for (const bool is_held_out : {false, true}) {
    for (const Int2 size : {Int2{3840, 2160}, Int2{1920, 1080}}) {
      for (const PlaceOfC& place : places_of_c) {
        for (const auto& doublings : ranges_of_doublings)
          scenes.push_back({draw_picture(random, place, doublings, size), place.name, is_held_out});
      }
    }
  }
  return scenes;
}

}  // namespace warpscope::testing
