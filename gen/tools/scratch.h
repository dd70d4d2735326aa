// A folder for the files that tools read and write. It is either a temporary
// one, which is removed even after an interrupt, or one that the user named,
// which is kept.
#ifndef PTXSPEC_TOOLS_SCRATCH_H
#define PTXSPEC_TOOLS_SCRATCH_H

#include "tools/interrupts.h"
#include "tools/process.h"

typedef struct Scratch {
  Diagnostics *diagnostics;
  Runner *runner;
  const char *path; // Absolute.
  bool is_kept;
  InterruptHold hold;
} Scratch;

// `keep` is the folder to use and leave behind, or NULL for a temporary one. It
// must be new, empty, or kept by an earlier run, whose files are then deleted.
// Until the scratch folder is closed, the runner's jobs put their own temporary
// files in it. Returns NULL if it reported a failure.
Scratch *scratch_open(Diagnostics *diagnostics, Runner *runner,
                      const char *keep);
// Must be called on every code path. After an interrupt it does not return.
void scratch_close(Scratch *scratch);

// Returns the absolute path of a name in the folder, without creating anything.
PRINTF_LIKE(2, 3)
const char *scratch_path(const Scratch *scratch, const char *format, ...);
// Each makes the folders that it needs and returns the absolute path, or
// reports the failure and returns NULL.
const char *scratch_write(const Scratch *scratch, const char *name,
                          const char *text);
const char *scratch_folder(const Scratch *scratch, const char *name);

#endif
