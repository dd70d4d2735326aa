// The changes to a tree's files, held in memory. Text is given with plain
// newlines, and takes the line ends of the file that it goes into.
//
// In a fork, each spec's text stands between markers, a region. A later run
// replaces the regions of the specs that it is given, and leaves the others.
#ifndef PTXSPEC_PATCH_CHANGES_H
#define PTXSPEC_PATCH_CHANGES_H

#include "base/buffer.h"
#include "patch/markers.h"
#include "patch/tree.h"

// Where text goes. Offsets are the starts of lines.
typedef struct Place {
  size_t offset;
  unsigned rank; // Orders the texts at one offset.
  // An existing region that starts between these offsets stays where it is.
  size_t earliest, latest;
  bool is_tight; // It gets no blank lines around it.
} Place;

typedef struct Edit {
  size_t begin, end;
  unsigned rank;
  const char *text;
  bool is_tight;
} Edit;

typedef struct TreeChange {
  const char *path;    // Relative to the checkout's root.
  const char *comment; // What starts a comment line.
  const Source *old;   // NULL for a new file.
  // The old text with this run's regions replaced by spaces. It shows what the
  // checkout has apart from them, at unchanged offsets.
  const char *own_text;
  bool has_crlf, is_deleted;
  Regions regions;
  VEC(Edit) edits;
} TreeChange;

typedef struct TreeChanges {
  Tree *tree;
  bool is_fork;
  Map owners; // The identifiers of this run's specs.
  VEC(TreeChange *) files;
  Map by_path;
} TreeChanges;

// Opens a file that the checkout must have, or returns NULL if it reported the
// file as unusable. In a fork, a region of one of this run's specs is removed
// unless change_place fills it again.
TreeChange *changes_open(TreeChanges *changes, const char *path,
                         const char *comment);
// Whether the file already has the text outside this run's regions, as it does
// after an earlier patch.
bool change_has_text(Arena *arena, const TreeChange *file, const char *text);
// Adds the spec's text, between blank lines, unless the file has it already.
void change_place(TreeChanges *changes, TreeChange *file, const Spec *spec,
                  const char *text, Place place);
// Adds text that stays outside any markers.
void change_insert(TreeChanges *changes, TreeChange *file, const char *text,
                   Place place);
// Reports that the file lacks `what`, the anchor that determines where text
// goes. Returns NULL if that has been reported before.
Diagnostic *report_missing_anchor(TreeChanges *changes, const TreeChange *file,
                                  const char *what);

// Adds the file `stem` + `extension`, or, if that is taken, `stem`-2 and so on.
void changes_add_file(TreeChanges *changes, const Spec *spec, const char *stem,
                      const char *extension, const char *comment,
                      const char *text);
// Deletes the folder's files that this run's specs once added and no longer do.
void changes_sweep(TreeChanges *changes, const char *folder,
                   const char *comment);

// The file as it is after the patch.
const char *change_result(Arena *arena, const TreeChange *file);

#endif
