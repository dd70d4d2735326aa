#include "ptx/constants.h"

#include "base/input_limits.h"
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
    return (PtxConstant){0};
  union {
    uint32_t bits;
    float real;
  } narrow = {(uint32_t)bits};
  union {
    uint64_t bits;
    double real;
  } wide = {bits};
  bool is_single = size == sizeof narrow;
  return (PtxConstant){.kind = CONSTANT_FLOAT,
                       .real = is_single ? (double)narrow.real : wide.real,
                       .is_single = is_single};
}

static PtxConstant read_number(const char *text) {
  int prefix = text[0] == '0' ? text[1] | ' ' : 0;
  PtxConstant number = {0};
  uint64_t bits = 0;
  if (prefix == 'f' || prefix == 'd') {
    number = read_float_bits(text + 2,
                             prefix == 'f' ? sizeof(float) : sizeof(double));
  } else if (prefix == 'b' ? read_digits(text + 2, 2, "U", &bits)
                           : read_digits(text, 0, "U", &bits)) {
    number.kind = CONSTANT_INTEGER;
    number.integer = (int64_t)bits;
    number.is_unsigned = bits > INT64_MAX || text_ends_with(text, "U");
  } else if (prefix != 'x' && strpbrk(text, ".eE")) {
    char *end = NULL;
    number.real = strtod(text, &end);
    number.kind = *end ? CONSTANT_NONE : CONSTANT_FLOAT;
  }
  return number;
}

// Expressions are those of C, on 64 bits. No 0f constant may be part of one.
typedef struct ConstantReader {
  PtxTokens tokens;
  uint32_t at, depth;
} ConstantReader;

static const PtxConstant unknown = {.kind = CONSTANT_UNKNOWN};

static PtxConstant integer(uint64_t bits, bool is_unsigned) {
  return (PtxConstant){.kind = CONSTANT_INTEGER,
                       .integer = (int64_t)bits,
                       .is_unsigned = is_unsigned};
}

// Takes the marks that spell the text, if they come next.
static bool take_marks(ConstantReader *reader, const char *text) {
  uint32_t at = reader->at;
  for (; *text; text++, at++)
    if (!ptx_is_mark(reader->tokens, at, (char[]){*text, '\0'}))
      return false;
  reader->at = at;
  return true;
}

static PtxConstant read_value(PtxToken token) {
  enum { WARP_SIZE = 32 };
  if (token.kind == PTX_NUMBER)
    return read_number(token.text);
  if (token.kind == PTX_PLACEHOLDER)
    return unknown;
  return text_equal(token.text, PTX_WARP_SIZE_NAME) ? integer(WARP_SIZE, false)
                                                    : (PtxConstant){0};
}

static PtxConstant apply_prefix(char mark, PtxConstant value) {
  uint64_t bits = (uint64_t)value.integer;
  if (value.is_single)
    return (PtxConstant){0};
  if (mark == '-') {
    value.integer = (int64_t)(0 - bits);
    value.real = -value.real;
  }
  if (mark == '-' || mark == '+' || value.kind == CONSTANT_UNKNOWN)
    return value;
  if (value.kind != CONSTANT_INTEGER)
    return (PtxConstant){0};
  return mark == '~' ? integer(~bits, true) : integer(!bits, false);
}

static PtxConstant read_expression(ConstantReader *reader);
static PtxConstant read_term(ConstantReader *reader);

// Reads what follows an opening parenthesis: a cast, or an expression.
static PtxConstant read_parenthesised(ConstantReader *reader) {
  const char *type = reader->at < reader->tokens.count
                         ? reader->tokens.items[reader->at].text
                         : "";
  if (!text_equal(type, ".s64") && !text_equal(type, ".u64")) {
    PtxConstant value = read_expression(reader);
    return take_marks(reader, ")") ? value : (PtxConstant){0};
  }
  reader->at++;
  PtxConstant value =
      take_marks(reader, ")") ? read_term(reader) : (PtxConstant){0};
  value.is_unsigned = text_equal(type, ".u64");
  return value;
}

static PtxConstant read_term(ConstantReader *reader) {
  if (reader->at >= reader->tokens.count || reader->depth >= MAX_NESTING)
    return (PtxConstant){0};
  if (!ptx_is_mark(reader->tokens, reader->at, "(-+~!"))
    return read_value(reader->tokens.items[reader->at++]);
  char mark = *reader->tokens.items[reader->at++].text;
  reader->depth++;
  PtxConstant value = mark == '(' ? read_parenthesised(reader)
                                  : apply_prefix(mark, read_term(reader));
  reader->depth--;
  return value;
}

