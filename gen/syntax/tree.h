// The syntax tree: one file, as written. Only the fields marked "resolved" are
// filled later, by expansion.
#ifndef PTXSPEC_SYNTAX_TREE_H
#define PTXSPEC_SYNTAX_TREE_H

#include "base/source.h"
#include "model/shape.h"

#include <stdbool.h>

// A name, a string's text or a piece of a mnemonic. It is absent if `text` is
// NULL.
typedef struct Word {
  const char *text;
  Span span;
} Word;
typedef VEC(Word) Words;

typedef enum ExprKind {
  EXPR_MODIFIER, // text
  EXPR_STRING,   // text
  EXPR_INTEGER,  // number, and text in decimal
  EXPR_VARIABLE, // text, and perhaps column
  EXPR_NOT,      // left
  EXPR_NEGATE,   // left
  // These have a left and a right.
  EXPR_AND,
  EXPR_OR,
  EXPR_EQUAL,
  EXPR_UNEQUAL,
  EXPR_LESS,
  EXPR_AT_MOST,
  EXPR_GREATER,
  EXPR_AT_LEAST,
  EXPR_ADD,
  EXPR_SUBTRACT,
  EXPR_MULTIPLY,
  EXPR_DIVIDE,
  EXPR_REMAINDER,
  EXPR_IN,    // The right is a list or a range.
  EXPR_LIST,  // items
  EXPR_RANGE, // items: the ends, and perhaps a step
  // Requirements are these two, joined by EXPR_AND and EXPR_OR.
  EXPR_PTX,    // text
  EXPR_TARGET, // text
} ExprKind;

typedef struct Expr Expr;
typedef VEC(Expr *) Exprs;

struct Expr {
  ExprKind kind;
  uint16_t depth;
  uint8_t variable; // Resolved: its index in the form.
  bool is_optional; // A hole written <x?>.
  Span span;
  union {
    struct {
      const char *text;
      const char *column;
      int64_t number;
    };
    struct {
      Expr *left, *right;
    };
    Exprs items;
  };
};

// Text with holes. Each piece is one or the other.
typedef struct TemplatePiece {
  const char *text;
  Expr *hole;
} TemplatePiece;

typedef struct Template {
  VEC(TemplatePiece) pieces;
  uint32_t hole_count;
  Span span;
} Template;

typedef struct ColumnNode {
  Word name;
  Expr *value;
} ColumnNode;
typedef VEC(ColumnNode) ColumnNodes;

typedef struct RowNode {
  Expr *value;
  ColumnNodes columns;
  Expr *requirement;
} RowNode;
typedef VEC(RowNode *) RowNodes;

typedef struct TupleNode {
  RowNodes rows;
  Span span;
} TupleNode;
typedef VEC(TupleNode) TupleNodes;

// What a `for` ranges over: exactly one of these.
typedef struct DomainNode {
  Word set;
  Expr *range;
  TupleNodes tuples;
} DomainNode;

// The operands of a `syntax` statement, or one part of them.
typedef struct ShapeNode ShapeNode;
typedef VEC(ShapeNode *) ShapeNodes;

struct ShapeNode {
  ShapeKind kind;
  Span span;
  Word name;      // Of an operand.
  Template *text; // Of a literal, except `_`, which keeps its name.
  Template *suffix;
  bool vanishes;  // Written d[|p]: if it is absent, no `_` stands for it.
  bool is_padded; // Braces that end in `...`.
  ShapeNodes parts;
};

typedef struct TypeNode {
  Span span;
  bool is_pointer;
  Word qualifier; // The word before the scalar: `imm`, `handle` or `like`.
  Expr *scalar;   // A string for a type's name, or a hole's variable.
  Expr *length, *values, *space, *points_to;
  Expr *register_type; // The type of the register that holds a pointer.
  // What follows `or`, in a declaration.
  bool takes_constant, takes_sink;
  Expr *constants;
  char negation;
  Word negated;
  Word suffix_set;
  const Strings *suffixes; // That set's rows, once it is resolved.
} TypeNode;

