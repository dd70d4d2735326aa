// Applies the changes in two steps. Every new text is first written beside its
// file, under a temporary name; only when all are whole are they renamed. A
// failure or a kill therefore leaves each file either old or new.
#include "write/write.h"

#include "base/files.h"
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

static bool write_temporaries(const Emission *emission, Changes changes,
                              Strings *temporaries) {
  Arena *arena = emission->arena;
  Strings made = {0};
  bool is_written = true;
  VEC_EACH(Change, change, changes) {
    if (!change.file || !is_written)
      continue;
    const char *temporary = temporary_beside(arena, change.path, change_index);
    VEC_PUSH(arena, temporaries, temporary);
    if (!make_folder_of(arena, change.path, &made) ||
        !write_file(arena, temporary, change.file->text.data,
                    change.file->text.size))
      is_written =
          report_unwritable(emission->diagnostics, "write", change.path);
  }
  if (is_written)
    return true;
  VEC_EACH(const char *, temporary, *temporaries) { unlink(temporary); }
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
  Strings temporaries = {0};
  if (!write_temporaries(emission, changes, &temporaries))
    return false;
  // The files to be written stand first among the changes.
  bool is_applied = true;
  VEC_EACH(const char *, temporary, temporaries) {
    const char *path = changes.items[temporary_index].path;
    if (is_applied && rename(temporary, path) != 0)
      is_applied = report_unwritable(emission->diagnostics, "replace", path);
    if (!is_applied)
      unlink(temporary);
  }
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
