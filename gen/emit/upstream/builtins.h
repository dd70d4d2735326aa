// What the writers of clang's builtins and of their tests share.
#ifndef PTXSPEC_EMIT_UPSTREAM_BUILTINS_H
#define PTXSPEC_EMIT_UPSTREAM_BUILTINS_H

#include "emit/upstream/upstream.h"

// Prototypes have a syntax of their own for vectors and address spaces.
typedef enum Dialect { IN_PROTOTYPE, IN_C } Dialect;

const char *builtin_parameter_type(Arena *arena, const Intrinsic *intrinsic,
                                   uint32_t index, Dialect dialect);
// The oldest target and version at which this LLVM can compile the builtin.
Clause builtin_minimum(const Emission *emission, const Intrinsic *intrinsic);
// Returns why clang cannot call the intrinsic by itself, or NULL if it can.
const char *builtin_obstacle(const Emission *emission,
                             const Intrinsic *intrinsic);

// Returns what follows the colon of an entry. If none of the file's classes
// can express the availability, it first writes a `let`.
const char *builtin_entry(const Emission *emission, Buffer *out,
                          const Availability *availability, const Map *records,
                          const char *signature);

#endif
