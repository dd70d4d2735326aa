// Decides where a test runs llc: on a (target, PTX version) pair that must
// select its instructions, and on the pairs just outside the availability,
// where llc must reject them.
#ifndef PTXSPEC_EMIT_TESTS_PLAN_H
#define PTXSPEC_EMIT_TESTS_PLAN_H

#include "emit/tests/function.h"
#include "llvm/release.h"

// A spelling that fixes the width of a pointer is printed either only with
// short pointers or only without them.
typedef enum PointerModes {
  POINTERS_EITHER,
  POINTERS_LONG,
  POINTERS_SHORT,
  POINTERS_NEITHER,
} PointerModes;

// `minimum` is the minimum PTX version and target, where the test must pass. A
// pair with no target is not run.
typedef struct TestPlan {
  Clause minimum;
  Clause older_version, older_target;
  Clause withdrawn;
  PointerModes pointers;
  const ScalarType *modal; // See variant_modal_type.
} TestPlan;

// The plan must hold both for a released LLVM, which selects the instruction at
// `selected`, and for one built with the generated patterns, which selects it
// at `legal`. If the release supports no pair that is in both, `minimum` is a
// pair that it does not support, and nothing below it is tried. If the two have
// no pair in common, there is no minimum.
TestPlan plan_test(const Isa *isa, const LlvmRelease *llvm,
                   const Availability *legal, const Availability *selected);

PointerModes plan_pointers(TestCase test);

// In every release, the short-pointer flag leaves a global pointer 64 bits
// wide.
static inline bool is_global_pointer(const Type *type) {
  enum { GLOBAL_ADDRSPACE = 1 };
  return type->kind == TYPE_POINTER && type->space &&
         type->space->addrspace == GLOBAL_ADDRSPACE;
}

// In every release, a shared pointer is 32 bits wide with the short-pointer
// flag, and 64 bits wide without it.
static inline bool is_shared_pointer(const Type *type) {
  enum { SHARED_ADDRSPACE = 3, CLUSTER_ADDRSPACE = 7 };
  return type->kind == TYPE_POINTER && type->space &&
         (type->space->addrspace == SHARED_ADDRSPACE ||
          type->space->addrspace == CLUSTER_ADDRSPACE);
}

#endif
