// NVRTC is a library, not a program. These functions find it, and build the
// small programs in data/ that let a check run it as a tool.
#ifndef PTXSPEC_TOOLS_NVRTC_H
#define PTXSPEC_TOOLS_NVRTC_H

#include "tools/scratch.h"
#include "tools/toolchain.h"

// `path` is the library, its folder, or the installation that has it in lib64/
// or lib/. Returns NULL if it is not there.
const Tool *nvrtc_at(Arena *arena, const char *path);
// Returns the first NVRTC in LD_LIBRARY_PATH, or NULL.
const Tool *nvrtc_on_library_path(Arena *arena);

// Returns the job that builds data/NAME.c as FOLDER/NAME in the scratch folder.
// Returns NULL if there is no C compiler, or if it reported a failure.
Job *nvrtc_program_job(Arena *arena, const Scratch *scratch,
                       const Tool *library, const char *folder,
                       const char *name);

#endif
