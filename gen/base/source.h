// A file's text, and places in it.
#ifndef PTXSPEC_BASE_SOURCE_H
#define PTXSPEC_BASE_SOURCE_H

#include "base/vec.h"

#define SPEC_EXTENSION ".ptxspec"

typedef struct Source {
  const char *path; // As diagnostics print it.
  const char *text; // Ends in a NUL.
  size_t size;
  VEC(uint32_t) line_starts;
} Source;

// A range of bytes. A span whose source is NULL means "no location".
typedef struct Span {
  const Source *source;
  uint32_t begin, end;
} Span;

#define NO_SPAN ((Span){0})

Source *source_new(Arena *arena, const char *path, const char *text,
                   size_t size);
// Lines count from 1.
uint32_t span_line(Span span);
// A whole line, without its newline.
Span source_line(const Source *source, uint32_t line);
char *span_text(Arena *arena, Span span);

#endif
