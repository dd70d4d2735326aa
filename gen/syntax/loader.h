// Finds, reads and parses the files of one compilation, each once.
#ifndef PTXSPEC_SYNTAX_LOADER_H
#define PTXSPEC_SYNTAX_LOADER_H

#include "base/diagnostics.h"
#include "syntax/tree.h"

typedef struct Unit Unit;

typedef struct Include {
  const Unit *unit;
  Span span;
} Include;

// A parsed file with the files that it includes. Include cycles have been
// removed.
struct Unit {
  const char *path;
  FileNode *file; // NULL if it could not be read.
  VEC(Include) includes;
  bool is_on_disk;
  bool is_loading;
  // An include failed, so an unknown set may not be this file's fault.
  bool lacks_include;
};

typedef VEC(const Unit *) Units;

// Start one as `Loader loader = {.diagnostics = diagnostics};`.
typedef struct Loader {
  Diagnostics *diagnostics;
  Units specs; // The files that were requested, not merely included.
  Strings files_read;
  Map units;
} Loader;

// Each of these adds to `specs`. `path` is a file or a folder.
void load_path(Loader *loader, const char *path);
void load_builtin_specs(Loader *loader);
void load_text(Loader *loader, const char *path, const char *text, size_t size);

// The spec with this file name, if one was asked for; else the built-in one.
const Unit *load_always_visible(Loader *loader, const char *file_name);
const Unit *load_builtin(Loader *loader, const char *file_name);

#endif
