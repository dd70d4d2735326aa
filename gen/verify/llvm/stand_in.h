// Declares an ordinary function that opt treats as it would an intrinsic which
// the installed LLVM lacks.
#ifndef PTXSPEC_VERIFY_LLVM_STAND_IN_H
#define PTXSPEC_VERIFY_LLVM_STAND_IN_H

#include "llvm/records.h"

// It replaces the "@" before the intrinsic's name.
#define STAND_IN "@new."

// The function has the attributes that LLVM would give to `record`.
const char *stand_in_declaration(Arena *arena, const Binding *binding,
                                 const Record *record);

#endif
