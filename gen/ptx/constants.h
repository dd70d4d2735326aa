// Reads PTX's numbers, and evaluates its constant expressions.
#ifndef PTXSPEC_PTX_CONSTANTS_H
#define PTXSPEC_PTX_CONSTANTS_H

#include "ptx/tokens.h"

typedef enum ConstantKind {
  CONSTANT_NONE, // There is no constant here.
  CONSTANT_INTEGER,
  CONSTANT_FLOAT,
  CONSTANT_UNKNOWN, // It depends on a placeholder, or computes with floats.
} ConstantKind;

typedef struct PtxConstant {
  ConstantKind kind;
  int64_t integer; // PTX computes in 64 bits, so 0xffffffffffffffff is -1.
  double real;
  bool is_single; // A float that is written with 0f.
  bool is_unsigned;
} PtxConstant;

// Reads the constant at `*at`, if there is one, and moves past it.
PtxConstant ptx_read_constant(PtxTokens tokens, uint32_t *at);

#endif
