// Reads the insides of tokens: numbers, strings, prose, and text with holes.
#include "syntax/builder.h"

#include "base/buffer.h"
#include "base/input_limits.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

int64_t read_integer(Builder *builder, Span span) {
  const char *text = span_text(builder->arena, span);
  errno = 0;
  uint64_t bits = strtoull(text, NULL, text_starts_with(text, "0x") ? 16 : 10);
  if (bits <= INT64_MAX)
    return (int64_t)bits;
  // The lowest number is left out, since it cannot be written either.
  bool has_negative = errno == 0 && -bits <= INT64_MAX;
  Diagnostic *error =
      report_error(builder->diagnostics, span, "overflow",
                   "this number does not fit in a signed 64-bit integer");
  if (has_negative)
    add_note(error, NO_SPAN, "-%" PRIu64 " has the same 64 bits", -bits);
  return INT64_MAX;
}

static bool is_long_string(Span span) {
  return span.end - span.begin >= 6 &&
         text_starts_with(span.source->text + span.begin, "\"\"\"");
}

static Span inside_quotes(Span span) {
  uint32_t quotes = is_long_string(span) ? 3 : 1;
  return (Span){span.source, span.begin + quotes, span.end - quotes};
}

// Only \" and \\ are escapes; any other backslash is itself.
static char *unescape(Arena *arena, Span span) {
  char *text = span_text(arena, span);
  char *out = text;
  for (const char *in = text; *in; in++) {
    if (in[0] == '\\' && (in[1] == '"' || in[1] == '\\'))
      in++;
    *out++ = *in;
  }
  *out = '\0';
  return text;
}

Word read_string(Builder *builder, Span span) {
  return (Word){unescape(builder->arena, inside_quotes(span)), span};
}

Word read_prose(Builder *builder, Span span) {
  Buffer prose = {.arena = builder->arena};
  const char *text = read_string(builder, span).text;
  while (*text) {
    size_t newlines = 0;
    for (; *text && strchr(" \t\n", *text); text++)
      newlines += *text == '\n';
    if (*text && prose.size > 0)
      buffer_puts(&prose, newlines > 1 ? "\n\n" : " ");
    size_t size = strcspn(text, " \t\n");
    buffer_append(&prose, text, size);
    text += size;
  }
  return (Word){buffer_text(&prose), span};
}

static uint32_t skip_name(const char *text, uint32_t at) {
  if (text[at] >= '0' && text[at] <= '9')
    return at;
  while (is_word_char(text[at]))
    at++;
  return at;
}

// The hole <x>, <x?> or <x.column> at the start of `rest`, or NULL. `end` gets
// the offset after it.
static Expr *read_hole(Builder *builder, Span rest, uint32_t *end) {
  const char *text = rest.source->text;
  if (text[rest.begin] != '<')
    return NULL;
  Span name = {rest.source, rest.begin + 1, skip_name(text, rest.begin + 1)};
  if (name.end == name.begin)
    return NULL;
  if (text[name.end] == '.' && skip_name(text, name.end + 1) > name.end + 1)
    name.end = skip_name(text, name.end + 1);
  bool is_optional = text[name.end] == '?';
  if (text[name.end + is_optional] != '>')
    return NULL;
  *end = name.end + is_optional + 1;
  Expr *hole =
      build_variable(builder, (Word){span_text(builder->arena, name), name});
  hole->is_optional = is_optional;
  return hole;
}

static void add_text(Builder *builder, Template *template, Span span) {
  if (span.end > span.begin)
    VEC_PUSH(builder->arena, &template->pieces,
             (TemplatePiece){.text = unescape(builder->arena, span)});
}

static void add_pieces(Builder *builder, Template *template, Span span) {
  uint32_t text_begin = span.begin;
  for (uint32_t at = span.begin;
       at < span.end && !builder->diagnostics->is_past_limit;) {
    uint32_t end = at + 1;
    Expr *hole = read_hole(builder, (Span){span.source, at, span.end}, &end);
    if (hole) {
      limit_list(builder, template->hole_count++, MAX_NAME_BYTES, hole->span,
                 "holes");
      add_text(builder, template, (Span){span.source, text_begin, at});
      VEC_PUSH(builder->arena, &template->pieces,
               (TemplatePiece){.hole = hole});
      text_begin = end;
    }
    at = end;
  }
  add_text(builder, template, (Span){span.source, text_begin, span.end});
}

Template *read_string_template(Builder *builder, Span span) {
  Template *template = BUILD(builder, Template, .span = span);
  add_pieces(builder, template, inside_quotes(span));
  return template;
}

Template *read_mnemonic_piece(Builder *builder, Template *mnemonic, Span span) {
  if (!mnemonic)
    mnemonic = BUILD(builder, Template, .span = span);
  mnemonic->span.end = span.end;
  add_pieces(builder, mnemonic, span);
  return mnemonic;
}
