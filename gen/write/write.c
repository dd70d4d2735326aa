// Applies the changes in two steps. Every new text is first written beside its
// file, under a temporary name; only when all are whole are they renamed. A
// failure or a kill therefore leaves each file either old or new.
#include "write/write.h"

#include "base/files.h"
#include "base/parallel.h"
#include "write/changes.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

// Creates the file's folder, and adds each folder that it had to create to
// `made`.
static bool make_folder_of(Arena *arena, const char *path, Strings *made) {
  const char *folder = path_folder(arena, path);
  if (!*folder || is_folder(folder))
    return true;
  if (!make_folder_of(arena, folder, made) || !make_folders(arena, folder))
    return false;
  VEC_PUSH(arena, made, folder);
  return true;
}

typedef struct Temporary {
  const char *path;
  const Change *change;
  int error; // The errno of a failed write, or 0.
} Temporary;
typedef VEC(Temporary) Temporaries;

static void write_temporary(void *temporaries, size_t index,
                            Diagnostics *diagnostics) {
  Temporary *temporary = (Temporary *)temporaries + index;
  const Buffer *text = &temporary->change->file->text;
  if (!write_file(diagnostics->arena, temporary->path, text->data, text->size))
    temporary->error = errno;
}

static bool write_temporaries(const Emission *emission, Changes changes,
                              Temporaries *temporaries) {
  Arena *arena = emission->arena;
  Strings made = {0};
  bool is_written = true;
  VEC_EACH_REF(const Change *, change, changes) {
    if (!change->file || !is_written)
      continue;
    VEC_PUSH(arena, temporaries,
             (Temporary){temporary_beside(arena, change->path, change_index),
                         change, 0});
    if (!make_folder_of(arena, change->path, &made))
      is_written =
          report_unwritable(emission->diagnostics, "write", change->path);
  }
  if (is_written)
    run_parts(emission->diagnostics, temporaries->count, core_count(),
              write_temporary, temporaries->items);
  VEC_EACH(Temporary, temporary, *temporaries) {
    errno = temporary.error;
    if (is_written && temporary.error)
      is_written = report_unwritable(emission->diagnostics, "write",
                                     temporary.change->path);
  }
  if (is_written)
    return true;
  VEC_EACH(Temporary, temporary, *temporaries) { unlink(temporary.path); }
  while (made.count > 0)
    rmdir(made.items[--made.count]);
  return false;
}

static bool remove_leftover(const Emission *emission, Change change) {
  if (unlink(change.path) != 0)
    return errno == ENOENT ||
           report_unwritable(emission->diagnostics, "remove", change.path);
  rmdir(path_folder(emission->arena, change.path)); // Only if it is now empty.
  const char *spec = change.old_banner.spec_name;
  report(emission->diagnostics, SEVERITY_NOTE, NO_SPAN, "removed-output",
         "removed '%s', which %s%s", change.path,
         spec ? spec : "an interrupted run left",
         spec ? SPEC_EXTENSION " no longer gives" : "");
  return true;
}

static bool apply(const Emission *emission, Changes changes) {
  Temporaries temporaries = {0};
  if (!write_temporaries(emission, changes, &temporaries))
    return false;
  bool is_applied = true;
  VEC_EACH(Temporary, temporary, temporaries) {
    const char *path = temporary.change->path;
    if (is_applied && rename(temporary.path, path) != 0)
      is_applied = report_unwritable(emission->diagnostics, "replace", path);
    if (!is_applied)
      unlink(temporary.path);
  }
  // The files to be written stand first among the changes.
  for (uint32_t i = temporaries.count; is_applied && i < changes.count; i++)
    is_applied = remove_leftover(emission, changes.items[i]);
  return is_applied;
}

// Serializes concurrent runs on one folder. If the file system has no locks,
// the atomic renames still prevent a partly written file. Returns a descriptor
// to close, or -1.
static int lock_folder(const char *folder, int operation) {
  int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock >= 0)
    flock(lock, operation);
  return lock;
}

bool write_outputs(const Emission *emission, OutputKinds kinds,
                   const char *folder) {
  if (!make_folders(emission->arena, folder))
    return report_unwritable(emission->diagnostics, "make the folder", folder);
  int lock = lock_folder(folder, LOCK_EX);
  Changes changes = {0};
  bool is_written = find_changes(emission, kinds, folder, &changes) &&
                    apply(emission, changes);
  if (lock >= 0)
    close(lock);
  if (is_written)
    warn_of_vanished_names(emission, changes);
  return is_written;
}

bool check_outputs(const Emission *emission, OutputKinds kinds,
                   const char *folder) {
  int lock = lock_folder(folder, LOCK_SH);
  Changes changes = {0};
  bool is_compared = find_changes(emission, kinds, folder, &changes);
  if (lock >= 0)
    close(lock);
  Diagnostic *last = NULL;
  VEC_EACH(Change, change, changes) {
    const char *state = change.old_text ? "stale" : "missing";
    last = report_error(emission->diagnostics, NO_SPAN, "stale-output",
                        "'%s' is %s", change.path,
                        change.file ? state : "left over");
  }
  add_note(last, NO_SPAN, "run the same command without --check");
  return is_compared && changes.count == 0;
}
