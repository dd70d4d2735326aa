// Writes any text as a C comment or string, and lays out C code.
#ifndef PTXSPEC_EMIT_C_C_TEXT_H
#define PTXSPEC_EMIT_C_C_TEXT_H

#include "base/buffer.h"

// A macro's lines leave room for ` \`.
enum { MACRO_WIDTH = LINE_WIDTH - 2 };

// Writes the text as word-wrapped `//` lines.
void c_comment(Buffer *out, const char *text);

// A whole string literal, or `NULL` for none.
const char *c_string(Arena *arena, const char *text);
// Writes a literal, broken at spaces into several if the line would be longer
// than `width`. Each later one starts a line at the first one's column.
void c_long_string(Buffer *out, const char *text, size_t width);

// Writes the lines of a `#define`, each but the last with a backslash.
void c_macro(Buffer *out, const char *lines);

// Writes a preprocessor line whose `||` of `tests` may take several lines.
void c_directive(Buffer *out, const char *start, Strings tests,
                 const char *end);

// Ends the line, and indents the next.
void c_new_line(Buffer *out, size_t indent);

// Copies a file of gen/emit/c/data/.
void c_copy_data(Buffer *out, const char *name);

#endif
