// Lets a plain C++ compiler read device functions, so that the CPU
// and the GPU run the same source.
#pragma once

#ifndef __CUDACC__
#include <cmath>

using std::fma;
#ifndef __device__
#define __device__  // NOLINT(bugprone-reserved-identifier)
#endif
#endif
