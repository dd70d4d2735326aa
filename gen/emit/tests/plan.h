// Where a test runs llc: on a (target, PTX version) pair that must select its
// instructions, and on the pairs just outside, which must refuse them.
#ifndef PTXSPEC_EMIT_TESTS_PLAN_H
#define PTXSPEC_EMIT_TESTS_PLAN_H

#include "emit/tests/function.h"
#include "llvm/release.h"

// A spelling that fixes the width of a pointer is printed in one mode only.
typedef enum PointerModes {
  POINTERS_EITHER,
  POINTERS_LONG,
  POINTERS_SHORT,
  POINTERS_NEITHER,
} PointerModes;

// A pair with no target is none.
typedef struct Plan {
  Clause floor;
  Clause older_version, older_target;
  Clause withdrawn;
  PointerModes pointers;
  const ScalarType *modal; // See variant_modal_type.
} Plan;

// The plan holds both for shipped LLVM, which selects at `selected`, and for
// one built from our selection, which does at `legal`. If the LLVM knows no
// pair of both, the floor is one that it does not know, with nothing below; if
// they share no pair, there is no floor.
Plan plan_test(const Isa *isa, const LlvmRelease *llvm,
               const Availability *legal, const Availability *selected);

PointerModes plan_pointers(TestCase test);

// In every release, the short-pointer flag leaves this one long.
static inline bool is_global_pointer(const Type *type) {
  enum { GLOBAL_ADDRSPACE = 1 };
  return type->kind == TYPE_POINTER && type->space &&
         type->space->addrspace == GLOBAL_ADDRSPACE;
}

// In every release, this one is short with the flag, and long without it.
static inline bool is_shared_pointer(const Type *type) {
  enum { SHARED_ADDRSPACE = 3, CLUSTER_ADDRSPACE = 7 };
  return type->kind == TYPE_POINTER && type->space &&
         (type->space->addrspace == SHARED_ADDRSPACE ||
          type->space->addrspace == CLUSTER_ADDRSPACE);
}

#endif
