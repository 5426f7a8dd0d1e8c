// The arithmetic of z <- z^2 + c, written once for every kernel.
//
// fma(a, b, c) is a * b + c with a single rounding, and a single
// instruction. An orbit near the set is chaotic: round in any other
// order, and a fifth of the pixels change their count.
#ifndef WARPSCOPE_STEP_CUH
#define WARPSCOPE_STEP_CUH

template <class Real>
struct Point {
  Real x, y;
};

// Four instructions: three fma and one addition.
template <class Real>
__device__ Point<Real> step(Point<Real> z, Point<Real> c) {
  return {fma(z.x, z.x, fma(-z.y, z.y, c.x)), fma(z.x + z.x, z.y, c.y)};
}

// |z|^2, which spares the square root.
template <class Real>
__device__ Real squared_length(Point<Real> z) {
  return fma(z.x, z.x, z.y * z.y);
}

#endif
