#include "patch/changes.h"

#include "base/files.h"
#include "base/text.h"

enum { MARKER_BYTES = 2048 }; // Enough of a file to hold its first marker.

static bool uses_crlf(const char *text) {
  size_t crlf = 0;
  size_t plain = 0;
  for (const char *at = strchr(text, '\n'); at; at = strchr(at + 1, '\n'))
    ++*(at > text && at[-1] == '\r' ? &crlf : &plain);
  return crlf > plain;
}

static const char *with_line_ends(Arena *arena, bool crlf, const char *text) {
  return crlf ? text_replace(arena, text, "\n", "\r\n") : text;
}

static bool is_ours(const TreeChanges *changes, const char *owner) {
  return changes->is_fork && owner && map_get(&changes->owners, owner);
}

static TreeChange *add_change(TreeChanges *changes, TreeChange change) {
  Arena *arena = changes->tree->arena;
  TreeChange *file = NEW(arena, TreeChange);
  *file = change;
  VEC_PUSH(arena, &changes->files, file);
  map_add(&changes->by_path, file->path, file);
  return file;
}

// Each of this run's regions begins as an edit that removes it, which
// change_place may fill in later.
static void clear_regions(TreeChanges *changes, TreeChange *file) {
  Arena *arena = changes->tree->arena;
  char *text = text_copy(arena, file->old->text, file->old->size);
  VEC_EACH(Region, region, file->regions) {
    if (!is_ours(changes, region.owner))
      continue;
    for (size_t i = region.begin; i < region.end; i++)
      if (text[i] != '\n')
        text[i] = ' ';
    VEC_PUSH(arena, &file->edits,
             (Edit){.begin = region.begin, .end = region.end, .text = ""});
  }
  file->own_text = text;
}

TreeChange *changes_open(TreeChanges *changes, const char *path,
                         const char *comment) {
  TreeChange *file = map_get(&changes->by_path, path);
  if (file)
    return file->own_text ? file : NULL;
  file =
      add_change(changes, (TreeChange){.path = path,
                                       .comment = comment,
                                       .old = tree_read(changes->tree, path)});
  // Every patch needs the declarations, and the C++ file has its own advice.
  if (!file->old && !text_equal(path, TREE_DECLARATIONS) &&
      !text_equal(path, TREE_LOWERING))
    add_note(VEC_LAST(changes->tree->diagnostics->list), NO_SPAN,
             "to leave this file alone, name only the other kinds with --emit");
  // In the C++ file, a spec may have a region in each table and another in the
  // constructor.
  bool may_repeat = text_equal(path, TREE_LOWERING);
  if (!file->old || !find_regions(changes->tree->diagnostics, file->old,
                                  comment, may_repeat, &file->regions))
    return NULL;
  file->has_crlf = uses_crlf(file->old->text);
  clear_regions(changes, file);
  return file;
}

void change_insert(TreeChanges *changes, TreeChange *file, const char *text,
                   Place place) {
  // Text inside a region would be lost when that is next replaced.
  VEC_EACH(Region, region, file->regions) {
    if (place.offset > region.begin && place.offset < region.end)
      place.offset = region.end;
  }
  VEC_PUSH(
      changes->tree->arena, &file->edits,
      (Edit){place.offset, place.offset, place.rank, text, place.is_tight});
}

static Edit *edit_of_region(const TreeChange *file, const char *owner,
                            Place place) {
  VEC_EACH(Region, region, file->regions) {
    if (region.begin < place.earliest || region.begin > place.latest)
      continue;
    VEC_EACH_REF(Edit *, edit, file->edits) {
      if (edit->begin == region.begin && edit->end == region.end &&
          text_equal(region.owner, owner))
        return edit;
    }
  }
  return NULL;
}

bool change_has_text(Arena *arena, const TreeChange *file, const char *text) {
  text += strspn(text, "\n");
  return strstr(file->own_text, with_line_ends(arena, file->has_crlf, text));
}

void change_place(TreeChanges *changes, TreeChange *file, const Spec *spec,
                  const char *text, Place place) {
  Arena *arena = changes->tree->arena;
  text += strspn(text, "\n");
  if (change_has_text(arena, file, text))
    return;
  if (changes->is_fork)
    text = between_markers(arena, file->comment, spec->identifier, text);
  Edit *edit = edit_of_region(file, spec->identifier, place);
  if (edit)
    edit->text = text;
  else
    change_insert(changes, file, text, place);
}

Diagnostic *report_missing_anchor(TreeChanges *changes, const TreeChange *file,
                                  const char *what) {
  const char *message =
      text_format(changes->tree->arena, "%s has no %s", file->old->path, what);
  VEC_EACH(const Diagnostic *, earlier, changes->tree->diagnostics->list) {
    if (text_equal(earlier->message, message))
      return NULL;
  }
  return report_unusable(changes->tree->diagnostics, "missing-anchor", "%s",
                         message);
}

static const char *file_owner(const Tree *tree, const char *path,
                              const char *comment) {
  const char *whole_path = tree_path(tree, path);
  const char *start =
      is_file(whole_path)
          ? read_file_start(tree->arena, whole_path, MARKER_BYTES, NULL)
          : NULL;
  return start ? marker_owner(tree->arena, comment, start) : NULL;
}

