#include "draft/statements.h"

#include <stdbool.h>

enum { SPEC_WIDTH = 100, INDENT = 2, KEYWORD_WIDTH = 9 };

// A word ends at a space that is in no string. The brace of a block stays with
// it.
static size_t word_size(const char *text) {
  bool in_string = false;
  size_t size = 0;
  for (; text[size] && (in_string || text[size] != ' '); size++)
    in_string ^= text[size] == '"';
  return strcmp(text + size, " {") == 0 ? strlen(text) : size;
}

void write_statement(Buffer *out, size_t depth, const char *keyword,
                     const char *format, ...) {
  Buffer text = {.arena = out->arena};
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(&text, format, arguments);
  va_end(arguments);
  const char *rest = buffer_text(&text);
  buffer_repeat(out, ' ', depth * INDENT);
  bool is_padded = depth == 1 && *rest != ';';
  buffer_printf(out, "%-*s", is_padded ? KEYWORD_WIDTH : 0, keyword);
  size_t margin = buffer_column(out);
  for (rest += *rest == ' '; *rest; rest += *rest == ' ') {
    size_t size = word_size(rest);
    if (buffer_column(out) > margin &&
        buffer_column(out) + 1 + size > SPEC_WIDTH) {
      buffer_putc(out, '\n');
      buffer_repeat(out, ' ', margin + INDENT);
    }
    if (*rest != ';')
      buffer_putc(out, ' ');
    buffer_append(out, rest, size);
    rest += size;
  }
  buffer_putc(out, '\n');
}
