// The comment lines that enclose a spec's text in a fork.
#ifndef PTXSPEC_PATCH_MARKERS_H
#define PTXSPEC_PATCH_MARKERS_H

#include "base/diagnostics.h"

// A range of whole lines, including the two markers.
typedef struct Region {
  const char *owner; // A spec's identifier.
  size_t begin, end;
} Region;

typedef VEC(Region) Regions;

const char *between_markers(Arena *arena, const char *comment,
                            const char *owner, const char *text);
// Returns the spec that the line names if it is a BEGIN marker, and otherwise
// NULL.
const char *marker_owner(Arena *arena, const char *comment, const char *line);
// Returns false if it reported unbalanced markers, or a spec with two regions
// when `may_repeat` is false.
bool find_regions(Diagnostics *diagnostics, const Source *source,
                  const char *comment, bool may_repeat, Regions *regions);

#endif
