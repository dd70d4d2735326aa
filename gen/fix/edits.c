#include "fix/edits.h"

#include "base/text.h"
#include "base/utf8.h"

#include <stdlib.h>

#define BLANKS " \t"

static void add_edit(SpecEdits *edits, uint32_t begin, uint32_t end,
                     const char *text) {
  VEC_PUSH(edits->arena, &edits->list, (SpecEdit){begin, end, text});
}

static uint32_t line_start(const char *text, uint32_t at) {
  while (at > 0 && text[at - 1] != '\n')
    at--;
  return at;
}

static uint32_t line_end(const char *text, uint32_t at) {
  return at + (uint32_t)strcspn(text + at, "\n");
}

static uint32_t skip_blanks(const char *text, uint32_t at) {
  return at + (uint32_t)strspn(text + at, BLANKS);
}

static bool starts_line(const char *text, uint32_t at) {
  return skip_blanks(text, line_start(text, at)) == at;
}

static bool is_comment(const char *text, uint32_t at) {
  return text_starts_with(text + skip_blanks(text, at), "//");
}

static bool ends_line(const char *text, uint32_t at) {
  return skip_blanks(text, at) == line_end(text, at) || is_comment(text, at);
}

static const char *indent_at(const SpecEdits *edits, uint32_t at) {
  const char *line = edits->source->text + line_start(edits->source->text, at);
  return text_copy(edits->arena, line, strspn(line, BLANKS));
}

// Returns the statement without blanks and comments, and appends the comments
// to `comments`.
static const char *essence(Arena *arena, const char *text, Strings *comments) {
  Buffer out = {.arena = arena};
  bool in_string = false;
  for (; *text; text++) {
    if (!in_string && text_starts_with(text, "//")) {
      size_t size = strcspn(text, "\n");
      VEC_PUSH(arena, comments, text_copy(arena, text, size));
      text += size - 1;
    } else if (in_string || !strchr(BLANKS "\n", *text)) {
      in_string ^= *text == '"';
      buffer_append(&out, text, *text == '\\' && text[1] ? 2 : 1);
      text += *text == '\\' && text[1];
    }
  }
  return buffer_text(&out);
}

// Pads the statement's keyword to the width of the keyword of `model`, if that
// one is padded.
static const char *aligned_with(const SpecEdits *edits, const char *statement,
                                const Statement *model) {
  const char *text = edits->source->text + model->span.begin;
  size_t keyword = strcspn(text, BLANKS ";\n");
  size_t gap = strspn(text + keyword, " ");
  size_t own = strcspn(statement, " ");
  int width = (int)(gap > 1 ? keyword + gap - 1 : 0);
  return text_format(edits->arena, "%-*.*s%s", width, (int)own, statement,
                     statement + own);
}

// A comment within a statement moves to a line of its own before it.
static const char *saved_comments(const SpecEdits *edits,
                                  const Statement *old) {
  Strings comments = {0};
  essence(edits->arena, span_text(edits->arena, old->span), &comments);
  Buffer out = {.arena = edits->arena};
  VEC_EACH(const char *, comment, comments) {
    buffer_printf(&out, "%s\n%s", comment, indent_at(edits, old->span.begin));
  }
  return buffer_text(&out);
}

static void remove_statement(SpecEdits *edits, const Statement *old) {
  const char *text = edits->source->text;
  uint32_t begin = old->span.begin, end = skip_blanks(text, old->span.end);
  const char *comments = saved_comments(edits, old);
  if (text[end] != '\n') {
    add_edit(edits, begin, end, comments);
  } else if (*comments) {
    size_t size = (size_t)(strrchr(comments, '\n') - comments);
    add_edit(edits, begin, end, text_copy(edits->arena, comments, size));
  } else if (starts_line(text, begin)) {
    add_edit(edits, line_start(text, begin), end + 1, "");
  } else {
    add_edit(edits, begin, end, "");
  }
}

static void insert_after(SpecEdits *edits, const Statement *before,
                         const char *statement) {
  const char *text = edits->source->text;
  Span span = before->span;
  bool is_alone = starts_line(text, span.begin) && ends_line(text, span.end);
  uint32_t at = is_alone ? line_end(text, span.end) : span.end;
  add_edit(edits, at, at,
           is_alone ? text_format(edits->arena, "\n%s%s",
                                  indent_at(edits, span.begin),
                                  aligned_with(edits, statement, before))
                    : text_concat(edits->arena, " ", statement));
}

