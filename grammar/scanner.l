/* The tokens of a spec. syntax/decode.c has checked that the text is UTF-8.

   Two kinds of token depend on what precedes them. Most words are keywords only
   at the start of a statement, so adding a statement to the language breaks no
   spec. The braces of a list after `in` are separate tokens, so that error
   recovery does not mistake one for the end of a form. */

%option reentrant bison-bridge bison-locations prefix="spec_"
%option extra-type="Builder *"
%option 8bit never-interactive nodefault noinput nounput noyywrap warn

%{
#include "base/input_limits.h"
#include "parser.h"
#include "syntax/parse.h"

#include <string.h>

#define YYSTYPE SPEC_STYPE
#define YYLTYPE SPEC_LTYPE
#define YY_DECL                                                                \
  static int scan(YYSTYPE *yylval_param, YYLTYPE *yylloc_param,                \
                  yyscan_t yyscanner)

#define YY_USER_ACTION                                                         \
  *yylloc = (Span){yyextra->file->source, yyextra->offset,                     \
                   yyextra->offset + (uint32_t)yyleng};                        \
  yyextra->offset = yylloc->end;

#define WORD(token)                                                            \
  do {                                                                         \
    yylval->token = read_word(yyextra, *yylloc);                               \
    return token;                                                              \
  } while (0)

#define KEYWORD(token)                                                         \
  do {                                                                         \
    if (yyextra->at_statement_start)                                           \
      return token;                                                            \
    WORD(TOKEN_NAME);                                                          \
  } while (0)

static Word read_word(Builder *builder, Span span) {
  if (span.end - span.begin > MAX_NAME_BYTES)
    report_error(builder->diagnostics, span, LIMIT_NAME,
                 "this name is longer than the limit of %d bytes",
                 MAX_NAME_BYTES);
  return (Word){span_text(builder->arena, span), span};
}
%}

/* A mnemonic is one token. Each line that continues it is another token. */
%x MNEMONIC MNEMONIC_TAIL
/* After the mnemonic, a dot starts a suffix and a brace starts a list. */
%s OPERANDS

name      [A-Za-z_][A-Za-z0-9_]*
part      [A-Za-z0-9_]+
ratio     [0-9]+":"[0-9]+
hole      "<"{name}("."{name})?"?"?">"
spelling  [A-Za-z0-9_.:]|{hole}
long_text \"\"\"(\"{0,2}([^"\\]|\\(.|\n)))*
line_text \"([^"\\\n]|\\.)*
character [\xC0-\xFF][\x80-\xBF]*

%%

<*>[ \t\n]+
<*>"//".*
<*>"\xC2\xA0"             report_stray_character(yyextra->diagnostics, *yylloc, yytext);

<MNEMONIC>{spelling}+     { BEGIN MNEMONIC_TAIL; return TOKEN_MNEMONIC; }
<MNEMONIC_TAIL>"."{spelling}+  return TOKEN_MNEMONIC;
<MNEMONIC,MNEMONIC_TAIL>"{"[.:][^;]* {
  Span brace = {yylloc->source, yylloc->begin, yylloc->begin + 2};
  add_note(report_error(yyextra->diagnostics, brace, "syntax",
                        "a spec does not write optional modifiers in braces"),
           NO_SPAN, "write the manual's {.name} as .<name?>");
  BEGIN INITIAL;
  return TOKEN_SPEC_error;
}
<MNEMONIC,MNEMONIC_TAIL>. { yyextra->offset--; yyless(0); BEGIN OPERANDS; }

<OPERANDS>"..."           return TOKEN_SPREAD;
<OPERANDS>"."{spelling}+  return TOKEN_SUFFIX;
<OPERANDS>"%"{spelling}+  return TOKEN_SPECIAL;
<OPERANDS>{name}"."{name} {
  /* In a hole, this is a column. Elsewhere it is an operand with a suffix. */
  Span last = yyextra->token;
  if (last.source->text[last.begin] == '<')
    WORD(TOKEN_COLUMN);
  yyless((int)strcspn(yytext, "."));
  yyextra->offset = yylloc->end = yylloc->begin + (uint32_t)yyleng;
  WORD(TOKEN_NAME);
}

"if"          return TOKEN_IF;
"in"          return TOKEN_IN;
"and"         return TOKEN_AND;
"or"          return TOKEN_OR;
"not"         return TOKEN_NOT;
"requires"    return TOKEN_REQUIRES;

