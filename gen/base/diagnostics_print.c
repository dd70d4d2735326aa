// Lays diagnostics out as clang does: the place, the message, the line with its
// span underlined, then the notes.
#include "base/diagnostics.h"

#include "base/buffer.h"
#include "base/text.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <unistd.h>

enum { TAB_WIDTH = 8, GUTTER_WIDTH = 5, CONTEXT_BYTES = 120 };

typedef struct DiagnosticPrinter {
  Buffer out;
  bool colour;
} DiagnosticPrinter;

static void set_style(DiagnosticPrinter *printer, const char *code) {
  if (printer->colour)
    buffer_printf(&printer->out, "\033[%sm", code);
}

// Writes text starting at `column`, with control characters replaced so that it
// cannot send commands to the terminal. Returns the column after the text.
static size_t write_visible(Buffer *out, const char *text, size_t size,
                            size_t column) {
  for (size_t at = 0; at < size;) {
    uint32_t c = 0;
    size_t length = utf8_decode(text + at, size - at, &c);
    size_t width = 1;
    if (c == '\t') {
      width = TAB_WIDTH - (column % TAB_WIDTH);
      buffer_repeat(out, ' ', width);
    } else if (length == 0 || (c < ' ' && c != '\n') ||
               (c >= 0x7F && c < 0xA0)) {
      buffer_putc(out, '?');
    } else {
      width = utf8_width(text + at, length);
      buffer_append(out, text + at, length);
    }
    column += width;
    at += length ? length : 1;
  }
  return column;
}

static bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

// Counts characters, as editors do: a tab or a wide character is one.
static size_t character_column(Span span, Span line) {
  size_t column = 1;
  for (uint32_t at = line.begin; at < span.begin; at++)
    column += !is_continuation(span.source->text[at]);
  return column;
}

static void write_excerpt(DiagnosticPrinter *printer, Span span) {
  Buffer *out = &printer->out;
  const char *text = span.source->text;
  Span line = source_line(span.source, span_line(span));
  if (span.begin - line.begin > CONTEXT_BYTES)
    line.begin = span.begin - CONTEXT_BYTES;
  if (line.end - span.begin > CONTEXT_BYTES)
    line.end = span.begin + CONTEXT_BYTES;
  uint32_t end = span.end < line.end ? span.end : line.end;

  size_t line_start = out->size;
  buffer_printf(out, "%*u ", GUTTER_WIDTH, span_line(span));
  size_t gutter = out->size - line_start;
  buffer_puts(out, "| ");
  size_t from =
      write_visible(out, text + line.begin, span.begin - line.begin, 0);
  size_t to = write_visible(out, text + span.begin, end - span.begin, from);
  write_visible(out, text + end, line.end - end, to);
  buffer_printf(out, "\n%*s| %*s", (int)gutter, "", (int)from, "");
  set_style(printer, "1;32");
  buffer_putc(out, '^');
  buffer_repeat(out, '~', to > from ? to - from - 1 : 0);
  set_style(printer, "0");
  buffer_putc(out, '\n');
}

static void write_entry(DiagnosticPrinter *printer, Severity severity,
                        Span span, const char *message, const char *name) {
  static const struct {
    const char *label, *style;
  } looks[] = {[SEVERITY_NOTE] = {"note", "1;36"},
               [SEVERITY_WARNING] = {"warning", "1;35"},
               [SEVERITY_ERROR] = {"error", "1;31"},
               [SEVERITY_UNUSABLE] = {"error", "1;31"}};
  Buffer *out = &printer->out;
  set_style(printer, "1");
  if (span.source) {
    uint32_t line = span_line(span);
    write_visible(out, span.source->path, strlen(span.source->path), 0);
    buffer_printf(out, ":%u:%zu: ", line,
                  character_column(span, source_line(span.source, line)));
  } else {
    buffer_puts(out, "ptxspec: ");
  }
  set_style(printer, looks[severity].style);
  buffer_printf(out, "%s: ", looks[severity].label);
  set_style(printer, "0;1");
  write_visible(out, message, strlen(message), 0);
  if (name)
    buffer_printf(out, " [%s]", name);
  set_style(printer, "0");
  buffer_putc(out, '\n');
  if (span.source)
    write_excerpt(printer, span);
}

static void write_hint(Buffer *out, const char *message) {
  Strings lines = text_split(out->arena, message, '\n');
  VEC_EACH(const char *, line, lines) {
    buffer_printf(out, "%*s %c ", GUTTER_WIDTH, "", line_index ? ' ' : '=');
    write_visible(out, line, strlen(line), 0);
    buffer_putc(out, '\n');
  }
}

static bool stream_wants_colour(FILE *stream) {
  const char *no_color = getenv("NO_COLOR");
  return isatty(fileno(stream)) && !(no_color && *no_color) &&
         !text_same(getenv("TERM"), "dumb");
}

void diagnostics_flush(Diagnostics *diagnostics, FILE *stream) {
  DiagnosticPrinter printer = {{.arena = diagnostics->arena},
                               stream_wants_colour(stream)};
  VEC_EACH(const Diagnostic *, diagnostic, diagnostics->list) {
    write_entry(&printer, diagnostic->severity, diagnostic->span,
                diagnostic->message, diagnostic->name);
    if (diagnostic->is_summary)
      continue;
    VEC_EACH(Note, note, diagnostic->notes) {
      if (note.span.source)
        write_entry(&printer, SEVERITY_NOTE, note.span, note.message, NULL);
      else
        write_hint(&printer.out, note.message);
    }
  }
  fputs(buffer_text(&printer.out), stream);
  diagnostics->list.count = 0;
}
