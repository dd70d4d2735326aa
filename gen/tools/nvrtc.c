#include "tools/nvrtc.h"

#include "base/embedded.h"
#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>

#define LIBRARY "libnvrtc.so."

// The version is taken from the end of the file name that the link resolves to.
static const Tool *library_at(Arena *arena, const char *link) {
  const char *path = is_file(link) ? path_resolve(arena, link) : NULL;
  if (!path || !text_starts_with(path_name(path), LIBRARY))
    return NULL;
  return tool_new(arena, "nvrtc", path, path_name(path) + strlen(LIBRARY));
}

static const Tool *library_in(Arena *arena, const char *folder) {
  Strings names;
  if (!list_folder(arena, folder, &names))
    return NULL;
  VEC_EACH(const char *, name, names) {
    const Tool *library =
        text_starts_with(name, LIBRARY)
            ? library_at(arena, path_join(arena, folder, name))
            : NULL;
    if (library)
      return library;
  }
  return NULL;
}

const Tool *nvrtc_at(Arena *arena, const char *path) {
  static const char *const folders[] = {"lib64", "lib", "."};
  const Tool *library = library_at(arena, path);
  for (size_t i = 0; !library && i < COUNT_OF(folders); i++)
    library = library_in(arena, path_join(arena, path, folders[i]));
  return library;
}

const Tool *nvrtc_on_library_path(Arena *arena) {
  const char *path = getenv("LD_LIBRARY_PATH");
  Strings folders = text_split(arena, path ? path : "", ':');
  VEC_EACH(const char *, folder, folders) {
    const Tool *library = library_in(arena, folder);
    if (library)
      return library;
  }
  return NULL;
}

static bool write_source(Arena *arena, const Scratch *scratch,
                         const char *folder, const char *name) {
  const char *text =
      embedded_file(path_join(arena, "gen/tools/data", name))->text;
  return scratch_write(scratch, path_join(arena, folder, name), text) != NULL;
}

Job *nvrtc_program_job(Arena *arena, const Scratch *scratch,
                       const Tool *library, const char *folder,
                       const char *name) {
  const char *compiler = find_on_path(arena, "cc");
  const char *source = text_concat(arena, name, ".c");
  if (!compiler || !write_source(arena, scratch, folder, "nvrtc.h") ||
      !write_source(arena, scratch, folder, source))
    return NULL;
  // An RPATH, unlike a RUNPATH, wins over another NVRTC in LD_LIBRARY_PATH.
  Job *job = job_new(arena, compiler, source, "-o", name, library->path,
                     "-Wl,--disable-new-dtags", "-Xlinker", "-rpath",
                     "-Xlinker", path_folder(arena, library->path), NULL);
  job->folder = scratch_path(scratch, "%s", folder);
  return job;
}
