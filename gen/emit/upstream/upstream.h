// What an intrinsic needs in the parts of llvm-project outside the NVPTX back
// end. Each writer takes a list, so that `patch` can pass those that a tree
// lacks, and writes no banner.
#ifndef PTXSPEC_EMIT_UPSTREAM_UPSTREAM_H
#define PTXSPEC_EMIT_UPSTREAM_UPSTREAM_H

#include "emit/emit.h"
#include "lower/ir.h"

// Where any of the intrinsic's variants is legal.
const Availability *intrinsic_availability(const Isa *isa,
                                           const Intrinsic *intrinsic);

// A value's type as LLVM sees it: some lanes of one element type.
typedef struct Lanes {
  const char *element; // As TableGen names it: "i8", "f16".
  unsigned long count; // 1 for a scalar.
} Lanes;

// The type must not be a pointer.
Lanes lanes_of(const Type *type);

static inline bool lanes_are_integers(Lanes lanes) {
  return *lanes.element == 'i';
}

// The old name with the suffix that the binding's overloaded types give.
const char *old_callee(Arena *arena, const char *old_name,
                       const Binding *binding);
// Write statements for AutoUpgrade.cpp, to go where "nvvm." has just been
// consumed from `Name`, and their test. Every intrinsic must have old names.
void write_upgrade_cases(Buffer *out, Intrinsics renamed);
void write_upgrade_test(Buffer *out, Intrinsics renamed);

// Operations for NVVMOps.td, with their lowering, and their test.
void write_mlir_operations(Emission *emission, Buffer *out,
                           Intrinsics intrinsics);
void write_mlir_test(Buffer *out, const LlvmRelease *llvm,
                     Intrinsics intrinsics);

// A test of the builtins that share their oldest target and version.
typedef struct BuiltinTest {
  Clause minimum;
  Buffer text;
} BuiltinTest;

typedef VEC(BuiltinTest) BuiltinTests;

// Entries for clang's BuiltinsNVPTX.td. `records` gives the features of
// each record in that file that has some, such as SM_90 and PTX80. Every
// intrinsic must have a builtin. One that clang cannot call by itself is an
// error.
void write_builtins(Emission *emission, Buffer *out, Intrinsics intrinsics,
                    const Map *records);
BuiltinTests write_builtin_tests(Emission *emission, Intrinsics intrinsics);

#endif
