// How a folder differs from the emitted files.
#ifndef PTXSPEC_WRITE_CHANGES_H
#define PTXSPEC_WRITE_CHANGES_H

#include "emit/banner.h"

// Files being written have this in front of a number, until they are renamed.
#define TEMPORARY_PREFIX ".ptxspec-partial-"

typedef struct Change {
  const char *path;       // With the folder.
  const OutputFile *file; // NULL if it is to be removed.
  const char *old_text;   // NULL if it is missing, or is a temporary file.
  Banner old_banner;
} Change;

typedef VEC(Change) Changes;

// Returns false, after an error, if a file is not ptxspec's or cannot be read.
bool find_changes(const Emission *emission, OutputKinds kinds,
                  const char *folder, Changes *changes);

const char *temporary_beside(Arena *arena, const char *path, uint32_t number);
// Reports that `action` failed, by errno, and returns false.
bool report_unwritable(Diagnostics *diagnostics, const char *action,
                       const char *path);
// `other` is what the user may choose instead: "folder with -o".
void report_foreign_file(Diagnostics *diagnostics, const char *path,
                         const char *other);

// vanished.c: warns of names that the old files had and the model lacks.
void warn_of_vanished_names(const Emission *emission, Changes changes);

#endif
