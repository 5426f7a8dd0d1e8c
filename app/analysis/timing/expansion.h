// The machine instructions that ptxas makes of one PTX instruction, as seen in code for Hopper.
#pragma once

#include "ptx/tree.h"

namespace warpscope {

// Instructions, by the pipe that runs them.
struct Expansion {
  float f32 = 0;
  float f64 = 0;
  float logic = 0;
  float multiply = 0;
  float wide = 0;  // multiplications with a result of 64 bits
  float special = 0;
  float other = 0;             // these go to a pipe that has room, or to none
  bool has_slow_path = false;  // it branches for rare operands, so nothing is moved across it

  [[nodiscard]] float instructions() const {
    return f32 + f64 + logic + multiply + wide + special + other;
  }
};

Expansion expansion_of(const PtxInstruction& instruction);

// An integer division whose divisor's reciprocal has been worked out already.
Expansion division_by_known_divisor(const PtxInstruction& instruction);

bool is_real_type(PtxType type);

}  // namespace warpscope
