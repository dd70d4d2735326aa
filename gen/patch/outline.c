#include "patch/outline.h"

#include "base/text.h"

#include <ctype.h>

Strings trimmed_lines(Arena *arena, const char *text) {
  Strings lines = {0};
  while (*text) {
    size_t size = strcspn(text, "\n");
    size_t kept = size;
    while (kept > 0 && strchr(" \t\r", text[kept - 1]))
      kept--;
    VEC_PUSH(arena, &lines, text_copy(arena, text, kept));
    text += size + (text[size] == '\n');
  }
  return lines;
}

bool fence_step(Fence *fence, const char *line) {
  line += strspn(line, " ");
  size_t size = *line == '`' ? strspn(line, "`") : strspn(line, "~");
  if (fence->size > 0) {
    if (*line == fence->mark && size >= fence->size && !line[size])
      fence->size = 0;
    return true;
  }
  if (size >= 3 && !strchr(line + size, '`'))
    *fence = (Fence){*line, size};
  return fence->size > 0;
}

// Whether the line is one punctuation character repeated, as under a heading.
static bool is_adornment(const char *line) {
  const char mark[] = {*line, '\0'};
  return ispunct((unsigned char)*line) && strlen(line) >= 3 &&
         !line[strspn(line, mark)];
}

static bool is_label(const char *line, bool is_markdown) {
  return is_markdown
             ? *line == '(' && text_ends_with(line, ")=")
             : text_starts_with(line, ".. _") && text_ends_with(line, ":");
}

typedef struct OutlineReader {
  Arena *arena;
  Strings lines;
  // The adornments seen so far. reStructuredText ranks them in order of first
  // use.
  Strings styles;
  Fence fence;
} OutlineReader;

static bool read_markdown_heading(OutlineReader *reader, uint32_t at,
                                  PageHeading *heading) {
  const char *line = reader->lines.items[at];
  size_t level = strspn(line, "#");
  if (fence_step(&reader->fence, line) || level == 0 || line[level] != ' ')
    return false;
  *heading = (PageHeading){line + level + strspn(line + level, " "),
                           (unsigned)level, at};
  return true;
}

static bool read_rst_heading(OutlineReader *reader, uint32_t at,
                             PageHeading *heading) {
  const char *const *lines = reader->lines.items;
  if (at + 1 >= reader->lines.count || !*lines[at] || is_adornment(lines[at]) ||
      !is_adornment(lines[at + 1]))
    return false;
  bool has_overline = at > 0 && text_equal(lines[at - 1], lines[at + 1]);
  if (!has_overline &&
      (*lines[at] == ' ' ||
       (at > 0 && *lines[at - 1] && *lines[at - 1] != ' ' &&
        !is_adornment(lines[at - 1]) && !is_label(lines[at - 1], false))))
    return false;
  const char *style =
      text_format(reader->arena, "%c%d", *lines[at + 1], has_overline);
  strings_add(reader->arena, &reader->styles, style);
  unsigned level = 1;
  while (!text_equal(reader->styles.items[level - 1], style))
    level++;
  *heading = (PageHeading){lines[at] + strspn(lines[at], " "), level,
                           at - has_overline};
  return true;
}

Outline read_outline(Arena *arena, const char *text, bool is_markdown) {
  OutlineReader reader = {.arena = arena, .lines = trimmed_lines(arena, text)};
  const char *const *lines = reader.lines.items;
  size_t *starts = NEW_ARRAY(arena, size_t, reader.lines.count + 1);
  Outline outline = {0};
  for (uint32_t at = 0; at < reader.lines.count; at++) {
    starts[at + 1] = starts[at] + strcspn(text + starts[at], "\n") + 1;
    PageHeading heading; // Its `begin` counts lines until the end of this loop.
    if (!(is_markdown ? read_markdown_heading(&reader, at, &heading)
                      : read_rst_heading(&reader, at, &heading)))
      continue;
    for (size_t above = heading.begin; above > 0; above--) {
      if (is_label(lines[above - 1], is_markdown))
        heading.begin = above - 1;
      else if (*lines[above - 1])
        break;
    }
    heading.begin = starts[heading.begin];
    VEC_PUSH(arena, &outline, heading);
  }
  return outline;
}