// Tries one file name, and returns false if the next name must be tried.
static bool add_file_as(TreeChanges *changes, TreeChange change,
                        const char *text) {
  Tree *tree = changes->tree;
  const char *whole_path = tree_path(tree, change.path);
  if (map_get(&changes->by_path, change.path) || is_folder(whole_path))
    return false;
  if (is_file(whole_path)) {
    change.old = tree_read(tree, change.path);
    if (!change.old)
      return true;
    change.has_crlf = uses_crlf(change.old->text);
    if (!text_equal(change.old->text,
                    with_line_ends(tree->arena, change.has_crlf, text)) &&
        !is_ours(changes, file_owner(tree, change.path, change.comment)))
      return false;
  }
  VEC_PUSH(tree->arena, &change.edits,
           (Edit){.end = change.old ? change.old->size : 0, .text = text});
  add_change(changes, change);
  return true;
}

void changes_add_file(TreeChanges *changes, const Spec *spec, const char *stem,
                      const char *extension, const char *comment,
                      const char *text) {
  Arena *arena = changes->tree->arena;
  const TreeChange *model = map_get(&changes->by_path, TREE_DECLARATIONS);
  TreeChange change = {.path = text_format(arena, "%s%s", stem, extension),
                       .comment = comment,
                       .has_crlf = model && model->has_crlf};
  text += strspn(text, "\n");
  if (changes->is_fork)
    text = between_markers(arena, comment, spec->identifier, text);
  for (unsigned number = 2; !add_file_as(changes, change, text); number++)
    change.path = text_format(arena, "%s-%u%s", stem, number, extension);
}

void changes_sweep(TreeChanges *changes, const char *folder,
                   const char *comment) {
  Tree *tree = changes->tree;
  Strings names = {0};
  if (!changes->is_fork ||
      !list_folder(tree->arena, tree_path(tree, folder), &names))
    return;
  VEC_EACH(const char *, name, names) {
    const char *path = path_join(tree->arena, folder, name);
    // Backup copies that an editor or the `patch` program left behind are not
    // ours to delete.
    if (text_ends_with(name, "~") || text_ends_with(name, ".orig") ||
        map_get(&changes->by_path, path) ||
        !is_ours(changes, file_owner(tree, path, comment)))
      continue;
    const Source *old = tree_read(tree, path);
    if (old)
      add_change(changes,
                 (TreeChange){.path = path, .old = old, .is_deleted = true});
  }
}

static bool comes_before(const Edit *a, const Edit *b) {
  if (a->begin != b->begin)
    return a->begin < b->begin;
  return a->end != b->end ? a->end < b->end : a->rank < b->rank;
}

// This is an insertion sort, because equal edits must keep their order and
// qsort is not stable.
static const Edit **sorted_edits(Arena *arena, const TreeChange *file) {
  const Edit **sorted = NEW_ARRAY(arena, const Edit *, file->edits.count + 1);
  VEC_EACH_REF(const Edit *, edit, file->edits) {
    uint32_t at = edit_index;
    for (; at > 0 && comes_before(edit, sorted[at - 1]); at--)
      sorted[at] = sorted[at - 1];
    sorted[at] = edit;
  }
  return sorted;
}

// The size of the blank line at `text`, with its end; 0 if there is none.
static size_t blank_line_size(const char *text) {
  size_t size = strspn(text, " \t\r");
  return text[size] == '\n' ? size + 1 : 0;
}

// Whether text may follow without a new blank line: at the start of the file,
// after a blank line, or after an opening brace.
static bool is_separated(const Buffer *out) {
  size_t at = out->size;
  unsigned newlines = 0;
  for (; at > 0 && strchr(" \t\r\n", out->data[at - 1]); at--)
    newlines += out->data[at - 1] == '\n';
  return at == 0 || newlines > 1 || out->data[at - 1] == '{';
}

static void drop_last_blank_line(Buffer *out, const char *newline) {
  const char *twice = text_format(out->arena, "%s%s", newline, newline);
  if (text_ends_with(buffer_text(out), twice))
    buffer_truncate(out, out->size - strlen(newline));
}

const char *change_result(Arena *arena, const TreeChange *file) {
  // A new file has one edit, which is all of it.
  if (!file->old)
    return with_line_ends(arena, file->has_crlf, file->edits.items[0].text);
  if (file->is_deleted)
    return "";
  const char *old = file->old->text;
  const char *newline = file->has_crlf ? "\r\n" : "\n";
  Buffer out = {.arena = arena};
  size_t done = 0;
  for (const Edit **next = sorted_edits(arena, file); *next; next++) {
    const Edit *edit = *next;
    if (edit->begin > done)
      buffer_append(&out, old + done, edit->begin - done);
    done = edit->end > done ? edit->end : done;
    bool is_insertion = edit->begin == edit->end;
    if (is_insertion && buffer_column(&out) > 0)
      buffer_puts(&out, newline);
    bool is_spaced = is_insertion && !edit->is_tight;
    if (is_spaced && !is_separated(&out))
      buffer_puts(&out, newline);
    buffer_puts(&out, with_line_ends(arena, file->has_crlf, edit->text));
    if (is_spaced && old[done] && !blank_line_size(old + done))
      buffer_puts(&out, newline);
    // When a region is removed, so is the blank line that was added with it.
    if (!*edit->text && !old[done])
      drop_last_blank_line(&out, newline);
    else if (!*edit->text && is_separated(&out))
      done += blank_line_size(old + done);
  }
  buffer_puts(&out, old + done);
  return buffer_text(&out);
}
