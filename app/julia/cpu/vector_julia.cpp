#include "julia/cpu/vector_julia.h"

#include <atomic>

#include "julia/julia_job.h"
#include "platform/parallel.h"

#include "base/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "julia/cpu/vector_julia.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warpscope::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Vector>
HWY_INLINE Vector fma(Vector a, Vector b, Vector c) {
#if HWY_NATIVE_FMA
  return hn::MulAdd(a, b, c);
#else
  // Here MulAdd would round twice, and change the counts.
  const hn::DFromV<Vector> tag;
  for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane) {
    const auto of = [lane](Vector vector) { return hn::ExtractLane(vector, lane); };
    c = hn::InsertLane(c, lane, std::fma(of(a), of(b), of(c)));
  }
  return c;
#endif
}

// Vectors of one instruction set, with the operators that the kernels' arithmetic uses.
template <class Real>
struct Lanes {
  hn::Vec<hn::ScalableTag<Real>> all;
};
template <class Real>
HWY_INLINE Lanes<Real> fma(Lanes<Real> a, Lanes<Real> b, Lanes<Real> c) {
  return {fma(a.all, b.all, c.all)};
}
template <class Real>
HWY_INLINE Lanes<Real> operator+(Lanes<Real> a, Lanes<Real> b) {
  return {hn::Add(a.all, b.all)};
}
template <class Real>
HWY_INLINE Lanes<Real> operator*(Lanes<Real> a, Lanes<Real> b) {
  return {hn::Mul(a.all, b.all)};
}
// Subtracting from -0 is an exact negation, and compilers fold it into the fma.
template <class Real>
HWY_INLINE Lanes<Real> operator-(Lanes<Real> a) {
  return {hn::Sub(hn::Set(hn::ScalableTag<Real>(), Real{-0.0}), a.all)};
}

// The kernels' own arithmetic, compiled for this instruction set.
#undef WARPSCOPE_STEP_CUH
#include "kernels/julia/step.cuh"

// A few rows of pixels, each one vector wide. A step must wait for the step before it, so a core
// needs several independent vectors to stay busy.
template <class Real>
class Tile {
 public:
  using Tag = hn::ScalableTag<Real>;
  static constexpr int rows = 4;
  static constexpr int width = static_cast<int>(hn::MaxLanes(Tag()));

  HWY_INLINE Tile(const JuliaJob<Real>& job, Int2 origin) : job_(job), origin_(origin) {
    std::array<Real, width> x{};
    for (int lane = 0; lane < width; ++lane) x[lane] = ::start_orbit(job, origin.x + lane, 0).z.x;
    for (int row = 0; row < rows; ++row) {
      z_[row] = {{hn::LoadU(Tag(), x.data())}, {all(::start_orbit(job, 0, origin.y + row).z.y)}};
      counts_[row] = skipped_[row] = all(0);
    }
  }

  // Tests for escape once per stretch of 8 steps. A lane stops before the stretch where it escapes.
  HWY_INLINE void run_stretches() {
    constexpr unsigned stretch = 8;
    const Orbits c = constant();
    std::array<Orbits, rows> remembered = z_;
    for (unsigned count = stretch; count <= job_.iterations; count += stretch) {
      std::array<Orbits, rows> ahead = z_;
      for (unsigned k = 0; k < stretch; ++k) {
        HWY_UNROLL(4)
        for (Orbits& z : ahead) z = step(z, c);
      }
      Mask any = hn::MaskFalse(Tag());
      HWY_UNROLL(4)
      for (int row = 0; row < rows; ++row) any = hn::Or(any, advance(row, ahead[row], stretch));
      if (hn::AllFalse(Tag(), any)) return;
      if (count % (4 * stretch) != 0) continue;
      for (int row = 0; row < rows; ++row) skip_cycles(row, remembered[row], count);
      if ((count & (count - 1)) == 0) remembered = z_;
    }
  }

  HWY_INLINE void run_single_steps() {
    const Orbits c = constant();
    for (;;) {
      Mask any = hn::MaskFalse(Tag());
      HWY_UNROLL(4)
      for (int row = 0; row < rows; ++row) {
        const Mask running = is_running(row, z_[row]);
        take(row, running, step(z_[row], c), 1);
        any = hn::Or(any, running);
      }
      if (hn::AllFalse(Tag(), any)) return;
    }
  }

  // Returns the skipped steps of the pixels that it stored.
  HWY_INLINE std::int64_t store(Int2 covered) {
    const auto lanes = static_cast<std::size_t>(std::min(width, covered.x - origin_.x));
    const hn::Rebind<std::int32_t, Tag> integers;
    const hn::Rebind<float, Tag> floats;
    std::int64_t skipped = 0;
    for (int row = 0; row < std::min(rows, covered.y - origin_.y); ++row) {
      const std::size_t offset = std::size_t{job_.width} * (origin_.y + row) + origin_.x;
      hn::StoreN(narrowed(integers, counts_[row]), integers,
                 reinterpret_cast<std::int32_t*>(job_.counts + offset), lanes);
      skipped += static_cast<std::int64_t>(
          hn::ReduceSum(Tag(), hn::IfThenElseZero(hn::FirstN(Tag(), lanes), skipped_[row])));
      if (job_.escape_norms == nullptr) continue;
      for (int k = 0; k < smoothing_steps; ++k) z_[row] = step(z_[row], constant());
      hn::StoreN(narrowed(floats, squared_length(z_[row]).all), floats, job_.escape_norms + offset,
                 lanes);
    }
    return skipped;
  }

