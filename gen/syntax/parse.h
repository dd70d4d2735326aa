// From a file's bytes to its syntax tree.
#ifndef PTXSPEC_SYNTAX_PARSE_H
#define PTXSPEC_SYNTAX_PARSE_H

#include "base/diagnostics.h"
#include "syntax/tree.h"

// Converts line endings to '\n' and removes any byte-order mark. Reports an
// error and returns NULL if the file is too large or is UTF-16.
const Source *decode_text(Diagnostics *diagnostics, const char *path,
                          const char *bytes, size_t size, int most_bytes);
// The same for a spec, which must also be UTF-8 with no control characters.
const Source *decode_source(Diagnostics *diagnostics, const char *path,
                            const char *bytes, size_t size);

// Names the character that `text` starts with, and says what to write instead.
void report_stray_character(Diagnostics *diagnostics, Span span,
                            const char *text);

// Always gives a tree, with whatever could be read. Defined in scanner.l.
FileNode *parse_source(Diagnostics *diagnostics, const Source *source);

#endif
