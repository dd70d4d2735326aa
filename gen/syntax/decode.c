// Accepts the line endings and byte-order marks that editors write, and
// explains why any other encoding is rejected.
#include "syntax/parse.h"

#include "base/input_limits.h"
#include "base/text.h"
#include "base/utf8.h"

static bool looks_like_utf16(const char *bytes, size_t size) {
  if (size < 2)
    return false;
  return memcmp(bytes, "\xFF\xFE", 2) == 0 ||
         memcmp(bytes, "\xFE\xFF", 2) == 0 || !bytes[0] != !bytes[1];
}

// These would end a line or reorder text in some reader of an output.
static bool is_control(uint32_t c) {
  return (c < ' ' && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0) ||
         (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

static bool check_characters(Diagnostics *diagnostics, const Source *source) {
  for (uint32_t at = 0; at < source->size;) {
    uint32_t c = 0;
    uint32_t length =
        (uint32_t)utf8_decode(source->text + at, source->size - at, &c);
    if (length == 0) {
      add_note(report_error(diagnostics, ((Span){source, at, at + 1}),
                            "encoding", "byte 0x%02X is not UTF-8", c),
               NO_SPAN,
               "the file looks like Latin-1 or Windows-1252; save it as UTF-8");
      return false;
    }
    if (is_control(c)) {
      report_error(diagnostics, ((Span){source, at, at + length}), "encoding",
                   "control character U+%04X is not allowed in a spec", c);
      return false;
    }
    at += length;
  }
  return true;
}

static const Source *normalise(Arena *arena, const char *path,
                               const char *bytes, size_t size) {
  char *text = arena_alloc(arena, size + 1);
  size_t length = 0;
  size_t mark = strlen(BYTE_ORDER_MARK);
  bool has_mark = size >= mark && memcmp(bytes, BYTE_ORDER_MARK, mark) == 0;
  for (size_t at = has_mark ? mark : 0; at < size; at++) {
    if (bytes[at] != '\r')
      text[length++] = bytes[at];
    else if (at + 1 == size || bytes[at + 1] != '\n')
      text[length++] = '\n';
  }
  return source_new(arena, path, text, length);
}

const Source *decode_text(Diagnostics *diagnostics, const char *path,
                          const char *bytes, size_t size, int most_bytes) {
  Arena *arena = diagnostics->arena;
  Span start = {source_new(arena, path, "", 0), 0, 0};
  if (size > (size_t)most_bytes) {
    report_error(diagnostics, start, LIMIT_NAME,
                 "the file is larger than the limit of %d MiB",
                 most_bytes >> 20);
    return NULL;
  }
  if (looks_like_utf16(bytes, size)) {
    report_error(diagnostics, start, "encoding",
                 "the file is UTF-16; save it as UTF-8");
    return NULL;
  }
  return normalise(arena, path, bytes, size);
}

const Source *decode_source(Diagnostics *diagnostics, const char *path,
                            const char *bytes, size_t size) {
  const Source *source =
      decode_text(diagnostics, path, bytes, size, MAX_FILE_BYTES);
  return source && check_characters(diagnostics, source) ? source : NULL;
}
