// An emitter turns one spec of the model into files in memory. The table of
// kinds in emit.c is the only list of them.
#ifndef PTXSPEC_EMIT_EMIT_H
#define PTXSPEC_EMIT_EMIT_H

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "model/model.h"
#include "llvm/release.h"

typedef enum OutputKind {
  OUTPUT_INTRINSICS,
  OUTPUT_ISEL,
  OUTPUT_HEADER,
  OUTPUT_TABLE,
  OUTPUT_DOCS,
  OUTPUT_TESTS,
  OUTPUT_UPGRADE,
  OUTPUT_MLIR,
  OUTPUT_KIND_COUNT
} OutputKind;

// A set of kinds.
typedef unsigned OutputKinds;
#define OUTPUT_BIT(kind) (1U << (kind))

typedef struct OutputFile {
  const char *path; // Relative to the output folder.
  OutputKind kind;
  const Spec *spec; // NULL for a file that all specs share.
  Buffer text;
} OutputFile;
typedef VEC(OutputFile *) OutputFiles;

// The intrinsics, keyed by name, whose declaration or selection patterns cannot
// be expressed in the chosen LLVM release.
typedef struct Inexpressible {
  Map declarations, patterns;
} Inexpressible;

// In both, `inexpressible` may be NULL.
static inline bool lacks_declaration(const Inexpressible *inexpressible,
                                     const Intrinsic *intrinsic) {
  return inexpressible &&
         map_get(&inexpressible->declarations, intrinsic->name);
}

static inline bool lacks_patterns(const Inexpressible *inexpressible,
                                  const Intrinsic *intrinsic) {
  return lacks_declaration(inexpressible, intrinsic) ||
         (inexpressible && map_get(&inexpressible->patterns, intrinsic->name));
}

typedef struct Emission {
  Arena *arena;
  Diagnostics *diagnostics;
  const Model *model;
  const LlvmRelease *llvm;
  bool is_flat; // Write each record in full, with no `foreach`.
  // The output goes into an LLVM checkout, which then has every intrinsic of
  // the model.
  bool is_for_tree;
  // If this is set, the TableGen stays usable despite a `cannot-say` error: the
  // affected intrinsics are left out and recorded here.
  Inexpressible *inexpressible;
  // If this is set, selection patterns are written only for these forms. The
  // keys are the forms' addresses.
  const Map *selected_forms;
  // If this is set, no helper in the selection patterns gets a name that is one
  // of its keys.
  const Map *taken_names;
  OutputFiles files;
  OutputKind current_kind;
} Emission;

typedef struct FileType {
  const char *ending;
  const char *comment; // What starts a comment line.
} FileType;

typedef struct Emitter {
  const char *name;   // As --emit takes it.
  const char *folder; // All its files are in or below it.
  // The files that are named after the spec, directly in the folder. Any other
  // file of a spec gives its path in its banner.
  FileType files[2];
  bool is_default;
  void (*emit_spec)(Emission *emission, const Spec *spec);
  // Writes the files that every spec's output needs. May be NULL.
  void (*emit_shared)(Emission *emission);
} Emitter;

extern const Emitter emitters[OUTPUT_KIND_COUNT];

OutputKinds default_output_kinds(void);

// Runs the chosen emitters on each spec that has forms. Returns false if one
// reported an error.
bool emit_outputs(Emission *emission, OutputKinds kinds);

// Starts a file, with the banner as its first line, after `comment` ("//", ";",
// "..", "#", "%"). The banner is how ptxspec knows its own files. `spec` is
// NULL for a shared file.
PRINTF_LIKE(4, 5)
Buffer *emit_file(Emission *emission, const Spec *spec, const char *comment,
                  const char *path_format, ...);

#endif