// The comments just above a statement stay with it.
static void insert_before(SpecEdits *edits, const Statement *after,
                          const char *statement) {
  const char *text = edits->source->text;
  uint32_t at = after->span.begin;
  if (!starts_line(text, at)) {
    add_edit(edits, at, at, text_concat(edits->arena, statement, " "));
    return;
  }
  const char *indent = indent_at(edits, at);
  at = line_start(text, at);
  while (at > 0 && is_comment(text, line_start(text, at - 1)))
    at = line_start(text, at - 1);
  add_edit(edits, at, at,
           text_format(edits->arena, "%s%s\n", indent,
                       aligned_with(edits, statement, after)));
}

// Returns the old statements that equal none of `wanted`, and removes from
// `wanted` those that are already there.
static Statements keep_equal(Arena *arena, Statements old, Strings *wanted) {
  Statements stale = {0};
  Strings comments = {0};
  VEC_EACH(Statement *, statement, old) {
    const char *current =
        essence(arena, span_text(arena, statement->span), &comments);
    Strings rest = {0};
    VEC_EACH(const char *, text, *wanted) {
      if (!text_equal(current, essence(arena, text, &comments)))
        VEC_PUSH(arena, &rest, text);
    }
    if (rest.count == wanted->count)
      VEC_PUSH(arena, &stale, statement);
    *wanted = rest;
  }
  return stale;
}

void replace_statements(SpecEdits *edits, Statements old, Strings wanted,
                        const Statement *neighbour) {
  Statements stale = keep_equal(edits->arena, old, &wanted);
  VEC_EACH(const Statement *, statement, stale) {
    if (statement_index >= wanted.count)
      remove_statement(edits, statement);
    else
      add_edit(edits, statement->span.begin, statement->span.end,
               text_concat(edits->arena, saved_comments(edits, statement),
                           aligned_with(edits, wanted.items[statement_index],
                                        statement)));
  }
  for (uint32_t i = stale.count; i < wanted.count; i++)
    if (old.count > 0)
      insert_after(edits, VEC_LAST(old), wanted.items[i]);
    else
      insert_before(edits, neighbour, wanted.items[i]);
}

void fill_block(SpecEdits *edits, const Statement *intrinsic, Strings wanted) {
  const char *text = edits->source->text;
  Span span = intrinsic->span;
  const char *indent = indent_at(edits, span.begin);
  Buffer lines = {.arena = edits->arena};
  VEC_EACH(const char *, statement, wanted) {
    buffer_printf(&lines, "\n%s  %s", indent, statement);
  }
  if (text[span.end - 1] == ';') {
    add_edit(edits, span.end - 1, span.end,
             text_format(edits->arena, " {%s\n%s}", lines.data, indent));
    return;
  }
  uint32_t at = span.end;
  while (text[at] != '{')
    at = is_comment(text, at) ? line_end(text, at) : at + 1;
  if (!ends_line(text, at + 1))
    buffer_printf(&lines, "\n%s", indent);
  at = ends_line(text, at + 1) ? line_end(text, at) : at + 1;
  add_edit(edits, at, skip_blanks(text, at), lines.data);
}

// Insertions at one place keep their order.
static int compare_edits(const void *left, const void *right) {
  const SpecEdit *a = *(const SpecEdit *const *)left;
  const SpecEdit *b = *(const SpecEdit *const *)right;
  if (a->begin != b->begin)
    return a->begin < b->begin ? -1 : 1;
  if (a->end != b->end)
    return a->end < b->end ? -1 : 1;
  return (a > b) - (a < b);
}

// Moves past that many characters of the Source's text.
static const char *advance(const char *bytes, uint32_t count) {
  for (; count > 0; count--)
    bytes += text_starts_with(bytes, "\r\n") ? 2 : 1;
  return bytes;
}

void apply_edits(Buffer *out, const SpecEdits *edits, const char *bytes) {
  Arena *arena = edits->arena;
  VEC(const SpecEdit *) sorted = {0};
  VEC_EACH_REF(const SpecEdit *, edit, edits->list) {
    VEC_PUSH(arena, &sorted, edit);
  }
  if (sorted.count > 0)
    qsort((void *)sorted.items, sorted.count, sizeof *sorted.items,
          compare_edits);
  const char *first_break = bytes + strcspn(bytes, "\r\n");
  const char *line_break =
      *first_break ? text_copy(arena, first_break,
                               (size_t)(advance(first_break, 1) - first_break))
                   : "\n";
  const char *at = bytes;
  if (text_starts_with(bytes, BYTE_ORDER_MARK))
    at += strlen(BYTE_ORDER_MARK);
  uint32_t offset = 0;
  VEC_EACH(const SpecEdit *, edit, sorted) {
    at = advance(at, edit->begin - offset);
    buffer_append(out, bytes, (size_t)(at - bytes));
    buffer_puts(out, text_replace(arena, edit->text, "\n", line_break));
    bytes = at = advance(at, edit->end - edit->begin);
    offset = edit->end;
  }
  buffer_puts(out, bytes);
}
