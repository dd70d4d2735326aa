// The limit of LLVM's code generator on results that are tied to inputs.
#ifndef PTXSPEC_LOWER_TIES_H
#define PTXSPEC_LOWER_TIES_H

#include "lower/pieces.h"

// LLVM keeps the number of a tied result in four bits, with one value reserved.
enum { MAX_TIED_RESULTS = 15 };

// Whether selecting the binding needs a tie beyond that limit.
static inline bool ties_late_result(const Binding *binding) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < binding->intrinsic->results.count; i++) {
    count += count_pieces(&binding->results[i].type, MEDIUM_SELECTION);
    if (count > MAX_TIED_RESULTS &&
        binding->results[i].operand->access == ACCESS_INOUT)
      return true;
  }
  return false;
}

// The first of the intrinsics that needs such a tie, or NULL.
static inline const Intrinsic *first_with_late_tie(Intrinsics intrinsics) {
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    VEC_EACH(const Binding *, binding, intrinsic->bindings) {
      if (ties_late_result(binding))
        return intrinsic;
    }
  }
  return NULL;
}

#endif
