// Finds NVRTC, and builds data/nvrtc.c so that it can be run as a compiler.
#include "base/embedded.h"
#include "base/files.h"
#include "base/text.h"
#include "verify/cc/cc.h"

#define LIBRARY "libnvrtc.so."

// Its real name ends in its version.
static const Tool *library_in(Arena *arena, const char *folder) {
  Strings names;
  if (!list_folder(arena, folder, &names))
    return NULL;
  VEC_EACH(const char *, name, names) {
    const char *path = text_starts_with(name, LIBRARY)
                           ? path_resolve(arena, path_join(arena, folder, name))
                           : NULL;
    if (path && text_starts_with(path_name(path), LIBRARY))
      return tool_new(arena, "nvrtc", path, path_name(path) + strlen(LIBRARY));
  }
  return NULL;
}

const Tool *find_nvrtc(Arena *arena, const Tool *nvcc) {
  const char *path = nvcc ? path_resolve(arena, nvcc->path) : NULL;
  if (!path)
    return NULL;
  const char *root = path_folder(arena, path_folder(arena, path));
  const Tool *library = library_in(arena, path_join(arena, root, "lib64"));
  return library ? library : library_in(arena, path_join(arena, root, "lib"));
}

const Compiler *nvrtc_open(const Compiler *nvcc, const Tool *library) {
  Verification *verification = nvcc->verification;
  Arena *arena = verification->arena;
  const char *source =
      scratch_write(verification->scratch, "cc/nvrtc.c",
                    embedded_file("gen/verify/cc/data/nvrtc.c")->text);
  if (!source)
    return NULL;
  Compiler *nvrtc = NEW(arena, Compiler);
  *nvrtc = *nvcc;
  nvrtc->tool = library;
  nvrtc->kind = COMPILER_NVRTC;
  nvrtc->program = scratch_path(verification->scratch, "cc/nvrtc");
  // nvcc hands a C file to its host compiler, which is sure to be there.
  Job *job =
      job_new(arena, nvcc->program, "nvrtc.c", "-o", "nvrtc", "-ldl",
              "--cudart=none", "--cudadevrt=none", "--no-device-link", NULL);
  job->folder = scratch_path(verification->scratch, "cc");
  if (run_job(&verification->runner, job))
    return nvrtc;
  verify_job_failure(verification, job, "building a program that calls NVRTC");
  return NULL;
}
