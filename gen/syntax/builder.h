// What the scanner and the grammar's actions share: the state of one parse, and
// the constructors of the tree.
#ifndef PTXSPEC_SYNTAX_BUILDER_H
#define PTXSPEC_SYNTAX_BUILDER_H

#include "base/diagnostics.h"
#include "syntax/tree.h"

typedef struct Builder {
  Arena *arena;
  Diagnostics *diagnostics;
  FileNode *file;
  uint32_t offset;          // The offset of the next byte to scan.
  Span token, token_before; // The last two tokens.
  bool at_statement_start;  // A word here may be a keyword.
  bool after_in;            // A brace here opens a list.
  uint32_t open_lists;
  uint32_t leaf_count;       // The operands so far in this `syntax` statement.
  size_t errors_before_item; // To tell whether a set or form is broken.
} Builder;

// builder.c
Expr *build_leaf(Builder *builder, ExprKind kind, Word word);
Expr *build_integer(Builder *builder, int64_t number, Span span);
// From `x` or `x.column`.
Expr *build_variable(Builder *builder, Word word);
// `right` is NULL for an operator with one operand.
Expr *build_operator(Builder *builder, ExprKind kind, Span span, Expr *left,
                     Expr *right);
Expr *build_list(Builder *builder, ExprKind kind, Span span, Exprs items);
Expr *build_range(Builder *builder, Span span, Expr *low, Expr *high,
                  Expr *step);
Statement *build_statement(Builder *builder, Statement statement);
ShapeNode *build_operand(Builder *builder, Word name);
Statement *build_option(Builder *builder, Span span, LoopVariable variable,
                        DomainNode *domain);
// `value` is a hole or an integer.
Template *template_of(Builder *builder, Expr *value);
ShapeNode *build_literal(Builder *builder, Template *text);
ShapeNode *build_group(Builder *builder, ShapeKind kind, Span span,
                       ShapeNodes parts);
void begin_item(Builder *builder);
void add_set(Builder *builder, Word name, RowNodes rows);
void add_form(Builder *builder, Word name, Statements statements);
// A copy of a value in the arena.
#define BUILD(builder, Type, ...)                                              \
  ((Type *)build_copy((builder), &(Type){__VA_ARGS__}, sizeof(Type)))
void *build_copy(Builder *builder, const void *value, size_t size);

// literals.c. Each takes the span of a token, with its quotes.
int64_t read_integer(Builder *builder, Span span);
Word read_string(Builder *builder, Span span);
// With white space folded, and "\n\n" between paragraphs.
Word read_prose(Builder *builder, Span span);
Template *read_string_template(Builder *builder, Span span);
// `mnemonic` is NULL for the first piece.
Template *read_mnemonic_piece(Builder *builder, Template *mnemonic, Span span);

// syntax_errors.c: expect_word checks a word that is a keyword only in certain
// positions: `ptx`, `imm`, `because`.
void expect_word(Builder *builder, Word word, const char *expected);
// `expected` names the tokens as the grammar does.
void report_unexpected_token(Builder *builder, Strings expected);
void report_open_string(Builder *builder, Span span);
void report_hyphenated_name(Builder *builder, Span span);
void report_bare_version(Builder *builder, Span span);
// Reports an error at `span` if a list that has `count` elements is full. Call
// it before adding one. `items` names the elements in the message.
void limit_list(Builder *builder, uint32_t count, uint32_t most, Span span,
                const char *items);
void report_deep_nesting(Builder *builder, Span span);

#endif
