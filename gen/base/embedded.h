// Files built into the program: specs/*.ptxspec and everything in a stage's
// data/ folder, each under its path in the repository.
#ifndef PTXSPEC_BASE_EMBEDDED_H
#define PTXSPEC_BASE_EMBEDDED_H

#include <stddef.h>

typedef struct EmbeddedFile {
  const char *path;
  const char *text; // Ends in a NUL.
  size_t size;
} EmbeddedFile;

// Sorted by path, and ended by an entry whose path is NULL. cmake/Embed.cmake
// writes it.
extern const EmbeddedFile embedded_files[];

// NULL if there is no such file.
const EmbeddedFile *embedded_file(const char *path);

#endif