"section"     KEYWORD(TOKEN_SECTION);
"include"     KEYWORD(TOKEN_INCLUDE);
"set"         KEYWORD(TOKEN_SET);
"form"        KEYWORD(TOKEN_FORM);
"syntax"      {
  if (yyextra->at_statement_start)
    BEGIN MNEMONIC;
  KEYWORD(TOKEN_SYNTAX);
}
"for"         KEYWORD(TOKEN_FOR);
"let"         KEYWORD(TOKEN_LET);
"where"       KEYWORD(TOKEN_WHERE);
"operand"     KEYWORD(TOKEN_OPERAND);
"result"      KEYWORD(TOKEN_RESULT);
"inout"       KEYWORD(TOKEN_INOUT);
"option"      KEYWORD(TOKEN_OPTION);
"default"     KEYWORD(TOKEN_DEFAULT);
"synonym"     KEYWORD(TOKEN_SYNONYM);
"withdrawn"   KEYWORD(TOKEN_WITHDRAWN);
"accepted"    KEYWORD(TOKEN_ACCEPTED);
"wrapper"     KEYWORD(TOKEN_WRAPPER);
"declared"    KEYWORD(TOKEN_DECLARED);
"despite"     KEYWORD(TOKEN_DESPITE);
"effects"     KEYWORD(TOKEN_EFFECTS);
"intrinsic"   KEYWORD(TOKEN_INTRINSIC);
"ir"          KEYWORD(TOKEN_IR);
"doc"         KEYWORD(TOKEN_DOC);
"see"         KEYWORD(TOKEN_SEE);
"builtin"     KEYWORD(TOKEN_BUILTIN);
"record"      KEYWORD(TOKEN_RECORD);
"since"       KEYWORD(TOKEN_SINCE);
"until"       KEYWORD(TOKEN_UNTIL);
"proposed"    KEYWORD(TOKEN_PROPOSED);
"renamed"     KEYWORD(TOKEN_RENAMED);
"selected"    KEYWORD(TOKEN_SELECTED);
"properties"  KEYWORD(TOKEN_PROPERTIES);

{name}                    WORD(TOKEN_NAME);
{name}"."{name}           WORD(TOKEN_COLUMN);
("."{part}("::"({part}|{ratio}))*)+ WORD(TOKEN_MODIFIER);
[0-9]+"."[0-9]+           WORD(TOKEN_VERSION);
[0-9]+|0x[0-9A-Fa-f]+     {
  yylval->TOKEN_INTEGER = read_integer(yyextra, *yylloc);
  return TOKEN_INTEGER;
}

{line_text}\"|{long_text}\"\"\" return TOKEN_STRING;
{line_text}|{long_text}         {
  report_open_string(yyextra, *yylloc);
  return TOKEN_SPEC_error;
}

"{"           {
  if (!yyextra->after_in && YY_START != OPERANDS)
    return '{';
  yyextra->open_lists++;
  return TOKEN_LIST_OPEN;
}
"}"           {
  if (yyextra->open_lists == 0) {
    BEGIN INITIAL;
    return '}';
  }
  yyextra->open_lists--;
  return TOKEN_LIST_CLOSE;
}
";"/[ \t\n]*([-.0-9("]|"}"[ \t]*";") {
  /* No statement starts like this, so an open list goes on. Error recovery
     must not take this ';' for the end of the statement. */
  if (yyextra->open_lists > 0)
    return TOKEN_SPEC_UNDEF;
  BEGIN INITIAL;
  return ';';
}
";"           { BEGIN INITIAL; yyextra->open_lists = 0; return ';'; }
"=="          return TOKEN_EQUAL;
"!="          return TOKEN_UNEQUAL;
"<="          return TOKEN_AT_MOST;
">="          return TOKEN_AT_LEAST;
".."          return TOKEN_TO;
"..."         return TOKEN_SPREAD;
"->"          return TOKEN_ARROW;
[-+*/%!<>=()\[\],:?|] return yytext[0];

{character}|. {
  report_stray_character(yyextra->diagnostics, *yylloc, yytext);
  return TOKEN_SPEC_error;
}

<*><<EOF>>    {
  *yylloc = (Span){yyextra->file->source, yyextra->offset, yyextra->offset};
  return TOKEN_END;
}

%%

int spec_lex(SPEC_STYPE *value, Span *span, void *scanner) {
  Builder *builder = spec_get_extra(scanner);
  int token = scan(value, span, scanner);
  if (builder->diagnostics->is_past_limit)
    token = TOKEN_END;
  builder->token_before = builder->token;
  builder->token = *span;
  builder->at_statement_start = token == ';' || token == '{' || token == '}';
  builder->after_in = token == TOKEN_IN;
  return token;
}

FileNode *parse_source(Diagnostics *diagnostics, const Source *source) {
  Builder builder = {.arena = diagnostics->arena,
                     .diagnostics = diagnostics,
                     .file = NEW(diagnostics->arena, FileNode),
                     .at_statement_start = true};
  builder.file->source = source;
  yyscan_t scanner = NULL;
  if (spec_lex_init_extra(&builder, &scanner) != 0) {
    report_unusable(diagnostics, "out-of-memory", "out of memory");
    return builder.file;
  }
  spec__scan_bytes(source->text, (int)source->size, scanner);
  spec_parse(scanner, &builder);
  spec_lex_destroy(scanner);
  return builder.file;
}
