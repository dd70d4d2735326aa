// Breaks a TableGen statement into lines. The statement is one line of text
// with the marks below, which say where it may break and how far to indent.
#ifndef PTXSPEC_EMIT_TD_LAYOUT_H
#define PTXSPEC_EMIT_TD_LAYOUT_H

#include "base/buffer.h"

// Opens a group whose later lines start at this column.
#define ALIGN "\1"
// Opens a group whose later lines start a little to the right of this column.
#define HANG "\2"
#define CLOSE "\3"
// Becomes a space, or a new line if the text up to the group's next BREAK would
// not fit. After a `<` it leaves no space.
#define BREAK "\4"
#define COMMA "," BREAK

enum { INDENT = 2 };

// Writes the statement and a newline. A string that is too long for its line
// becomes several, which TableGen joins.
void layout_statement(Buffer *out, size_t indent, const char *statement);

// "[a, b]", with its marks.
const char *layout_list(Arena *arena, Strings items);

#endif
