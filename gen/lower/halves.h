// A scalar that is wider than any register of C or of a pattern goes in two
// halves, the low one first, which a scoped block of PTX packs.
#ifndef PTXSPEC_LOWER_HALVES_H
#define PTXSPEC_LOWER_HALVES_H

#include "model/operand.h"

enum { HALF_BITS = 64 };

static inline bool type_is_halved(const Type *type) {
  return type->kind == TYPE_REGISTER && type->scalar->bits > HALF_BITS;
}

#endif