 private:
  using Vector = hn::Vec<Tag>;
  using Mask = hn::Mask<Tag>;
  using Orbits = Point<Lanes<Real>>;

  template <class Number>
  static HWY_INLINE Vector all(Number value) {
    return hn::Set(Tag(), static_cast<Real>(value));
  }
  template <class NarrowTag>
  static HWY_INLINE hn::Vec<NarrowTag> narrowed(NarrowTag tag, Vector vector) {
    if constexpr (std::is_same_v<Real, double>) {
      return hn::DemoteTo(tag, vector);
    } else if constexpr (std::is_same_v<hn::TFromD<NarrowTag>, float>) {
      return vector;
    } else {
      return hn::ConvertTo(tag, vector);
    }
  }
  [[nodiscard]] HWY_INLINE Orbits constant() const { return {{all(job_.c_re)}, {all(job_.c_im)}}; }

  [[nodiscard]] HWY_INLINE Mask is_running(int row, const Orbits& z) const {
    return hn::And(hn::Le(squared_length(z).all, all(job_.escape_limit)),
                   hn::Lt(counts_[row], all(job_.iterations)));
  }
  HWY_INLINE void take(int row, Mask lanes, const Orbits& z, unsigned steps) {
    z_[row] = {{hn::IfThenElse(lanes, z.x.all, z_[row].x.all)},
               {hn::IfThenElse(lanes, z.y.all, z_[row].y.all)}};
    counts_[row] = hn::Add(counts_[row], hn::IfThenElseZero(lanes, all(steps)));
  }
  HWY_INLINE Mask advance(int row, const Orbits& ahead, unsigned steps) {
    const Mask running = is_running(row, ahead);
    take(row, running, ahead, steps);
    return running;
  }
  // A running orbit that is exactly where it was before will never escape.
  HWY_INLINE void skip_cycles(int row, const Orbits& before, unsigned count) {
    const Mask repeats =
        hn::And(hn::Eq(counts_[row], all(count)),
                hn::And(hn::Eq(z_[row].x.all, before.x.all), hn::Eq(z_[row].y.all, before.y.all)));
    skipped_[row] = hn::IfThenElse(repeats, all(job_.iterations - count), skipped_[row]);
    counts_[row] = hn::IfThenElse(repeats, all(job_.iterations), counts_[row]);
  }

  const JuliaJob<Real>& job_;
  Int2 origin_;
  std::array<Orbits, rows> z_;
  // Whole numbers up to 2^24, which floats hold exactly.
  std::array<Vector, rows> counts_;
  std::array<Vector, rows> skipped_;
};

template <class Real>
HWY_FLATTEN std::int64_t render_region(const JuliaJob<Real>& shared_job, Region region) {
  const JuliaJob<Real> job = shared_job;  // a copy that no store can alias
  const Int2 end{region.origin.x + region.size.x, region.origin.y + region.size.y};
  std::int64_t skipped = 0;
  for (int y = region.origin.y; y < end.y; y += Tile<Real>::rows) {
    for (int x = region.origin.x; x < end.x; x += Tile<Real>::width) {
      Tile<Real> tile(job, {x, y});
      if (!job.test_every_step) tile.run_stretches();
      tile.run_single_steps();
      skipped += tile.store(end);
    }
  }
  return skipped;
}

std::int64_t render_f32(const JuliaJob<float>& job, Region region) {
  return render_region(job, region);
}
std::int64_t render_f64(const JuliaJob<double>& job, Region region) {
  return render_region(job, region);
}
const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace warpscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warpscope {
namespace {

// NOLINTBEGIN(readability-identifier-naming): Highway names these tables
HWY_EXPORT(render_f32);
HWY_EXPORT(render_f64);
HWY_EXPORT(target_name);
// NOLINTEND(readability-identifier-naming)

std::int64_t render_region(const JuliaJob<float>& job, Region region) {
  return HWY_DYNAMIC_DISPATCH(render_f32)(job, region);
}
std::int64_t render_region(const JuliaJob<double>& job, Region region) {
  return HWY_DYNAMIC_DISPATCH(render_f64)(job, region);
}

}  // namespace

std::string vector_instruction_set() {
  const std::string name = HWY_DYNAMIC_DISPATCH(target_name)();
  return name == "AVX3" ? "AVX-512" : name;
}

std::int64_t render_with_vectors(const Picture& picture, Int2 covered, HostPlanes& planes,
                                 const StopCheck& should_stop) {
  // Wide pieces keep the cores' writes apart. Slow pixels get narrow ones, to notice a stop sooner.
  const Int2 piece{picture.iterations > 20'000 ? 64 : 1024, 4};
  const Int2 pieces = divide_up(covered, piece);
  std::atomic<std::int64_t> skipped = 0;
  with_job(picture, {}, [&](auto job) {
    job.counts = planes.counts.data();
    job.escape_norms = planes.escape_norms.empty() ? nullptr : planes.escape_norms.data();
    parallel_for(pieces.area(), should_stop, [&](std::int64_t item) {
      const Int2 origin{static_cast<int>(item % pieces.x) * piece.x,
                        static_cast<int>(item / pieces.x) * piece.y};
      skipped += render_region(job, Region{origin, piece}.clipped_to(covered));
    });
  });
  return skipped;
}

}  // namespace warpscope
#endif
