// Lays out headings, paragraphs, lists, tables and code in both languages.
#include "emit/docs/markup.h"

#include "base/text.h"
#include "base/utf8.h"

// A line that starts with `=` needs an escape, so a lone `=` is kept on the
// line of the word before it.
static size_t unbroken_width(Strings words, uint32_t at) {
  bool has_sign = at + 1 < words.count && text_equal(words.items[at + 1], "=");
  return utf8_width(words.items[at], strlen(words.items[at])) +
         (has_sign ? strlen(" =") : 0);
}

// Word-wraps the prose, starting at the buffer's current column.
static void fill(const Markup *markup, const char *prose, size_t indent) {
  Buffer *out = markup->out;
  size_t column = indent;
  Strings words = prose_words(markup, prose);
  VEC_EACH(const char *, word, words) {
    bool overflows =
        column + 1 + unbroken_width(words, word_index) > LINE_WIDTH;
    if (!*word || (column > indent && overflows)) {
      buffer_puts(out, *word ? "\n" : "\n\n");
      buffer_repeat(out, ' ', indent);
      column = indent;
    }
    if (!*word)
      continue;
    if (column == indent)
      word = prose_line_start(markup, word);
    else
      buffer_putc(out, ' ');
    buffer_puts(out, word);
    column += (column > indent) + utf8_width(word, strlen(word));
  }
  buffer_putc(out, '\n');
}

static const char *one_line(const Markup *markup, const char *prose) {
  Strings words =
      prose_words(markup, text_replace(markup->arena, prose, "\n", " "));
  if (words.count > 0)
    words.items[0] = prose_line_start(markup, words.items[0]);
  return text_join(markup->arena, words, " ");
}

// Returns an upper bound on the title's width as docutils counts it, whatever
// its Unicode tables say.
static size_t underline_width(const char *title) {
  enum { SHORTEST_UNDERLINE = 4 };
  size_t width = 0;
  for (const unsigned char *c = (const unsigned char *)title; *c; c++)
    width += *c < 0x80 ? 1 : *c >= 0xC0 ? 2 : 0;
  return width < SHORTEST_UNDERLINE ? SHORTEST_UNDERLINE : width;
}

void markup_heading(const Markup *markup, Heading heading, const char *prose) {
  static const char underlines[] = {
      [HEADING_SECTION] = '-', [HEADING_ENTRY] = '^', [HEADING_PART] = '"'};
  const char *title = one_line(markup, prose);
  if (!*title)
    title = "Untitled";
  Buffer *out = markup->out;
  buffer_putc(out, '\n');
  if (markup->is_markdown) {
    buffer_repeat(out, '#', markup->section_level + heading);
    buffer_line(out, " %s", title);
    return;
  }
  buffer_line(out, "%s", title);
  buffer_repeat(out, underlines[heading], underline_width(title));
  buffer_putc(out, '\n');
}

void markup_paragraphs(const Markup *markup, const char *prose) {
  size_t size = markup->out->size;
  buffer_putc(markup->out, '\n');
  fill(markup, prose, 0);
  if (markup->out->size == size + strlen("\n\n"))
    buffer_truncate(markup->out, size);
}

void markup_indented(const Markup *markup, const char *prose, size_t indent) {
  buffer_repeat(markup->out, ' ', indent);
  fill(markup, prose, indent);
}

void markup_bullets(const Markup *markup, Strings items) {
  VEC_EACH(const char *, item, items) {
    buffer_puts(markup->out, item_index ? "- " : "\n- ");
    fill(markup, item, strlen("- "));
  }
}

void markup_code(const Markup *markup, const char *language,
                 const char *lines) {
  if (markup->is_markdown) {
    buffer_line(markup->out, "\n```%s\n%s```", language, lines);
    return;
  }
  buffer_line(markup->out, "\n.. code-block:: %s\n", language);
  Strings split = text_split(markup->arena, lines, '\n');
  VEC_EACH(const char *, line, split) {
    buffer_line(markup->out, "%s%s", *line ? "  " : "", line);
  }
}

