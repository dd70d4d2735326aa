// The comment lines that enclose a spec's text in a fork.
#ifndef PTXSPEC_PATCH_MARKERS_H
#define PTXSPEC_PATCH_MARKERS_H

#include "base/diagnostics.h"

// Whole lines, the markers among them.
typedef struct Region {
  const char *owner; // A spec's identifier.
  size_t begin, end;
} Region;

typedef VEC(Region) Regions;

const char *between_markers(Arena *arena, const char *comment,
                            const char *owner, const char *text);
// The owner that the line names, if it is a first marker; else NULL.
const char *marker_owner(Arena *arena, const char *comment, const char *line);
// Returns false if it reported markers that do not pair up, or a spec with two
// pairs where it may not repeat.
bool find_regions(Diagnostics *diagnostics, const Source *source,
                  const char *comment, bool may_repeat, Regions *regions);

#endif
