// Compares the emitted files with a folder. A file is ptxspec's own if it
// starts with the banner.
#include "write/changes.h"

#include "base/files.h"
#include "base/text.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Survey {
  const Emission *emission;
  Arena *arena;
  OutputKinds kinds;
  Map known_paths;
  Map specs_by_name;
  Changes *changes;
} Survey;

bool report_unwritable(Diagnostics *diagnostics, const char *action,
                       const char *path) {
  report_unusable(diagnostics, "unwritable-file", "cannot %s '%s': %s", action,
                  path, strerror(errno));
  return false;
}

const char *temporary_beside(Arena *arena, const char *path, uint32_t number) {
  return path_join(
      arena, path_folder(arena, path),
      text_format(arena, TEMPORARY_PREFIX "%ld-%u", (long)getpid(), number));
}

void report_foreign_file(Diagnostics *diagnostics, const char *path,
                         const char *other) {
  add_note(report_unusable(
               diagnostics, "foreign-file",
               "'%s' is in the way, and ptxspec did not generate it", path),
           NO_SPAN, "move it, or choose another %s", other);
}

static bool compare_file(Survey *survey, const OutputFile *file,
                         const char *path) {
  Diagnostics *diagnostics = survey->emission->diagnostics;
  Change change = {.path = path, .file = file};
  struct stat status;
  bool exists = lstat(path, &status) == 0;
  if (!exists && errno == ENOENT) {
    VEC_PUSH(survey->arena, survey->changes, change);
    return true;
  }
  // Most files are unchanged, and need not stay in memory.
  Arena passing = {0};
  size_t size = 0;
  const char *text = exists && !S_ISREG(status.st_mode)
                         ? ""
                         : read_file(&passing, path, &size);
  bool is_usable = text && banner_read(survey->arena, text, &change.old_banner);
  if (!text)
    report_unwritable(diagnostics, "use", path);
  else if (!is_usable)
    report_foreign_file(diagnostics, path, "folder with -o");
  else if (size != file->text.size || memcmp(text, file->text.data, size) != 0)
    change.old_text = text_copy(survey->arena, text, size);
  if (change.old_text)
    VEC_PUSH(survey->arena, survey->changes, change);
  arena_release(&passing);
  return is_usable;
}

// A copy that someone made of an output has the banner too, but not the name.
static bool could_be_output(Arena *arena, const char *path, Banner banner) {
  const char *name = banner.spec_name;
  bool has_ending = false;
  Strings endings = text_split(arena, emitters[banner.kind].endings, ' ');
  VEC_EACH(const char *, ending, endings) {
    has_ending |= text_ends_with(path, ending);
  }
  return has_ending &&
         (text_starts_with(path_name(path), text_format(arena, "%s.", name)) ||
          text_equal(path_name(path_folder(arena, path)), name));
}

static void consider_removing(Survey *survey, const char *path) {
  enum { BANNER_BYTES = 512 };
  Change change = {.path = path};
  if (!text_starts_with(path_name(path), TEMPORARY_PREFIX)) {
    const char *start =
        read_file_start(survey->arena, path, BANNER_BYTES, NULL);
    Banner *banner = &change.old_banner;
    if (!start || !banner_read(survey->arena, start, banner) ||
        !banner->spec_name || !(survey->kinds & OUTPUT_BIT(banner->kind)) ||
        !map_get(&survey->specs_by_name, banner->spec_name) ||
        !could_be_output(survey->arena, path, *banner))
      return;
    change.old_text = read_file(survey->arena, path, NULL);
  }
  VEC_PUSH(survey->arena, survey->changes, change);
}

// No output is more than one folder below its kind's.
static void find_leftovers(Survey *survey, const char *folder, bool descend) {
  Strings names;
  if (!list_folder(survey->arena, folder, &names))
    return;
  VEC_EACH(const char *, name, names) {
    const char *path = path_join(survey->arena, folder, name);
    struct stat status;
    if (map_get(&survey->known_paths, path) || lstat(path, &status) != 0)
      continue;
    if (S_ISDIR(status.st_mode) && descend)
      find_leftovers(survey, path, false);
    if (S_ISREG(status.st_mode)) {
      map_add(&survey->known_paths, path, path);
      consider_removing(survey, path);
    }
  }
}

bool find_changes(const Emission *emission, OutputKinds kinds,
                  const char *folder, Changes *changes) {
  Arena *arena = emission->arena;
  Survey survey = {emission,         arena,  kinds, {.arena = arena},
                   {.arena = arena}, changes};
  VEC_EACH(const Spec *, spec, emission->model->specs) {
    map_add(&survey.specs_by_name, spec->name, spec);
  }
  VEC_EACH(const OutputFile *, file, emission->files) {
    const char *path = path_join(arena, folder, file->path);
    if (map_add(&survey.known_paths, path, file)) {
      report_error(emission->diagnostics, NO_SPAN, "duplicate-stem",
                   "two outputs would both be '%s'; rename a spec or a form",
                   path);
      return false;
    }
    if (!compare_file(&survey, file, path))
      return false;
  }
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; kind++)
    if (kinds & OUTPUT_BIT(kind))
      find_leftovers(&survey, path_join(arena, folder, emitters[kind].folder),
                     true);
  return true;
}
