// Updates a folder to match the emitted files.
#ifndef PTXSPEC_WRITE_WRITE_H
#define PTXSPEC_WRITE_WRITE_H

#include "emit/emit.h"

// Replaces each file that changed, atomically, and removes those that ptxspec
// once generated for these specs and kinds and no longer does, with a note for
// each. It changes nothing if a file that it did not generate is in the way, or
// if one cannot be written. Returns false after an error.
bool write_outputs(const Emission *emission, OutputKinds kinds,
                   const char *folder);

// Changes nothing, and reports each stale, missing or leftover file as an
// error.
bool check_outputs(const Emission *emission, OutputKinds kinds,
                   const char *folder);

// Reports an error and returns false if `path` holds something other than an
// earlier depfile.
bool check_depfile_is_free(Diagnostics *diagnostics, const char *path);
// Writes a Make rule by which `path` itself depends on every spec file read.
bool write_depfile(Diagnostics *diagnostics, const Model *model,
                   const char *path);

#endif
