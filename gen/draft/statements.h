// Lays out a draft's statements and comments as the project's specs have them.
#ifndef PTXSPEC_DRAFT_STATEMENTS_H
#define PTXSPEC_DRAFT_STATEMENTS_H

#include "base/buffer.h"

// Writes one statement of a form or, with a `depth` of 2, of an intrinsic's
// block. The text includes its own `;` or `{`. Long lines are broken between
// words, but never within a string.
PRINTF_LIKE(4, 5)
void write_statement(Buffer *out, size_t depth, const char *keyword,
                     const char *format, ...);

#endif
