#include "emit/c/c_text.h"

#include "base/embedded.h"
#include "base/text.h"

void c_comment(Buffer *out, const char *text) {
  Buffer filled = {.arena = out->arena};
  buffer_wrap(&filled, "// ", "// ", text);
  Strings lines = text_split(out->arena, buffer_text(&filled), '\n');
  VEC_EACH(const char *, line, lines) {
    // A backslash, or its trigraph, would join the next line to the comment.
    bool joins = text_ends_with(line, "\\") || text_ends_with(line, "?\?/");
    buffer_line(out, "%s%s", line, joins ? " //" : "");
  }
}

// The text as it stands between the quotes of a string literal.
static const char *c_escape(Arena *arena, const char *text) {
  if (!strpbrk(text, "\"\\?\n"))
    return text;
  Buffer out = {.arena = arena};
  for (const char *at = text; *at; at++) {
    bool ends_trigraph_start = *at == '?' && at > text && at[-1] == '?';
    if (strchr("\"\\\n", *at) || ends_trigraph_start)
      buffer_putc(&out, '\\');
    buffer_append(&out, *at == '\n' ? "n" : at, 1);
  }
  return buffer_text(&out);
}

const char *c_string(Arena *arena, const char *text) {
  return text ? text_concat(arena, "\"", c_escape(arena, text), "\"") : "NULL";
}

void c_long_string(Buffer *out, const char *text, size_t width) {
  size_t indent = buffer_column(out);
  size_t column = indent + 1;
  buffer_putc(out, '"');
  for (const char *word = c_escape(out->arena, text); *word;) {
    size_t size = strcspn(word, " ");
    size += word[size] == ' ';
    if (column > indent + 1 && column + size + 1 > width) {
      buffer_puts(out, "\"\n");
      buffer_repeat(out, ' ', indent);
      buffer_putc(out, '"');
      column = indent + 1;
    }
    buffer_append(out, word, size);
    column += size;
    word += size;
  }
  buffer_putc(out, '"');
}

void c_macro(Buffer *out, const char *lines) {
  while (*lines) {
    size_t size = strcspn(lines, "\n");
    buffer_append(out, lines, size);
    lines += size + (lines[size] != '\0');
    buffer_puts(out, *lines ? " \\\n" : "\n");
  }
}

void c_directive(Buffer *out, const char *start, Strings tests,
                 const char *end) {
  buffer_puts(out, start);
  VEC_EACH(const char *, test, tests) {
    if (test_index > 0) {
      size_t size = strlen(" || ") + strlen(test) + strlen(" || \\");
      bool fits = buffer_column(out) + size <= LINE_WIDTH;
      buffer_puts(out, fits ? " || " : " || \\\n    ");
    }
    buffer_puts(out, test);
  }
  buffer_line(out, "%s", end);
}

void c_new_line(Buffer *out, size_t indent) {
  buffer_putc(out, '\n');
  buffer_repeat(out, ' ', indent);
}

void c_copy_data(Buffer *out, const char *name) {
  const char *path = text_format(out->arena, "gen/emit/c/data/%s", name);
  buffer_puts(out, embedded_file(path)->text);
}
