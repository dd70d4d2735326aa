#include "ptx/constants.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>

// Returns false unless the text is all digits of the base, and fits 64 bits.
static bool read_digits(const char *text, int base, const char *suffix,
                        uint64_t *value) {
  char *end = NULL;
  errno = 0;
  *value = strtoull(text, &end, base);
  return errno == 0 && end > text && (!*end || text_equal(end, suffix));
}

// 0f and 0d are followed by the bits of a float and of a double.
static PtxConstant read_float_bits(const char *digits, size_t size) {
  uint64_t bits = 0;
  if (strlen(digits) != 2 * size || !read_digits(digits, 16, "", &bits))
    return (PtxConstant){CONSTANT_NONE, 0, 0};
  union {
    uint32_t bits;
    float real;
  } narrow = {(uint32_t)bits};
  union {
    uint64_t bits;
    double real;
  } wide = {bits};
  return (PtxConstant){CONSTANT_FLOAT, 0,
                       size == sizeof narrow ? (double)narrow.real : wide.real};
}

static PtxConstant read_number(const char *text, bool is_negative) {
  int prefix = text[0] == '0' ? text[1] | ' ' : 0;
  PtxConstant number = {CONSTANT_NONE, 0, 0};
  uint64_t bits = 0;
  if (prefix == 'f' || prefix == 'd') {
    number = read_float_bits(text + 2,
                             prefix == 'f' ? sizeof(float) : sizeof(double));
  } else if (prefix == 'b' ? read_digits(text + 2, 2, "U", &bits)
                           : read_digits(text, 0, "U", &bits)) {
    number.kind = CONSTANT_INTEGER;
    number.integer = (int64_t)(is_negative ? 0 - bits : bits);
  } else if (prefix != 'x' && strpbrk(text, ".eE")) {
    char *end = NULL;
    number.real = strtod(text, &end);
    number.kind = *end ? CONSTANT_NONE : CONSTANT_FLOAT;
  }
  number.real = is_negative ? -number.real : number.real;
  return number;
}

static bool is_value(PtxToken token) {
  if (token.kind == PTX_NUMBER)
    return read_number(token.text, false).kind != CONSTANT_NONE;
  return token.kind == PTX_PLACEHOLDER || text_equal(token.text, "WARP_SZ");
}

// The end of the longest expression that starts at `at`, or `at` itself.
static uint32_t expression_end(PtxTokens tokens, uint32_t at) {
  uint32_t end = at, depth = 0;
  for (;;) {
    for (; ptx_is_mark(tokens, at, "(-+~!"); at++)
      depth += ptx_is_mark(tokens, at, "(");
    if (at >= tokens.count || !is_value(tokens.items[at]))
      return end;
    for (at++; depth > 0 && ptx_is_mark(tokens, at, ")"); at++)
      depth--;
    end = depth == 0 ? at : end;
    if (!ptx_is_mark(tokens, at, "+-*/%&|^<>=!?:"))
      return end;
    // An operator has up to two marks, as in `<<`.
    at += ptx_is_mark(tokens, at + 1, "&|<>=") ? 2 : 1;
  }
}

PtxConstant ptx_read_constant(PtxTokens tokens, uint32_t *at) {
  uint32_t start = *at;
  *at = expression_end(tokens, start);
  if (*at == start)
    return (PtxConstant){CONSTANT_NONE, 0, 0};
  bool is_negative = ptx_is_mark(tokens, start, "-");
  PtxToken first = tokens.items[start + is_negative];
  if (first.kind == PTX_NUMBER && *at == start + is_negative + 1)
    return read_number(first.text, is_negative);
  return (PtxConstant){CONSTANT_UNKNOWN, 0, 0};
}
