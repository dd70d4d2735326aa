// The constructors that the grammar's actions call.
#include "syntax/builder.h"

#include "base/input_limits.h"
#include "base/text.h"

#include <inttypes.h>

void *build_copy(Builder *builder, const void *value, size_t size) {
  return memcpy(arena_alloc(builder->arena, size), value, size);
}

Expr *build_leaf(Builder *builder, ExprKind kind, Word word) {
  size_t size = strlen(word.text);
  if (size > MAX_NAME_BYTES)
    report_error(builder->diagnostics, word.span, LIMIT_NAME,
                 "this value is longer than the limit of %d bytes",
                 MAX_NAME_BYTES);
  if (size > builder->file->longest_word)
    builder->file->longest_word = size;
  return BUILD(builder, Expr, .kind = kind, .span = word.span,
               .text = word.text);
}

Expr *build_integer(Builder *builder, int64_t number, Span span) {
  return BUILD(builder, Expr, .kind = EXPR_INTEGER, .span = span,
               .text = text_format(builder->arena, "%" PRId64, number),
               .number = number);
}

Expr *build_variable(Builder *builder, Word word) {
  Expr *variable = build_leaf(builder, EXPR_VARIABLE, word);
  const char *dot = strchr(word.text, '.');
  if (dot) {
    variable->text =
        text_copy(builder->arena, word.text, (size_t)(dot - word.text));
    variable->column = dot + 1;
  }
  return variable;
}

// Later stages walk expressions by recursion, so their depth is bounded here.
static void nest(Builder *builder, Expr *parent, const Expr *child) {
  if (!child || child->depth < parent->depth)
    return;
  if (child->depth == MAX_NESTING)
    report_deep_nesting(builder, child->span);
  parent->depth = (uint16_t)(child->depth + (child->depth <= MAX_NESTING));
}

Expr *build_operator(Builder *builder, ExprKind kind, Span span, Expr *left,
                     Expr *right) {
  Expr *expr = BUILD(builder, Expr, .kind = kind, .span = span, .left = left,
                     .right = right);
  nest(builder, expr, left);
  nest(builder, expr, right);
  return expr;
}

Expr *build_list(Builder *builder, ExprKind kind, Span span, Exprs items) {
  Expr *list = BUILD(builder, Expr, .kind = kind, .span = span, .items = items);
  VEC_EACH(const Expr *, item, items) { nest(builder, list, item); }
  return list;
}

Expr *build_range(Builder *builder, Span span, Expr *low, Expr *high,
                  Expr *step) {
  Exprs items = {0};
  VEC_PUSH(builder->arena, &items, low);
  VEC_PUSH(builder->arena, &items, high);
  if (step)
    VEC_PUSH(builder->arena, &items, step);
  return build_list(builder, EXPR_RANGE, span, items);
}

Statement *build_statement(Builder *builder, Statement statement) {
  return build_copy(builder, &statement, sizeof statement);
}

Statement *build_option(Builder *builder, Span span, LoopVariable variable,
                        DomainNode *domain) {
  Statement option = {
      .kind = STATEMENT_FOR, .span = span, .domain = domain, .is_option = true};
  VEC_PUSH(builder->arena, &option.variables, variable);
  return build_statement(builder, option);
}

static ShapeNode *build_shape_leaf(Builder *builder, ShapeNode leaf) {
  limit_list(builder, builder->leaf_count++, MAX_VARIABLES, leaf.span,
             "operands");
  return build_copy(builder, &leaf, sizeof leaf);
}

ShapeNode *build_operand(Builder *builder, Word name) {
  return build_shape_leaf(
      builder,
      (ShapeNode){.kind = SHAPE_OPERAND, .span = name.span, .name = name});
}

Template *template_of(Builder *builder, Expr *value) {
  Template *text = BUILD(builder, Template, .span = value->span);
  VEC_PUSH(builder->arena, &text->pieces,
           value->kind == EXPR_INTEGER ? (TemplatePiece){.text = value->text}
                                       : (TemplatePiece){.hole = value});
  return text;
}

ShapeNode *build_literal(Builder *builder, Template *text) {
  return build_shape_leaf(
      builder,
      (ShapeNode){.kind = SHAPE_LITERAL, .span = text->span, .text = text});
}

ShapeNode *build_group(Builder *builder, ShapeKind kind, Span span,
                       ShapeNodes parts) {
  if (kind == SHAPE_PAIR && parts.count == 1)
    return parts.items[0];
  return BUILD(builder, ShapeNode, .kind = kind, .span = span, .parts = parts);
}

void begin_item(Builder *builder) {
  builder->errors_before_item = builder->diagnostics->error_count;
}

static bool item_is_broken(const Builder *builder) {
  return builder->diagnostics->error_count > builder->errors_before_item;
}

void add_set(Builder *builder, Word name, RowNodes rows) {
  VEC_PUSH(builder->arena, &builder->file->sets,
           BUILD(builder, SetNode, .name = name, .rows = rows,
                 .is_broken = item_is_broken(builder)));
}

void add_form(Builder *builder, Word name, Statements statements) {
  VEC_PUSH(builder->arena, &builder->file->forms,
           BUILD(builder, FormNode, name, statements, item_is_broken(builder)));
}