// An entry in an intrinsic's list of parameters or results.
typedef struct ParameterNode {
  Word name;
  bool is_spread;
  TypeNode *type;  // Of a constant, or in place of the operand's own; or NULL.
  Expr *constant;  // What follows `=`.
  bool is_ignored; // Resolved: the constant is `_`.
} ParameterNode;
typedef VEC(ParameterNode) ParameterNodes;

// An effect or a property: `reads x`, `ArgInfo(x, "printer")`.
typedef struct Trait {
  Word name, subject;
  Exprs details; // After the subject: strings, integers and names.
} Trait;
typedef VEC(Trait) Traits;

// A variable of a `for`, and the set that it draws on if that is not its own.
typedef struct LoopVariable {
  Word name, set;
} LoopVariable;
typedef VEC(LoopVariable) LoopVariables;

typedef enum StatementKind {
  STATEMENT_SYNTAX,
  STATEMENT_DECLARED,
  STATEMENT_FOR,     // Or `option`.
  STATEMENT_SYNONYM, // Or `default`.
  STATEMENT_LET,
  STATEMENT_WHERE,
  STATEMENT_OPERAND, // Or `result` or `inout`.
  STATEMENT_REQUIRES,
  STATEMENT_WITHDRAWN,
  STATEMENT_ACCEPTED,
  STATEMENT_WRAPPER,
  STATEMENT_EFFECTS,
  STATEMENT_DESPITE,
  STATEMENT_INTRINSIC,
  STATEMENT_IR,
  STATEMENT_DOC,
  STATEMENT_SEE,
  // In an intrinsic's block.
  STATEMENT_BUILTIN,
  STATEMENT_RECORD,
  STATEMENT_RENAMED,
  STATEMENT_SINCE,
  STATEMENT_UNTIL,
  STATEMENT_PROPOSED,
  STATEMENT_SELECTED,
  STATEMENT_PROPERTIES,
} StatementKind;

typedef struct Statement Statement;
typedef VEC(Statement *) Statements;

struct Statement {
  StatementKind kind;
  Span span;
  Expr *condition;
  Statement *next_of_kind; // Resolved: within its form.
  uint64_t variables_used; // Resolved: one bit for each that it mentions.
  const struct Availability *availability; // Resolved: its requirement.
  Word word; // A declared name; the text of `doc`, `see` or `because`.
  // Of `syntax`, `ir`, `record` and `renamed`, and of `intrinsic` and `wrapper`
  // if they give a name.
  Template *text;
  union {
    Expr *expr; // Of `let`, `where`, a requirement or a release.
    ShapeNode *shape;
    Word subject; // Of `despite`: a modifier or an operand.
    Traits traits;
    struct {
      LoopVariables variables;
      DomainNode *domain; // NULL for an option that has its own set's values.
      bool is_option;
    };
    struct {
      // `written` is NULL for `default`, which is about the absent value.
      Expr *variable, *written, *meant;
    };
    struct {
      TypeNode *type;
      Access access;
      bool is_optional;
    };
    struct {
      ParameterNodes *parameters, *results; // NULL for the default list.
      Statements block;
    };
  };
};

// A set or form with a syntax error `is_broken`: it is known by name, so that
// its users cause no second error, but it is not expanded.
typedef struct SetNode {
  Word name;
  RowNodes rows;
  bool is_broken;
  bool is_hidden; // Resolved: only ptxspec itself reads it.
} SetNode;

typedef struct FormNode {
  Word name;
  Statements statements;
  bool is_broken;
} FormNode;

typedef struct FileNode {
  const Source *source;
  Words sections, includes;
  VEC(SetNode *) sets;
  VEC(FormNode *) forms;
  // The length of its longest value or variable name, which bounds the text
  // that a hole can produce.
  size_t longest_word;
} FileNode;

#endif
