#include "patch/markers.h"

#include "base/text.h"

#define BEGIN " BEGIN ptxspec "
#define END " END ptxspec "

const char *between_markers(Arena *arena, const char *comment,
                            const char *owner, const char *text) {
  // In reStructuredText, a line next to a comment would be part of it.
  int indent = (int)strspn(text, " ");
  return text_format(arena,
                     "%*s%s" BEGIN "%s: generated, do not edit.\n\n%s\n"
                     "%*s%s" END "%s\n",
                     indent, "", comment, owner, text, indent, "", comment,
                     owner);
}

static const char *owner_after(Arena *arena, const char *comment,
                               const char *line, const char *keyword) {
  line += strspn(line, " \t");
  if (!text_starts_with(line, comment) ||
      !text_starts_with(line + strlen(comment), keyword))
    return NULL;
  line += strlen(comment) + strlen(keyword);
  size_t size = 0;
  while (is_word_char(line[size]))
    size++;
  return size ? text_copy(arena, line, size) : NULL;
}

const char *marker_owner(Arena *arena, const char *comment, const char *line) {
  return owner_after(arena, comment, line, BEGIN);
}

static bool report_marker(Diagnostics *diagnostics, Span line,
                          const char *problem) {
  add_note(report(diagnostics, SEVERITY_UNUSABLE, line, "broken-markers", "%s",
                  problem),
           NO_SPAN, "restore the pair, or remove both with the text between");
  return false;
}

bool find_regions(Diagnostics *diagnostics, const Source *source,
                  const char *comment, bool may_repeat, Regions *regions) {
  Arena *arena = diagnostics->arena;
  Strings owners = {0};
  Span opening = NO_SPAN;
  for (uint32_t number = 1; number <= source->line_starts.count; number++) {
    Span line = source_line(source, number);
    const char *text = source->text + line.begin;
    const char *begins = marker_owner(arena, comment, text);
    const char *ends = owner_after(arena, comment, text, END);
    if (begins && opening.source)
      break;
    if (begins && !may_repeat && strings_contain(owners, begins))
      return report_marker(diagnostics, line, "this spec has markers twice");
    if (begins) {
      VEC_PUSH(arena, &owners, begins);
      opening = line;
    } else if (ends) {
      if (!opening.source || !text_equal(ends, VEC_LAST(owners)))
        return report_marker(diagnostics, line, "this marker has no BEGIN");
      size_t size = strcspn(text, "\n");
      VEC_PUSH(arena, regions,
               (Region){ends, opening.begin,
                        line.begin + size + (text[size] == '\n')});
      opening = NO_SPAN;
    }
  }
  return !opening.source ||
         report_marker(diagnostics, opening, "this marker has no END");
}
