// Writes blocks of reStructuredText or MyST Markdown. Each block starts with a
// blank line. Its text is prose: every character is literal, except that
// CODE_MARK starts and ends a code span. No spec can contain that character.
#ifndef PTXSPEC_EMIT_DOCS_MARKUP_H
#define PTXSPEC_EMIT_DOCS_MARKUP_H

#include "base/buffer.h"

#include <stdbool.h>

#define CODE_MARK "\001"
#define CODE(text) CODE_MARK text CODE_MARK

typedef struct Markup {
  Buffer *out;
  Arena *arena; // For text that is needed only until its block is written.
  bool is_markdown;
  size_t section_level; // The number of `#` before a section, in Markdown.
} Markup;

typedef enum Heading { HEADING_SECTION, HEADING_ENTRY, HEADING_PART } Heading;

// The cells are stored row by row, and the first row is the header. No cell is
// empty.
typedef struct Table {
  uint32_t columns;
  Strings cells;
} Table;

// Adds a row: takes as many cells as the table has columns, and ignores more.
void table_add(Arena *arena, Table *table, ...);

void markup_heading(const Markup *markup, Heading heading, const char *prose);
// A blank line in the prose starts another paragraph.
void markup_paragraphs(const Markup *markup, const char *prose);
// The same with every line indented, and with no blank line before it.
void markup_indented(const Markup *markup, const char *prose, size_t indent);
// Writes nothing for no items.
void markup_bullets(const Markup *markup, Strings items);
void markup_table(const Markup *markup, Table table);
// `lines` are not prose, and hold no backquote.
void markup_code(const Markup *markup, const char *language, const char *lines);
// A paragraph that ends in a link. `lead` and `label` need no escapes.
void markup_link(const Markup *markup, const char *lead, const char *label,
                 const char *url);

// `text` as a piece of code in prose.
const char *prose_code(Arena *arena, const char *text);
// A spec's doc, whose code stands in backquotes, as prose.
const char *prose_of_doc(Arena *arena, const char *doc);

// The escaped words of prose, which may be put on lines in any way. An empty
// word stands between two paragraphs.
Strings prose_words(const Markup *markup, const char *prose);
// Escapes a word for the start of a line, where more characters count as
// markup.
const char *prose_line_start(const Markup *markup, const char *word);

#endif
