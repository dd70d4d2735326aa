/* The grammar of a spec. Actions only build the tree (syntax/builder.h); all
   meaning is given later, in expand/. */

%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {spec_}
%define api.token.prefix {TOKEN_}
%define api.value.type union
%define api.location.type {Span}
%define parse.error custom
%define parse.lac full
%locations
%param {void *scanner}
%parse-param {Builder *b}

%code requires {
#include "syntax/builder.h"
}

%code provides {
int spec_lex(SPEC_STYPE *value, Span *span, void *scanner);
}

%code {
#include "base/input_limits.h"

#include <string.h>

#define YYMAXDEPTH (8 * MAX_NESTING)

#define YYLLOC_DEFAULT(whole, parts, count)                                    \
  ((whole) = (count) ? (Span){YYRHSLOC(parts, 1).source,                       \
                              YYRHSLOC(parts, 1).begin,                        \
                              YYRHSLOC(parts, count).end}                      \
                     : (Span){YYRHSLOC(parts, 0).source,                       \
                              YYRHSLOC(parts, 0).end, YYRHSLOC(parts, 0).end})

#define PUSH(list, ...) VEC_PUSH(b->arena, &(list), __VA_ARGS__)
#define EMPTY(list) ((list).items = NULL, (list).count = (list).capacity = 0)
#define START(list, ...) (EMPTY(list), PUSH(list, __VA_ARGS__))
#define PUSH_WITHIN(most, items, span, list, ...)                              \
  (limit_list(b, (list).count, most, span, items), PUSH(list, __VA_ARGS__))
#define STATEMENT(which, ...)                                                  \
  build_statement(b, (Statement){.kind = STATEMENT_##which, __VA_ARGS__})

static void spec_error(Span *span, void *scanner, Builder *b, const char *why);
}

%token END 0 "the end of the file"
%token IF "'if'" IN "'in'" AND "'and'" OR "'or'" NOT "'not'"
%token SECTION "'section'" INCLUDE "'include'" SET "'set'" FORM "'form'"
%token SYNTAX "'syntax'" FOR "'for'" LET "'let'" WHERE "'where'"
%token OPERAND "'operand'" RESULT "'result'" REQUIRES "'requires'"
%token EFFECTS "'effects'" INTRINSIC "'intrinsic'" IR "'ir'"
%token INOUT "'inout'" OPTION "'option'" DEFAULT "'default'" SYNONYM "'synonym'"
%token WITHDRAWN "'withdrawn'" ACCEPTED "'accepted'" WRAPPER "'wrapper'"
%token DECLARED "'declared'" DESPITE "'despite'"
%token DOC "'doc'" SEE "'see'"
%token BUILTIN "'builtin'" RENAMED "'renamed'" SELECTED "'selected'"
%token PROPERTIES "'properties'" RECORD "'record'"
%token SINCE "'since'" UNTIL "'until'" PROPOSED "'proposed'"
%token EQUAL "'=='" UNEQUAL "'!='" AT_MOST "'<='" AT_LEAST "'>='"
%token TO "'..'" SPREAD "'...'" ARROW "'->'"
%token LIST_OPEN "a list in '{ }'" LIST_CLOSE "the list's '}'"
%token STRING "a string" MNEMONIC "a mnemonic"
%token SUFFIX "a .suffix" SPECIAL "a %register"
%token <Word> NAME "a name" COLUMN "a name.column"
%token <Word> MODIFIER "a .value" VERSION "a version"
%token <int64_t> INTEGER "an integer"

%type <Word> name because
%type <LoopVariable> loop_variable
%type <LoopVariables> loop_variables
%type <Access> access
%type <Expr *> condition expr conjunction negation comparison sum product
%type <Expr *> unary atom variable literal integer members step
%type <Expr *> requirement demands demand row_requirement hole scalar
%type <Exprs> exprs details
%type <ExprKind> comparator
%type <RowNode *> row
%type <RowNodes> set_body set_rows rows
%type <ColumnNodes> columns
%type <TupleNode> tuple
%type <TupleNodes> tuples
%type <DomainNode *> domain
%type <Template *> mnemonic intrinsic_name suffix
%type <ShapeNode *> operands operand leaf braces term
%type <ShapeNodes> operand_list joined_leaves listed_leaves terms
%type <TypeNode> bare_type
%type <TypeNode *> type declared_type
%type <bool> optional spread
%type <ParameterNode> parameter
%type <ParameterNodes> parameters
%type <ParameterNodes *> parameter_list entry_list result_list
%type <Trait> effect property
%type <Traits> effects properties
%type <Statement *> statement conditional block_statement
%type <Statements> form_body statements block block_statements

%%

file:
  %empty
| file item
;

item:
  SECTION STRING ';' { PUSH(b->file->sections, read_prose(b, @2)); }
| INCLUDE STRING ';' { PUSH(b->file->includes, read_string(b, @2)); }
| SET { begin_item(b); } name set_body { add_set(b, $3, $4); }
| FORM { begin_item(b); } name form_body { add_form(b, $3, $4); }
| error
;

/* The PTX manual writes some names with a hyphen, which gets its own error. */
name:
  NAME
| name '-' NAME { $$ = $1; report_hyphenated_name(b, @$); }
;

/* Sets */

set_body:
  '{' set_rows '}' { $$ = $2; }
| '{' set_rows error '}' { $$ = $2; yyerrok; }
;

set_rows:
  %empty { EMPTY($$); }
| set_rows row ';' { $$ = $1; PUSH($$, $2); }
| set_rows error ';' { $$ = $1; yyerrok; }
;

row:
  literal columns row_requirement { $$ = BUILD(b, RowNode, $1, $2, $3); }
;

columns:
  %empty { EMPTY($$); }
| columns name '=' literal
    { $$ = $1;
      PUSH_WITHIN(MAX_VARIABLES, "columns", @2, $$, (ColumnNode){$2, $4}); }
;

row_requirement:
  %empty { $$ = NULL; }
| REQUIRES requirement { $$ = $2; }
;

literal:
  MODIFIER { $$ = build_leaf(b, EXPR_MODIFIER, $1); }
| STRING { $$ = build_leaf(b, EXPR_STRING, read_string(b, @1)); }
| integer
;

integer:
  INTEGER { $$ = build_integer(b, $1, @$); }
| '-' INTEGER { $$ = build_integer(b, -$2, @$); }
;

/* Forms */

form_body:
  '{' statements '}' { $$ = $2; }
| '{' statements error '}' { $$ = $2; yyerrok; }
;

statements:
  %empty { EMPTY($$); }
| statements statement
    { $$ = $1; PUSH_WITHIN(MAX_STATEMENTS, "statements", $2->span, $$, $2); }
| statements error ';' { $$ = $1; yyerrok; }
| statements error block { $$ = $1; yyerrok; }
;

statement:
  SYNTAX mnemonic operands ';'
    { $$ = STATEMENT(SYNTAX, .span = @$, .text = $2, .shape = $3); }
| DECLARED because ';' { $$ = STATEMENT(DECLARED, .span = @$, .word = $2); }
| FOR loop_variables IN domain ';'
    { $$ = STATEMENT(FOR, .span = @$, .variables = $2, .domain = $4); }
| OPTION loop_variable ';' { $$ = build_option(b, @$, $2, NULL); }
| OPTION loop_variable IN domain ';' { $$ = build_option(b, @$, $2, $4); }
| conditional condition ';'
    { $$ = $1; $$->span = @$; $$->condition = $2; }
| INTRINSIC intrinsic_name parameter_list result_list condition ';'
    { $$ = STATEMENT(INTRINSIC, .span = @$, .text = $2, .parameters = $3,
                     .results = $4, .condition = $5); }
| INTRINSIC intrinsic_name parameter_list result_list condition block
    { $$ = STATEMENT(INTRINSIC, .span = {@1.source, @1.begin, @5.end},
                     .text = $2, .parameters = $3, .results = $4,
                     .condition = $5, .block = $6); }
;

/* The statements that may be followed by `if`. */
conditional:
  LET name '=' expr { $$ = STATEMENT(LET, .word = $2, .expr = $4); }
| WHERE expr { $$ = STATEMENT(WHERE, .expr = $2); }
| DEFAULT name '=' expr
    { $$ = STATEMENT(SYNONYM, .variable = build_variable(b, $2), .meant = $4); }
| SYNONYM name ':' literal '=' expr
    { $$ = STATEMENT(SYNONYM, .variable = build_variable(b, $2), .written = $4,
                     .meant = $6); }
| access name optional ':' declared_type
    { $$ = STATEMENT(OPERAND, .access = $1, .word = $2, .is_optional = $3,
                     .type = $5); }
| REQUIRES requirement { $$ = STATEMENT(REQUIRES, .expr = $2); }
| WITHDRAWN requirement { $$ = STATEMENT(WITHDRAWN, .expr = $2); }
| ACCEPTED requirement because
    { $$ = STATEMENT(ACCEPTED, .expr = $2, .word = $3); }
| EFFECTS effects { $$ = STATEMENT(EFFECTS, .traits = $2); }
| DESPITE MODIFIER because
    { $$ = STATEMENT(DESPITE, .subject = $2, .word = $3); }
| DESPITE name because { $$ = STATEMENT(DESPITE, .subject = $2, .word = $3); }
| WRAPPER STRING
    { $$ = STATEMENT(WRAPPER, .text = read_string_template(b, @2)); }
| WRAPPER NAME
    { expect_word(b, $2, "none"); $$ = STATEMENT(WRAPPER, .span = @$); }
| IR STRING { $$ = STATEMENT(IR, .text = read_string_template(b, @2)); }
| DOC STRING { $$ = STATEMENT(DOC, .word = read_prose(b, @2)); }
| SEE STRING { $$ = STATEMENT(SEE, .word = read_string(b, @2)); }
;

access:
  OPERAND { $$ = ACCESS_IN; }
| RESULT { $$ = ACCESS_OUT; }
| INOUT { $$ = ACCESS_INOUT; }
;

loop_variables:
  loop_variable { START($$, $1); }
| loop_variables ',' loop_variable
    { $$ = $1; PUSH_WITHIN(MAX_VARIABLES, "variables", @3, $$, $3); }
;

loop_variable:
  name { $$ = (LoopVariable){.name = $1}; }
| name ':' NAME { $$ = (LoopVariable){$1, $3}; }
;

condition:
  %empty { $$ = NULL; }
| IF expr { $$ = $2; }
;

mnemonic:
  MNEMONIC { $$ = read_mnemonic_piece(b, NULL, @1); b->leaf_count = 0; }
| mnemonic MNEMONIC { $$ = read_mnemonic_piece(b, $1, @2); }
;

operands:
  %empty { $$ = build_group(b, SHAPE_LIST, @$, (ShapeNodes){0}); }
| operand_list { $$ = build_group(b, SHAPE_LIST, @$, $1); }
;

operand_list:
  operand { START($$, $1); }
| operand_list ',' operand { $$ = $1; PUSH($$, $3); }
;

operand:
  joined_leaves { $$ = build_group(b, SHAPE_PAIR, @$, $1); }
| joined_leaves '[' '|' leaf ']'
    { $4->vanishes = true;
      PUSH($1, $4); $$ = build_group(b, SHAPE_PAIR, @$, $1); }
| '[' terms ']' suffix
    { $$ = build_group(b, SHAPE_ADDRESS, @$, $2); $$->suffix = $4; }
| '(' listed_leaves ')' { $$ = build_group(b, SHAPE_PARENTHESES, @$, $2); }
;

joined_leaves:
  leaf { START($$, $1); }
| braces { START($$, $1); }
| joined_leaves '|' leaf { $$ = $1; PUSH($$, $3); }
;

terms:
  term { START($$, $1); }
| terms ',' term { $$ = $1; PUSH($$, $3); }
;

term:
  leaf
| braces
| leaf '+' leaf
    { ShapeNodes parts; START(parts, $1); PUSH(parts, $3);
      $$ = build_group(b, SHAPE_SUM, @$, parts); }
;

braces:
  LIST_OPEN listed_leaves LIST_CLOSE
    { $$ = build_group(b, SHAPE_BRACES, @$, $2); }
| LIST_OPEN listed_leaves ',' SPREAD LIST_CLOSE
    { $$ = build_group(b, SHAPE_BRACES, @$, $2); $$->is_padded = true; }
;

listed_leaves:
  leaf { START($$, $1); }
| listed_leaves ',' leaf { $$ = $1; PUSH($$, $3); }
;

leaf:
  name suffix { $$ = build_operand(b, $1); $$->suffix = $2; }
| hole { $$ = build_literal(b, template_of(b, $1)); }
| integer { $$ = build_literal(b, template_of(b, $1)); }
| VERSION { $$ = build_literal(b, read_mnemonic_piece(b, NULL, @1)); }
| '-' VERSION { $$ = build_literal(b, read_mnemonic_piece(b, NULL, @$)); }
| SPECIAL { $$ = build_literal(b, read_mnemonic_piece(b, NULL, @1)); }
;

suffix:
  %empty { $$ = NULL; }
| SUFFIX { $$ = read_mnemonic_piece(b, NULL, @1); }
;

/* A placeholder for a variable's value, such as <scope> or <scope?>. */
hole:
  '<' variable optional '>' { $$ = $2; $$->is_optional = $3; }
;

optional:
  %empty { $$ = false; }
| '?' { $$ = true; }
;

domain:
  NAME { $$ = BUILD(b, DomainNode, .set = $1); }
| integer TO integer
    { $$ = BUILD(b, DomainNode, .range = build_range(b, @$, $1, $3, NULL)); }
| integer TO integer NAME integer
    { expect_word(b, $4, "step");
      $$ = BUILD(b, DomainNode, .range = build_range(b, @$, $1, $3, $5)); }
| LIST_OPEN tuples last_comma LIST_CLOSE
    { $$ = BUILD(b, DomainNode, .tuples = $2); }
;

last_comma: %empty | ',';

tuples:
  tuple { START($$, $1); }
| tuples ',' tuple { $$ = $1; PUSH($$, $3); }
;

tuple:
  row { START($$.rows, $1); $$.span = @$; }
| '(' rows ')' { $$ = (TupleNode){$2, @$}; }
;

rows:
  row { START($$, $1); }
| rows ',' row
    { $$ = $1; PUSH_WITHIN(MAX_VARIABLES, "values in a tuple", @3, $$, $3); }
;

declared_type:
  type
| declared_type OR NAME
    { $$ = $1;
      if (strcmp($3.text, "_") == 0) {
        $$->takes_sink = true;
      } else {
        expect_word(b, $3, "imm");
        $$->takes_constant = true;
      } }
| declared_type OR NAME IN members
    { expect_word(b, $3, "imm");
      $$ = $1; $$->takes_constant = true; $$->constants = $5; }
| declared_type OR NAME IN NAME
    { expect_word(b, $3, "suffix"); $$ = $1; $$->suffix_set = $5; }
| declared_type OR '!' name { $$ = $1; $$->negation = '!'; $$->negated = $4; }
| declared_type OR '-' name { $$ = $1; $$->negation = '-'; $$->negated = $4; }
;

type:
  bare_type { $$ = build_copy(b, &$1, sizeof $1); $$->span = @$; }
;

bare_type:
  NAME
    { $$ = (TypeNode){.is_pointer = strcmp($1.text, "ptr") == 0,
                      .scalar = build_leaf(b, EXPR_STRING, $1)}; }
| hole { $$ = (TypeNode){.scalar = $1}; }
| scalar '[' expr ']' { $$ = (TypeNode){.scalar = $1, .length = $3}; }
| NAME '(' expr ')'
    { expect_word(b, $1, "ptr");
      $$ = (TypeNode){.is_pointer = true, .space = $3}; }
| NAME '(' expr ')' IN scalar
    { expect_word(b, $1, "ptr");
      $$ = (TypeNode){.is_pointer = true, .space = $3, .register_type = $6}; }
| NAME NAME atom
    { expect_word(b, $1, "ptr"); expect_word(b, $2, "to");
      $$ = (TypeNode){.is_pointer = true, .points_to = $3}; }
| scalar IN members { $$ = (TypeNode){.scalar = $1, .values = $3}; }
| NAME scalar { $$ = (TypeNode){.qualifier = $1, .scalar = $2}; }
| NAME scalar IN members
    { expect_word(b, $1, "imm");
      $$ = (TypeNode){.qualifier = $1, .scalar = $2, .values = $4}; }
;

scalar:
  NAME { $$ = build_leaf(b, EXPR_STRING, $1); }
| hole
;

effects:
  effect { START($$, $1); }
| effects ',' effect { $$ = $1; PUSH($$, $3); }
;

effect:
  NAME { $$ = (Trait){.name = $1}; }
| NAME name { $$ = (Trait){.name = $1, .subject = $2}; }
;

/* Intrinsics */

intrinsic_name:
  %empty { $$ = NULL; }
| STRING { $$ = read_string_template(b, @1); }
;

parameter_list:
  %empty { $$ = NULL; }
| entry_list
;

result_list:
  %empty { $$ = NULL; }
| ARROW entry_list { $$ = $2; }
;

entry_list:
  '(' ')' { $$ = BUILD(b, ParameterNodes, 0); }
| '(' parameters ')' { $$ = build_copy(b, &$2, sizeof $2); }
;

parameters:
  parameter { START($$, $1); }
| parameters ',' parameter
    { $$ = $1; PUSH_WITHIN(MAX_VARIABLES, "parameters", @3, $$, $3); }
;

parameter:
  name spread { $$ = (ParameterNode){.name = $1, .is_spread = $2}; }
| name spread ':' type
    { $$ = (ParameterNode){.name = $1, .is_spread = $2, .type = $4}; }
| name spread ':' type '=' expr
    { $$ = (ParameterNode){.name = $1, .is_spread = $2, .type = $4,
                           .constant = $6}; }
;

spread:
  %empty { $$ = false; }
| SPREAD { $$ = true; }
;

block:
  '{' block_statements '}' { $$ = $2; }
| '{' block_statements error '}' { $$ = $2; yyerrok; }
;

block_statements:
  %empty { EMPTY($$); }
| block_statements block_statement condition ';'
    { $2->span = (Span){@2.source, @2.begin, @4.end};
      $2->condition = $3;
      $$ = $1; PUSH_WITHIN(MAX_STATEMENTS, "statements", $2->span, $$, $2); }
| block_statements error ';' { $$ = $1; yyerrok; }
;

block_statement:
  BUILTIN { $$ = STATEMENT(BUILTIN, .span = @$); }
| RECORD STRING { $$ = STATEMENT(RECORD, .text = read_string_template(b, @2)); }
| SINCE integer { $$ = STATEMENT(SINCE, .expr = $2); }
| UNTIL integer { $$ = STATEMENT(UNTIL, .expr = $2); }
| PROPOSED { $$ = STATEMENT(PROPOSED, .span = @$); }
| RENAMED STRING
    { $$ = STATEMENT(RENAMED, .text = read_string_template(b, @2)); }
| SELECTED requirement because
    { $$ = STATEMENT(SELECTED, .expr = $2, .word = $3); }
| PROPERTIES { $$ = STATEMENT(PROPERTIES, .span = @$); }
| PROPERTIES because { $$ = STATEMENT(PROPERTIES, .word = $2); }
| PROPERTIES properties { $$ = STATEMENT(PROPERTIES, .traits = $2); }
| PROPERTIES properties because
    { $$ = STATEMENT(PROPERTIES, .traits = $2, .word = $3); }
;

because:
  NAME STRING { expect_word(b, $1, "because"); $$ = read_prose(b, @2); }
;

properties:
  property { START($$, $1); }
| properties ',' property { $$ = $1; PUSH($$, $3); }
;

property:
  NAME { $$ = (Trait){.name = $1}; }
| NAME '(' name details ')' { $$ = (Trait){$1, $3, $4}; }
;

details:
  %empty { EMPTY($$); }
| details ',' atom
    { $$ = $1; PUSH_WITHIN(MAX_VARIABLES, "arguments", @3, $$, $3); }
;

/* Requirements */

requirement:
  demands
| requirement OR demands { $$ = build_operator(b, EXPR_OR, @$, $1, $3); }
;

demands:
  demand
| demands AND demand { $$ = build_operator(b, EXPR_AND, @$, $1, $3); }
;

demand:
  NAME { $$ = build_leaf(b, EXPR_TARGET, $1); }
| NAME VERSION { expect_word(b, $1, "ptx"); $$ = build_leaf(b, EXPR_PTX, $2); }
| NAME INTEGER
    { $$ = build_leaf(b, EXPR_TARGET, $1); report_bare_version(b, @2); }
| '(' requirement ')' { $$ = $2; }
;

/* Expressions, loosest first */

expr:
  conjunction
| expr OR conjunction { $$ = build_operator(b, EXPR_OR, @$, $1, $3); }
;

conjunction:
  negation
| conjunction AND negation { $$ = build_operator(b, EXPR_AND, @$, $1, $3); }
;

negation:
  comparison
| NOT negation { $$ = build_operator(b, EXPR_NOT, @$, $2, NULL); }
;

comparison:
  sum
| sum comparator sum { $$ = build_operator(b, $2, @$, $1, $3); }
| sum IN members { $$ = build_operator(b, EXPR_IN, @$, $1, $3); }
| sum NOT IN members
    { $$ = build_operator(b, EXPR_NOT, @$,
                          build_operator(b, EXPR_IN, @$, $1, $4), NULL); }
;

comparator:
  EQUAL { $$ = EXPR_EQUAL; }
| UNEQUAL { $$ = EXPR_UNEQUAL; }
| '<' { $$ = EXPR_LESS; }
| AT_MOST { $$ = EXPR_AT_MOST; }
| '>' { $$ = EXPR_GREATER; }
| AT_LEAST { $$ = EXPR_AT_LEAST; }
;

members:
  LIST_OPEN exprs last_comma LIST_CLOSE
    { $$ = build_list(b, EXPR_LIST, @$, $2); }
| sum TO sum step { $$ = build_range(b, @$, $1, $3, $4); }
;

step:
  %empty { $$ = NULL; }
| NAME sum { expect_word(b, $1, "step"); $$ = $2; }
;

exprs:
  expr { START($$, $1); }
| exprs ',' expr { $$ = $1; PUSH($$, $3); }
;

sum:
  product
| sum '+' product { $$ = build_operator(b, EXPR_ADD, @$, $1, $3); }
| sum '-' product { $$ = build_operator(b, EXPR_SUBTRACT, @$, $1, $3); }
;

product:
  unary
| product '*' unary { $$ = build_operator(b, EXPR_MULTIPLY, @$, $1, $3); }
| product '/' unary { $$ = build_operator(b, EXPR_DIVIDE, @$, $1, $3); }
| product '%' unary { $$ = build_operator(b, EXPR_REMAINDER, @$, $1, $3); }
;

unary:
  atom
| '-' unary { $$ = build_operator(b, EXPR_NEGATE, @$, $2, NULL); }
;

atom:
  MODIFIER { $$ = build_leaf(b, EXPR_MODIFIER, $1); }
| STRING { $$ = build_leaf(b, EXPR_STRING, read_string(b, @1)); }
| INTEGER { $$ = build_integer(b, $1, @$); }
| variable
| '(' expr ')' { $$ = $2; }
;

variable:
  NAME { $$ = build_variable(b, $1); }
| COLUMN { $$ = build_variable(b, $1); }
;

%%

static int yyreport_syntax_error(const yypcontext_t *context, void *scanner,
                                 Builder *b) {
  (void)scanner;
  yysymbol_kind_t tokens[YYNTOKENS];
  int count = yypcontext_expected_tokens(context, tokens, YYNTOKENS);
  Strings expected = {0};
  for (int i = 0; i < count; i++)
    PUSH(expected, yysymbol_name(tokens[i]));
  report_unexpected_token(b, expected);
  return 0;
}

/* Syntax errors are reported above, so this is only called on a full stack. */
static void spec_error(Span *span, void *scanner, Builder *b, const char *why) {
  (void)scanner;
  (void)why;
  report_deep_nesting(b, *span);
}
