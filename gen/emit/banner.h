// The comment at the start of every output, which says where it came from.
#ifndef PTXSPEC_EMIT_BANNER_H
#define PTXSPEC_EMIT_BANNER_H

#include "emit/emit.h"

typedef struct Banner {
  const char *comment; // What starts a comment line.
  OutputKind kind;
  const char *spec_name; // NULL for a shared file.
  // Relative to the output folder. NULL if the text does not say.
  const char *path;
} Banner;

void banner_write(Buffer *out, Banner banner);
// Reads the banner at the start of a file's text; false if there is none.
bool banner_read(Arena *arena, const char *text, Banner *banner);
// Whether `path` is where the table in emit.c puts this kind of file for the
// banner's spec.
bool banner_implies_path(Arena *arena, Banner banner, const char *path);

#endif
