// Fills lines greedily: it looks ahead once at each break, and never
// backtracks.
#include "emit/td/layout.h"

#include "base/text.h"

// The emitters' statements nest far less deeply than this.
enum { MAX_GROUPS = 32 };

typedef struct LayoutGroup {
  size_t indent;
  size_t line; // Where its latest item began.
} LayoutGroup;

typedef struct LineLayout {
  Buffer *out;
  size_t column, line, depth;
  LayoutGroup groups[MAX_GROUPS];
} LineLayout;

// Whether the text up to the next break of this group, or of one around it,
// takes at most `room` columns.
static bool item_fits(const char *at, size_t room) {
  int depth = 0, lowest = 0;
  for (size_t width = 0; *at; at++) {
    if (*at == *ALIGN || *at == *HANG)
      depth++;
    else if (*at == *CLOSE)
      lowest = --depth < lowest ? depth : lowest;
    else if (*at == *BREAK && depth == lowest)
      break;
    else if (++width > room)
      return false;
  }
  return true;
}

static size_t room_left(const LineLayout *layout) {
  return layout->column < LINE_WIDTH ? LINE_WIDTH - layout->column : 0;
}

static void write_text(LineLayout *layout, const char *text, size_t size) {
  buffer_append(layout->out, text, size);
  layout->column += size;
}

static void start_line(LineLayout *layout, size_t indent) {
  buffer_putc(layout->out, '\n');
  buffer_repeat(layout->out, ' ', indent);
  layout->column = indent;
  layout->line++;
}

// After an item that took several lines, the next item always starts a new
// line.
static void write_break(LineLayout *layout, const char *rest) {
  LayoutGroup *group = &layout->groups[layout->depth];
  size_t room = room_left(layout);
  size_t gap = layout->out->data[layout->out->size - 1] != '<';
  if (group->line == layout->line && room >= gap && item_fits(rest, room - gap))
    write_text(layout, " ", gap);
  else
    start_line(layout, group->indent);
  group->line = layout->line;
}

// Returns the length of the longest prefix of the string that ends a word and
// has at most `room` bytes, or 0.
static size_t find_cut(const char *text, size_t size, size_t room) {
  static const char *const preferred[] = {" .", "_"};
  for (size_t kind = 0; kind < COUNT_OF(preferred); kind++)
    for (size_t cut = room < size ? room : size - 1; cut > 1; cut--)
      if (strchr(preferred[kind], text[cut - 1]))
        return cut;
  return 0;
}

// `at` is the opening quote. Returns the place after the closing one.
static const char *write_string(LineLayout *layout, const char *at) {
  size_t indent = layout->column;
  const char *text = at + 1, *end = strchr(text, '"');
  write_text(layout, "\"", 1);
  while (text < end && !item_fits(text, room_left(layout))) {
    size_t room = room_left(layout);
    size_t cut = find_cut(text, (size_t)(end - text), room ? room - 1 : 0);
    if (cut == 0)
      break;
    write_text(layout, text, cut);
    write_text(layout, "\"", 1);
    start_line(layout, indent);
    write_text(layout, "\"", 1);
    text += cut;
  }
  write_text(layout, text, (size_t)(end + 1 - text));
  // Text that is pasted to a string continues on the line of its last piece.
  if (text_starts_with(end + 1, " #"))
    layout->groups[layout->depth].line = layout->line;
  return end + 1;
}

void layout_statement(Buffer *out, size_t indent, const char *statement) {
  LineLayout layout;
  layout.out = out;
  layout.column = indent;
  layout.line = layout.depth = 0;
  layout.groups[0] = (LayoutGroup){indent + INDENT, 0};
  buffer_repeat(out, ' ', indent);
  for (const char *at = statement; *at;) {
    size_t plain = strcspn(at, ALIGN HANG CLOSE BREAK "\"");
    write_text(&layout, at, plain);
    at += plain;
    if (*at == '"') {
      at = write_string(&layout, at);
    } else if (*at == *BREAK) {
      write_break(&layout, ++at);
    } else if (*at == *CLOSE) {
      layout.depth--;
      at++;
    } else if (*at) {
      size_t hang = *at++ == *HANG ? INDENT : 0;
      layout.groups[++layout.depth] =
          (LayoutGroup){layout.column + hang, layout.line};
    }
  }
  buffer_putc(out, '\n');
}

const char *layout_list(Arena *arena, Strings items) {
  return text_format(arena, "[" ALIGN "%s" CLOSE "]",
                     text_join(arena, items, COMMA));
}
