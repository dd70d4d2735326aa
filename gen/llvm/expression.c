// Reads and evaluates in one pass, by precedence climbing.
#include "llvm/expression.h"

#include "base/text.h"
#include "llvm/subtarget.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct ExpressionReader {
  const char *at;
  const Subtarget *subtarget; // NULL in the test of an immediate.
  int64_t immediate;
  int depth;
  bool has_failed;
} ExpressionReader;

typedef enum Operation {
  OPERATION_OR,
  OPERATION_AND,
  OPERATION_MASK,
  OPERATION_EQUAL,
  OPERATION_UNEQUAL,
  OPERATION_AT_MOST,
  OPERATION_AT_LEAST,
  OPERATION_LESS,
  OPERATION_GREATER,
  OPERATION_MINUS,
  OPERATION_REMAINDER,
  OPERATION_COUNT
} Operation;

// An operator is listed before any operator that is a prefix of it.
static const struct {
  const char *spelling;
  int precedence;
} operations[OPERATION_COUNT] = {{"||", 1}, {"&&", 2}, {"&", 3},  {"==", 4},
                                 {"!=", 4}, {"<=", 5}, {">=", 5}, {"<", 5},
                                 {">", 5},  {"-", 6},  {"%", 7}};

static bool comes_next(ExpressionReader *reader, const char *text) {
  while (isspace((unsigned char)*reader->at))
    reader->at++;
  return text_starts_with(reader->at, text);
}

static bool take(ExpressionReader *reader, const char *text) {
  bool is_next = comes_next(reader, text);
  reader->at += is_next ? strlen(text) : 0;
  return is_next;
}

static int64_t fail(ExpressionReader *reader) {
  reader->has_failed = true;
  reader->at = "";
  return 0;
}

static int64_t read_number(ExpressionReader *reader) {
  char *end = NULL;
  int64_t number = strtoll(reader->at, &end, 0);
  if (end == reader->at)
    return fail(reader);
  reader->at = end;
  return number;
}

static void read_name(ExpressionReader *reader, char name[MAX_METHOD_NAME]) {
  size_t size = 0;
  while (is_word_char(*reader->at) && size + 1 < MAX_METHOD_NAME)
    name[size++] = *reader->at++;
  name[size] = '\0';
}

static int64_t read_call(ExpressionReader *reader) {
  MethodCall call;
  call.count = 0;
  call.feature[0] = '\0';
  read_name(reader, call.method);
  if (!take(reader, "("))
    return fail(reader);
  if (take(reader, "NVPTX::"))
    read_name(reader, call.feature);
  while (!take(reader, ")")) {
    if (reader->has_failed || call.count == COUNT_OF(call.numbers))
      return fail(reader);
    if (!take(reader, ",") && !take(reader, "{") && !take(reader, "}"))
      call.numbers[call.count++] = read_number(reader);
  }
  int64_t answer = 0;
  return subtarget_answer(reader->subtarget, &call, &answer) ? answer
                                                             : fail(reader);
}

static int64_t apply(ExpressionReader *reader, Operation operation, int64_t a,
                     int64_t b) {
  switch (operation) {
  case OPERATION_OR:
    return a || b;
  case OPERATION_AND:
    return a && b;
  case OPERATION_MASK:
    return (int64_t)((uint64_t)a & (uint64_t)b);
  case OPERATION_EQUAL:
    return a == b;
  case OPERATION_UNEQUAL:
    return a != b;
  case OPERATION_AT_MOST:
    return a <= b;
  case OPERATION_AT_LEAST:
    return a >= b;
  case OPERATION_LESS:
    return a < b;
  case OPERATION_GREATER:
    return a > b;
  case OPERATION_MINUS:
    return (int64_t)((uint64_t)a - (uint64_t)b);
  default:
    return b > 0 ? a % b : fail(reader);
  }
}

// NOLINTBEGIN(misc-no-recursion): bounded by MAX_NESTING.
static int64_t read_expression(ExpressionReader *reader, int lowest_precedence);

static int64_t read_operand(ExpressionReader *reader) {
  if (++reader->depth > MAX_NESTING)
    return fail(reader);
  int64_t value = 0;
  if (take(reader, "!")) {
    value = !read_operand(reader);
  } else if (take(reader, "(")) {
    value = read_expression(reader, 0);
    value = take(reader, ")") ? value : fail(reader);
  } else if (reader->subtarget && take(reader, "Subtarget->")) {
    value = read_call(reader);
  } else if (!reader->subtarget && take(reader, "Imm")) {
    value = reader->immediate;
  } else {
    value = read_number(reader);
  }
  reader->depth--;
  return value;
}

static int64_t read_expression(ExpressionReader *reader,
                               int lowest_precedence) {
  int64_t value = read_operand(reader);
  for (;;) {
    Operation next = 0;
    while (next < OPERATION_COUNT &&
           !comes_next(reader, operations[next].spelling))
      next++;
    if (next == OPERATION_COUNT ||
        operations[next].precedence < lowest_precedence)
      return value;
    reader->at += strlen(operations[next].spelling);
    int64_t right = read_expression(reader, operations[next].precedence + 1);
    value = apply(reader, next, value, right);
  }
}
// NOLINTEND(misc-no-recursion)

static Verdict evaluate(ExpressionReader reader) {
  int64_t value = read_expression(&reader, 0);
  if (reader.has_failed || *reader.at)
    return VERDICT_UNREADABLE;
  return value ? VERDICT_TRUE : VERDICT_FALSE;
}

Verdict condition_holds(const char *condition, const Subtarget *subtarget) {
  return evaluate((ExpressionReader){.at = condition, .subtarget = subtarget});
}

Verdict immediate_passes(const char *test, int64_t immediate) {
  return evaluate((ExpressionReader){.at = test, .immediate = immediate});
}
