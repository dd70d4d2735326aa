// Turns a variant into the statements of its wrapper: one inline asm, with the
// conversions between C values and PTX registers around it.
#ifndef PTXSPEC_EMIT_C_ASSEMBLY_H
#define PTXSPEC_EMIT_C_ASSEMBLY_H

#include "base/buffer.h"
#include "emit/c/signature.h"
#include "lower/inline_asm.h"

typedef struct Layout {
  size_t indent, width;
} Layout;

// The variable that holds a parameter or the returned value in the wrapper's
// body. In a macro, these variables have names that cannot clash with its
// arguments.
const char *body_variable(Arena *arena, const Signature *signature,
                          const char *name);

// Leaves a returned value in its body_variable, which it declares.
void write_assembly(Buffer *out, const Signature *signature,
                    const InlineAsm *statement, Layout layout);

#endif
