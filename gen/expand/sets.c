#include "expand/sets.h"

#include "base/text.h"

#include <inttypes.h>

Value literal_value(const Expr *literal) {
  ValueKind kind = VALUE_INTEGER;
  if (literal->kind != EXPR_INTEGER)
    kind = literal->kind == EXPR_STRING ? VALUE_STRING : VALUE_MODIFIER;
  return (Value){
      .kind = kind, .text = literal->text, .number = literal->number};
}

const char *value_text(Arena *arena, Value value) {
  if (value.kind == VALUE_ABSENT || value.text)
    return value.text;
  return text_format(arena, "%" PRId64, value.number);
}

bool values_equal(Value a, Value b) {
  if (a.kind != b.kind || a.kind == VALUE_ABSENT)
    return a.is_false && b.is_false;
  return a.kind >= VALUE_INTEGER ? a.number == b.number
                                 : text_equal(a.text, b.text);
}

const Expr *row_node_column(const RowNode *row, const char *name) {
  VEC_EACH(ColumnNode, column, row->columns) {
    if (text_equal(column.name.text, name))
      return column.value;
  }
  return NULL;
}

const Expr *row_column(const Row *row, const char *name) {
  for (; row; row = row->base) {
    const Expr *value = row_node_column(row->node, name);
    if (value)
      return value;
  }
  return NULL;
}

static const Availability *evaluate_target(Expander *expander,
                                           const Expr *name) {
  const Isa *isa = &expander->model->isa;
  const Target *target = isa_target(isa, name->text);
  if (target)
    return availability_of_clause(isa, (Clause){.target = target});
  Diagnostic *error =
      report_error(expander->diagnostics, name->span, "unknown-name",
                   "no target named '%s'", name->text);
  Strings names = {0};
  for (uint32_t i = 0; error && i < isa->targets.count; i++)
    VEC_PUSH(expander->arena, &names, isa->targets.items[i]->name);
  if (text_starts_with(name->text, "ptx"))
    add_note(error, NO_SPAN, "a PTX version is written as: ptx 8.0");
  else
    add_suggestion(error, name->text, names);
  return NULL;
}

static const Availability *evaluate_version(Expander *expander,
                                            const Expr *number) {
  const Isa *isa = &expander->model->isa;
  PtxVersion version = ptx_version_parse(number->text);
  if (isa_version(isa, version))
    return availability_of_clause(isa, (Clause){.ptx = version});
  add_note(report_error(expander->diagnostics, number->span, "unknown-name",
                        "no PTX version %s", number->text),
           NO_SPAN,
           "targets.ptxspec lists the versions; its newest is " PTX_FORMAT,
           PTX_PARTS(VEC_LAST(isa->versions).version));
  return NULL;
}

const Availability *evaluate_requirement(Expander *expander,
                                         const Expr *requirement) {
  if (requirement->kind == EXPR_TARGET)
    return evaluate_target(expander, requirement);
  if (requirement->kind == EXPR_PTX)
    return evaluate_version(expander, requirement);
  const Availability *left = evaluate_requirement(expander, requirement->left);
  const Availability *right =
      evaluate_requirement(expander, requirement->right);
  if (!left || !right)
    return NULL;
  const Isa *isa = &expander->model->isa;
  return requirement->kind == EXPR_AND ? availability_and(isa, left, right)
                                       : availability_or(isa, left, right);
}

// Keys of different kinds cannot collide: a modifier starts with a dot, a
// string with a quote, and a number with neither.
const char *value_key(Arena *arena, Value value) {
  return value.kind == VALUE_STRING ? text_concat(arena, "\"", value.text)
                                    : value_text(arena, value);
}

void write_value_key(Buffer *out, Value value) {
  // No value holds a carriage return.
  buffer_concat(out,
                value.kind == VALUE_ABSENT ? "" : value_key(out->arena, value),
                "\r");
}

const Value *set_find(Arena *arena, const Set *set, Value value) {
  return map_get(&set->by_key, value_key(arena, value));
}

void report_not_in_set(Expander *expander, const Set *set, Value value,
                       Span span) {
  const char *text = value_text(expander->arena, value);
  Diagnostic *error = report_error(expander->diagnostics, span, "unknown-name",
                                   "the set '%s' has no value '%s'",
                                   set->node->name.text, text);
  Strings known = {0};
  for (uint32_t i = 0; error && i < set->values.count; i++)
    VEC_PUSH(expander->arena, &known, set->values.items[i].text);
  if (!add_suggestion(error, text, known))
    add_note(error, set->node->name.span,
             "a variable with this set's name takes only its values");
}