void markup_link(const Markup *markup, const char *lead, const char *label,
                 const char *url) {
  Buffer *out = markup->out;
  buffer_line(out, "\n%s", lead);
  if (markup->is_markdown)
    buffer_line(out, "[%s](%s).", label, url);
  else
    buffer_line(out, "`%s <%s>`__.", label, url);
}

void table_add(Arena *arena, Table *table, ...) {
  va_list cells;
  va_start(cells, table);
  for (uint32_t column = 0; column < table->columns; column++)
    VEC_PUSH(arena, &table->cells, va_arg(cells, const char *));
  va_end(cells);
}

// Writes one cell per line, for a table that is too wide to draw or has
// characters that would break the drawing.
static void write_list_table(const Markup *markup, Table table) {
  Buffer *out = markup->out;
  size_t indent = markup->is_markdown ? 0 : strlen(".. ");
  buffer_puts(out, markup->is_markdown
                       ? "\n```{list-table}\n:header-rows: 1\n\n"
                       : "\n.. list-table::\n   :header-rows: 1\n\n");
  VEC_EACH(const char *, cell, table.cells) {
    buffer_repeat(out, ' ', indent);
    buffer_puts(out, cell_index % table.columns ? "  - " : "* - ");
    fill(markup, cell, indent + strlen("* - "));
  }
  if (markup->is_markdown)
    buffer_puts(out, "```\n");
}

static void draw_rule(const Markup *markup, const size_t *widths,
                      uint32_t columns) {
  Buffer *out = markup->out;
  for (uint32_t column = 0; column < columns; column++) {
    buffer_puts(out, markup->is_markdown ? (column ? " | " : "| ")
                                         : (column ? " " : ""));
    buffer_repeat(out, markup->is_markdown ? '-' : '=', widths[column]);
  }
  buffer_puts(out, markup->is_markdown ? " |\n" : "\n");
}

static void draw_row(const Markup *markup, const size_t *widths,
                     uint32_t columns, const char *const *cells) {
  for (uint32_t column = 0; column < columns; column++) {
    int width = (int)widths[column];
    if (markup->is_markdown)
      buffer_printf(markup->out, "| %-*s ", width, cells[column]);
    else if (column + 1 < columns)
      buffer_printf(markup->out, "%-*s ", width, cells[column]);
    else
      buffer_puts(markup->out, cells[column]);
  }
  buffer_puts(markup->out, markup->is_markdown ? "|\n" : "\n");
}

static bool can_draw(const char *cell) {
  for (const char *c = cell; *c; c++)
    if (*c == '|' || (unsigned char)*c >= 0x80)
      return false;
  return true;
}

void markup_table(const Markup *markup, Table table) {
  size_t *widths = NEW_ARRAY(markup->arena, size_t, table.columns);
  const char **cells =
      NEW_ARRAY(markup->arena, const char *, table.cells.count);
  size_t line_width = table.columns * strlen(" | ") + 1;
  VEC_EACH(const char *, prose, table.cells) {
    const char *cell = cells[prose_index] = one_line(markup, prose);
    size_t *width = &widths[prose_index % table.columns];
    if (strlen(cell) > *width) {
      line_width += strlen(cell) - *width;
      *width = strlen(cell);
    }
    if (line_width > LINE_WIDTH || !can_draw(cell)) {
      write_list_table(markup, table);
      return;
    }
  }
  // Git takes a line that starts with just seven `=` for a conflict's marker.
  widths[0] += widths[0] == strlen("=======");
  buffer_putc(markup->out, '\n');
  if (!markup->is_markdown)
    draw_rule(markup, widths, table.columns);
  for (uint32_t at = 0; at < table.cells.count; at += table.columns) {
    draw_row(markup, widths, table.columns, cells + at);
    if (at == 0)
      draw_rule(markup, widths, table.columns);
  }
  if (!markup->is_markdown)
    draw_rule(markup, widths, table.columns);
}
