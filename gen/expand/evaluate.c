// Evaluates expressions and fills holes, for the plan's current values.
#include "expand/plan.h"

#include "base/input_limits.h"
#include "base/text.h"

static Value truth(bool holds) {
  return holds ? (Value){.kind = VALUE_TRUE, .number = 1}
               : (Value){.is_false = true};
}

static bool holds(Plan *plan, const Expr *expr) {
  return evaluate(plan, expr).kind != VALUE_ABSENT;
}

bool applies(Plan *plan, const Statement *statement) {
  return !statement->condition || holds(plan, statement->condition);
}

void evaluate_let(Plan *plan, uint32_t variable) {
  Statements lets = plan->variables.items[variable].lets;
  uint64_t errors_before = plan->hidden_errors;
  Value value = {0};
  VEC_EACH(const Statement *, let, lets) {
    if (applies(plan, let)) {
      value = evaluate(plan, let->expr);
      break;
    }
  }
  value.row = NULL;
  plan->known_lets |= 1ULL << variable;
  plan->failed_lets &= ~(1ULL << variable);
  if (plan->hidden_errors > errors_before)
    plan->failed_lets |= 1ULL << variable;
  plan->values[variable] = value;
}

int64_t evaluate_number(Plan *plan, const Expr *expr) {
  Value value = evaluate(plan, expr);
  if (value.kind != VALUE_MODIFIER && value.kind != VALUE_STRING)
    return value.number;
  Diagnostic *error =
      plan_error(plan, expr->span, "type-mismatch",
                 "a number is needed here, but this is '%s'", value.text);
  if (expr->kind == EXPR_VARIABLE && !expr->column)
    add_note(error, NO_SPAN,
             "give each value a column, as in { .a n = 1, .b n = 2 }, and "
             "write '.n' after the variable");
  return value.number;
}

static Value calculate(Plan *plan, const Expr *expr, ExprKind operation,
                       int64_t left, int64_t right) {
  int64_t result = 0;
  bool overflows = false;
  if (operation == EXPR_ADD)
    overflows = __builtin_add_overflow(left, right, &result);
  else if (operation == EXPR_SUBTRACT)
    overflows = __builtin_sub_overflow(left, right, &result);
  else if (operation == EXPR_MULTIPLY)
    overflows = __builtin_mul_overflow(left, right, &result);
  else if (right == -1)
    overflows =
        operation == EXPR_DIVIDE && __builtin_sub_overflow(0, left, &result);
  else if (right != 0)
    result = operation == EXPR_DIVIDE ? left / right : left % right;
  else if (!plan->is_broken)
    plan_error(plan, expr->span, "division-by-zero", "this divides by zero");
  if (overflows)
    plan_error(plan, expr->span, "overflow",
               "the result does not fit in a signed 64-bit integer");
  return (Value){.kind = VALUE_INTEGER, .number = result};
}

static Value evaluate_numbers(Plan *plan, const Expr *expr) {
  int64_t left = evaluate_number(plan, expr->left);
  int64_t right = evaluate_number(plan, expr->right);
  switch (expr->kind) {
  case EXPR_LESS:
    return truth(left < right);
  case EXPR_AT_MOST:
    return truth(left <= right);
  case EXPR_GREATER:
    return truth(left > right);
  case EXPR_AT_LEAST:
    return truth(left >= right);
  default:
    return calculate(plan, expr, expr->kind, left, right);
  }
}

// Reports an error and returns false if the range is empty.
static bool evaluate_range(Plan *plan, const Expr *range, IntegerSet *set) {
  Exprs parts = range->items;
  *set = (IntegerSet){.low = evaluate_number(plan, parts.items[0]),
                      .high = evaluate_number(plan, parts.items[1]),
                      .step = 1};
  if (parts.count > 2)
    set->step = evaluate_number(plan, parts.items[2]);
  if (set->low > set->high || set->step < 1) {
    plan_error(plan, range->span, "empty-range",
               "a range goes upwards, by a step of 1 or more");
    return false;
  }
  set->high -= (int64_t)(((uint64_t)set->high - (uint64_t)set->low) %
                         (uint64_t)set->step);
  if (set->low == set->high)
    set->step = 1;
  return true;
}

