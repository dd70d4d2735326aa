// The headings of a page in reStructuredText or Markdown.
#ifndef PTXSPEC_PATCH_OUTLINE_H
#define PTXSPEC_PATCH_OUTLINE_H

#include "base/vec.h"

#include <stdbool.h>

typedef struct PageHeading {
  const char *title;
  unsigned level; // 1 is the highest.
  size_t begin;   // The offset of its first line, or of its labels.
} PageHeading;

typedef VEC(PageHeading) Outline;

Outline read_outline(Arena *arena, const char *text, bool is_markdown);

// Follows Markdown's code fences a line at a time. Zero it to start.
typedef struct Fence {
  char mark;
  size_t size; // 0 outside a fence.
} Fence;

// Whether the line is a fence or inside one.
bool fence_step(Fence *fence, const char *line);

// The text's lines, without the spaces and line end after each.
Strings trimmed_lines(Arena *arena, const char *text);

#endif
