// Builds the text of an asm template, for the readers of C and of LLVM IR.
#ifndef PTXSPEC_PTX_ASM_TEMPLATE_H
#define PTXSPEC_PTX_ASM_TEMPLATE_H

#include "base/buffer.h"
#include "ptx/asm.h"

// Code that was copied from a web page may have no-break or invisible spaces
// between its tokens, so any byte that is not ASCII counts as a blank there.
static inline bool is_pasted_blank(char c) { return (unsigned char)c >= 0x80; }

// Text, with the offset in the source from which each of its bytes came.
typedef struct SourcedText {
  Buffer text;
  VEC(uint32_t) origins;
} SourcedText;

// Adds a byte of a string. A control character becomes a blank, so that it can
// neither end the text nor pass for a hole.
void sourced_add_byte(SourcedText *out, char byte, uint32_t origin);
void sourced_add_text(SourcedText *out, const char *text, uint32_t origin);
void sourced_add_hole(SourcedText *out, const char *name, size_t size,
                      uint32_t origin);

// If the text is an integer, returns it without C's suffixes. Otherwise returns
// NULL.
const char *integer_literal(Arena *arena, const char *text, size_t size);

// Gives the statement its text, once it has its arguments. `raw` is what its
// strings hold, with escapes such as `%%` still in it.
void asm_set_template(AsmStatement *statement, const SourcedText *raw);

#endif
