// What the readers of C and of LLVM IR share: the text of a template.
#ifndef PTXSPEC_PTX_ASM_TEMPLATE_H
#define PTXSPEC_PTX_ASM_TEMPLATE_H

#include "base/buffer.h"
#include "ptx/asm.h"

// Code that was copied from a web page may have no-break or invisible spaces
// between its tokens, so any byte that is not ASCII counts as a blank there.
static inline bool is_pasted_blank(char c) { return (unsigned char)c >= 0x80; }

// Text that knows where each of its bytes stands in the source.
typedef struct TracedText {
  Buffer text;
  VEC(uint32_t) origins;
} TracedText;

// Adds a byte of a string. A control character becomes a blank, so that it can
// neither end the text nor pass for a hole.
void traced_add_byte(TracedText *traced, char byte, uint32_t origin);
void traced_add_text(TracedText *traced, const char *text, uint32_t origin);
void traced_add_hole(TracedText *traced, const char *name, size_t size,
                     uint32_t origin);

// The text if it is an integer, without C's suffixes; or else NULL.
const char *integer_literal(Arena *arena, const char *text, size_t size);

// Gives the statement its text, once it has its arguments. `raw` is what its
// strings hold, with escapes such as `%%` still in it.
void asm_set_template(AsmStatement *statement, const TracedText *raw);

#endif
