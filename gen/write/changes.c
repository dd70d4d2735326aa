// Compares the emitted files with a folder. A file belongs to ptxspec only if
// its banner shows that it was written at that exact path, because a user's
// copy has a banner too.
#include "write/changes.h"

#include "base/files.h"
#include "base/text.h"
#include "write/unnamed_tests.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Survey {
  const Emission *emission;
  Arena *arena;
  OutputKinds kinds;
  const char *root;
  Map known_paths;
  Map specs_by_name;
  Map unnamed_tests; // Their paths, by folder.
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

// `relative` is the file's path below the output folder.
static bool banner_gives_path(Arena *arena, Banner banner,
                              const char *relative) {
  return banner.path ? text_equal(banner.path, relative)
                     : banner_implies_path(arena, banner, relative);
}

static bool is_unnamed_test(Banner banner) {
  return banner.kind == OUTPUT_TESTS && !banner.path;
}

static bool may_replace(Arena *arena, Banner banner, const OutputFile *file) {
  if (!text_same(banner.spec_name, file->spec ? file->spec->name : NULL))
    return false;
  return !file->spec || banner_gives_path(arena, banner, file->path) ||
         (is_unnamed_test(banner) && file->kind == OUTPUT_TESTS);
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
  bool is_usable = text &&
                   banner_read(survey->arena, text, &change.old_banner) &&
                   may_replace(&passing, change.old_banner, file);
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

static bool was_written_at(Survey *survey, Banner banner,
                           const char *relative) {
  Arena *arena = survey->arena;
  if (!is_unnamed_test(banner))
    return banner_gives_path(arena, banner, relative);
  const char *folder = path_join(
      arena, survey->root,
      path_join(arena, emitters[banner.kind].folder, banner.spec_name));
  Strings *paths = map_get(&survey->unnamed_tests, folder);
  if (!paths) {
    paths = NEW(arena, Strings);
    *paths = find_unnamed_tests(arena, folder);
    map_add(&survey->unnamed_tests, folder, paths);
  }
  return strings_contain(*paths, path_join(arena, survey->root, relative));
}

static bool is_temporary(const char *name) {
  int end = 0;
  return sscanf(name, TEMPORARY_PREFIX "%*[0-9]-%*[0-9]%n", &end) == 0 &&
         end > 0 && !name[end];
}

static void consider_removing(Survey *survey, const char *path,
                              const char *relative) {
  enum { BANNER_BYTES = 2048 };
  Change change = {.path = path};
  if (!is_temporary(path_name(path))) {
    const char *start =
        read_file_start(survey->arena, path, BANNER_BYTES, NULL);
    Banner *banner = &change.old_banner;
    if (!start || !banner_read(survey->arena, start, banner) ||
        !banner->spec_name || !(survey->kinds & OUTPUT_BIT(banner->kind)) ||
        !map_get(&survey->specs_by_name, banner->spec_name) ||
        !was_written_at(survey, *banner, relative))
      return;
    change.old_text = read_file(survey->arena, path, NULL);
  }
  VEC_PUSH(survey->arena, survey->changes, change);
}

// No output is more than one folder below the folder of its kind.
static void find_leftovers(Survey *survey, const char *folder, bool descend) {
  Arena *arena = survey->arena;
  Strings names;
  if (!list_folder(arena, path_join(arena, survey->root, folder), &names))
    return;
  VEC_EACH(const char *, name, names) {
    const char *relative = path_join(arena, folder, name);
    const char *path = path_join(arena, survey->root, relative);
    struct stat status;
    if (map_get(&survey->known_paths, path) || lstat(path, &status) != 0)
      continue;
    if (S_ISDIR(status.st_mode) && descend)
      find_leftovers(survey, relative, false);
    if (S_ISREG(status.st_mode)) {
      map_add(&survey->known_paths, path, path);
      consider_removing(survey, path, relative);
    }
  }
}

bool find_changes(const Emission *emission, OutputKinds kinds,
                  const char *folder, Changes *changes) {
  Arena *arena = emission->arena;
  Survey survey = {.emission = emission,
                   .arena = arena,
                   .kinds = kinds,
                   .root = folder,
                   .known_paths = {.arena = arena},
                   .specs_by_name = {.arena = arena},
                   .unnamed_tests = {.arena = arena},
                   .changes = changes};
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
      find_leftovers(&survey, emitters[kind].folder, true);
  return true;
}