static void check_columns_differ(Expander *expander, const RowNode *node) {
  Map seen = {.arena = expander->arena};
  VEC_EACH_REF(const ColumnNode *, column, node->columns) {
    if (node->columns.count > 1 && map_add(&seen, column->name.text, column))
      report_error(expander->diagnostics, column->name.span, "duplicate-name",
                   "this row has two columns named '%s'", column->name.text);
  }
}

Value evaluate_row(Expander *expander, const RowNode *node, const Set *base) {
  Value value = literal_value(node->value);
  const Value *known = base ? set_find(expander->arena, base, value) : NULL;
  if (base && !known)
    report_not_in_set(expander, base, value, node->value->span);
  if (known && node->columns.count == 0 && !node->requirement)
    return *known;
  check_columns_differ(expander, node);
  Row *row = NEW(expander->arena, Row);
  row->node = node;
  row->base = known ? known->row : NULL;
  row->availability = row->base ? row->base->availability : NULL;
  const Availability *own =
      node->requirement ? evaluate_requirement(expander, node->requirement)
                        : NULL;
  if (own)
    row->availability =
        row->availability
            ? availability_and(&expander->model->isa, row->availability, own)
            : own;
  value.row = row;
  return value;
}

static const Set *evaluate_set(Expander *expander, const SetNode *node) {
  size_t errors_before = expander->diagnostics->error_count;
  Set *set = NEW(expander->arena, Set);
  *set = (Set){.node = node, .by_key = {.arena = expander->arena}};
  VEC_EACH(const RowNode *, row, node->rows) {
    VEC_PUSH(expander->arena, &set->values, evaluate_row(expander, row, NULL));
  }
  VEC_EACH_REF(const Value *, value, set->values) {
    const Value *first =
        map_add(&set->by_key, value_key(expander->arena, *value), value);
    if (first)
      add_note(report_error(expander->diagnostics,
                            value->row->node->value->span, "duplicate-name",
                            "the set '%s' has '%s' twice", node->name.text,
                            value->text),
               first->row->node->value->span, "first here");
  }
  set->is_broken =
      node->is_broken || expander->diagnostics->error_count > errors_before;
  return set;
}

// `included_at` is NO_SPAN for a file's own set.
static void add_to_scope(Expander *expander, Scope *scope, const Set *set,
                         Span included_at) {
  Word name = set->node->name;
  scope->by_name.arena = expander->arena;
  const Set *first = map_add(&scope->by_name, name.text, set);
  if (!first)
    VEC_PUSH(expander->arena, &scope->sets, set);
  if (!first || first == set)
    return;
  Diagnostic *error =
      report_error(expander->diagnostics, name.span, "duplicate-set",
                   "two visible sets are named '%s'", name.text);
  add_note(error, first->node->name.span, "the other is here");
  if (included_at.source)
    add_note(error, included_at, "they meet through this include");
}

static void merge_scope(Expander *expander, Scope *into, const Scope *from,
                        Span included_at) {
  VEC_EACH(const Set *, set, from->sets) {
    add_to_scope(expander, into, set, included_at);
  }
}

const Scope *scope_of(Expander *expander, const Unit *unit) {
  Scope *scope =
      map_get_bytes(&expander->scopes, &unit->file, sizeof(FileNode *));
  if (scope)
    return scope;
  scope = NEW(expander->arena, Scope);
  map_add_bytes(&expander->scopes, &unit->file, sizeof(FileNode *), scope);
  if (unit->file->longest_word > expander->longest_word)
    expander->longest_word = unit->file->longest_word;
  scope->is_incomplete = unit->lacks_include;
  merge_scope(expander, scope, &expander->always_visible, NO_SPAN);
  VEC_EACH(Include, include, unit->includes) {
    merge_scope(expander, scope, scope_of(expander, include.unit),
                include.span);
  }
  VEC_EACH(const SetNode *, node, unit->file->sets) {
    if (!node->is_hidden)
      add_to_scope(expander, scope, evaluate_set(expander, node), NO_SPAN);
  }
  return scope;
}

void make_always_visible(Expander *expander, const Unit *unit) {
  merge_scope(expander, &expander->always_visible, scope_of(expander, unit),
              NO_SPAN);
}