static bool is_member(Plan *plan, Value value, const Expr *members) {
  if (members->kind == EXPR_RANGE) {
    IntegerSet range;
    return evaluate_range(plan, members, &range) &&
           value.kind == VALUE_INTEGER &&
           integer_set_contains(&range, value.number);
  }
  VEC_EACH(const Expr *, member, members->items) {
    if (values_equal(value, evaluate(plan, member)))
      return true;
  }
  return false;
}

const IntegerSet *evaluate_members(Plan *plan, const Expr *members) {
  Arena *arena = plan->expander->arena;
  if (members->kind == EXPR_RANGE) {
    IntegerSet *range = NEW(arena, IntegerSet);
    return evaluate_range(plan, members, range) ? range : NULL;
  }
  int64_t *numbers = NEW_ARRAY(arena, int64_t, members->items.count);
  VEC_EACH(const Expr *, member, members->items) {
    numbers[member_index] = evaluate_number(plan, member);
  }
  return integer_set_of(arena, numbers, members->items.count);
}

static Value evaluate_variable(Plan *plan, const Expr *expr) {
  const Value *value = variable_value(plan, expr->variable);
  if (!expr->column)
    return *value;
  const Expr *literal = row_column(value->row, expr->column);
  return literal ? literal_value(literal) : (Value){0};
}

static bool is_condition(Value value) {
  return value.kind == VALUE_TRUE || value.is_false;
}

// A variable that is compared with a condition is treated as a condition too,
// which is true if the variable is present.
static bool compares_equal(Value a, Value b) {
  if (is_condition(a) || is_condition(b))
    return (a.kind == VALUE_ABSENT) == (b.kind == VALUE_ABSENT);
  return values_equal(a, b);
}

Value evaluate(Plan *plan, const Expr *expr) {
  plan->evaluated_terms += expr->kind <= EXPR_VARIABLE;
  switch (expr->kind) {
  case EXPR_MODIFIER:
  case EXPR_STRING:
  case EXPR_INTEGER:
    return literal_value(expr);
  case EXPR_VARIABLE:
    return evaluate_variable(plan, expr);
  case EXPR_NOT:
    return truth(!holds(plan, expr->left));
  case EXPR_AND:
    return truth(holds(plan, expr->left) && holds(plan, expr->right));
  case EXPR_OR:
    return truth(holds(plan, expr->left) || holds(plan, expr->right));
  case EXPR_EQUAL:
  case EXPR_UNEQUAL: {
    Value left = evaluate(plan, expr->left);
    return truth(compares_equal(left, evaluate(plan, expr->right)) ==
                 (expr->kind == EXPR_EQUAL));
  }
  case EXPR_IN:
    return truth(is_member(plan, evaluate(plan, expr->left), expr->right));
  case EXPR_NEGATE:
    return calculate(plan, expr, EXPR_SUBTRACT, 0,
                     evaluate_number(plan, expr->left));
  default:
    return evaluate_numbers(plan, expr);
  }
}

const char *evaluate_hole(Plan *plan, const Expr *hole) {
  Value value = evaluate(plan, hole);
  return value.kind == VALUE_MODIFIER
             ? value.text + 1
             : value_text(plan->expander->arena, value);
}

char *evaluate_template(Plan *plan, const char *prefix, const Template *text) {
  char out[MAX_NAME_BYTES + 1];
  size_t size = 0;
  bool drops_dot = false;
  VEC_EACH(TemplatePiece, piece, text->pieces) {
    const char *part =
        piece.hole ? evaluate_hole(plan, piece.hole) : piece.text;
    // An absent value also removes the `.` or `::` before it. At the start of
    // the text, it removes the dot after it.
    if (!part) {
      drops_dot = size == 0;
      if (size > 0 && out[size - 1] == '.')
        size--;
      else if (size > 1 && out[size - 1] == ':' && out[size - 2] == ':')
        size -= 2;
      continue;
    }
    part += drops_dot && *part == '.';
    drops_dot = false;
    size_t length = strlen(part);
    if (length > MAX_NAME_BYTES - size) {
      plan_error(plan, text->span, LIMIT_NAME,
                 "this gives a text longer than the limit of %d bytes",
                 MAX_NAME_BYTES);
      break;
    }
    memcpy(out + size, part, length + 1);
    size += length;
  }
  size_t prefix_size = strlen(prefix);
  char *filled = arena_alloc(plan->expander->arena, prefix_size + size + 1);
  memcpy(stpcpy(filled, prefix), out, size);
  return filled;
}