typedef struct BinaryOperator {
  const char *text;
  int precedence;
} BinaryOperator;

// The first match wins, so `<<` must come before `<`.
static const BinaryOperator operators[] = {
    {"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7},
    {"<<", 8}, {">>", 8}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},
    {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

static PtxConstant shift(char mark, PtxConstant value, uint64_t count) {
  uint64_t bits = (uint64_t)value.integer;
  if (count >= 64)
    return unknown;
  if (mark == '<')
    return integer(bits << count, value.is_unsigned);
  return value.is_unsigned || value.integer >= 0
             ? integer(bits >> count, value.is_unsigned)
             : integer(~(~bits >> count), false);
}

static PtxConstant divide(char mark, uint64_t a, uint64_t b, bool is_unsigned) {
  if (b == 0)
    return (PtxConstant){0};
  if (mark == '%' || is_unsigned)
    return integer(mark == '%' ? a % b : a / b, true);
  // The lowest number divided by -1 would overflow.
  return integer(b == UINT64_MAX ? 0 - a : (uint64_t)((int64_t)a / (int64_t)b),
                 false);
}

static PtxConstant apply(const char *text, PtxConstant left,
                         PtxConstant right) {
  if (left.kind == CONSTANT_NONE || right.kind == CONSTANT_NONE ||
      left.is_single || right.is_single)
    return (PtxConstant){0};
  if (left.kind != CONSTANT_INTEGER || right.kind != CONSTANT_INTEGER)
    return unknown;
  uint64_t a = (uint64_t)left.integer, b = (uint64_t)right.integer;
  bool is_unsigned = left.is_unsigned || right.is_unsigned;
  bool is_less = is_unsigned ? a < b : left.integer < right.integer;
  switch (text[0]) {
  case '|':
    return text[1] ? integer(a || b, false) : integer(a | b, is_unsigned);
  case '&':
    return text[1] ? integer(a && b, false) : integer(a & b, is_unsigned);
  case '^':
    return integer(a ^ b, is_unsigned);
  case '=':
  case '!':
    return integer((a == b) == (text[0] == '='), false);
  case '<':
  case '>':
    if (text[1] == text[0])
      return shift(text[0], left, b);
    return integer(a == b ? text[1] == '=' : is_less == (text[0] == '<'),
                   false);
  case '+':
    return integer(a + b, is_unsigned);
  case '-':
    return integer(a - b, is_unsigned);
  case '*':
    return integer(a * b, is_unsigned);
  default:
    return divide(text[0], a, b, is_unsigned);
  }
}

static const BinaryOperator *take_operator(ConstantReader *reader, int lowest) {
  uint32_t start = reader->at;
  if (!ptx_is_mark(reader->tokens, start, "|&=!<>^+-*/%"))
    return NULL;
  for (size_t i = 0; i < COUNT_OF(operators); i++) {
    if (!take_marks(reader, operators[i].text))
      continue;
    if (operators[i].precedence >= lowest)
      return &operators[i];
    break;
  }
  reader->at = start;
  return NULL;
}

static PtxConstant read_binary(ConstantReader *reader, int lowest) {
  PtxConstant left = read_term(reader);
  while (left.kind != CONSTANT_NONE) {
    const BinaryOperator *found = take_operator(reader, lowest);
    if (!found)
      break;
    left = apply(found->text, left, read_binary(reader, found->precedence + 1));
  }
  return left;
}

static PtxConstant read_expression(ConstantReader *reader) {
  PtxConstant condition = read_binary(reader, 0);
  if (condition.kind == CONSTANT_NONE || !take_marks(reader, "?"))
    return condition;
  reader->depth++;
  PtxConstant first = read_expression(reader), second = {0};
  if (first.kind != CONSTANT_NONE && take_marks(reader, ":"))
    second = read_expression(reader);
  reader->depth--;
  if (second.kind == CONSTANT_NONE)
    return second;
  if (condition.kind != CONSTANT_INTEGER)
    return unknown;
  return condition.integer ? first : second;
}

PtxConstant ptx_read_constant(PtxTokens tokens, uint32_t *at) {
  ConstantReader reader = {.tokens = tokens, .at = *at};
  PtxConstant constant = read_expression(&reader);
  if (constant.kind != CONSTANT_NONE)
    *at = reader.at;
  return constant;
}
