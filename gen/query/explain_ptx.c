// Takes the PTX out of pasted code, and turns the matcher's answer for an
// instruction into a look-up or an error.
#include "query/explain_match.h"

#include "base/text.h"
#include "ptx/match.h"

#include <ctype.h>

// Appends a string's text. An escape in a template is a quote, a line's end or
// a blank: C writes \n and \t, and LLVM IR writes \0A and \09.
static void append_string(Buffer *out, const char *string) {
  for (const char *at = string + 1; *at && *at != '"'; at++) {
    if (*at != '\\' || !at[1]) {
      buffer_putc(out, *at);
      continue;
    }
    at += at[1] == '0' && isxdigit((unsigned char)at[2]) ? 2 : 1;
    if (*at == 'n' || *at == 'A')
      buffer_putc(out, '\n');
    else if (*at != '\n')
      buffer_putc(out, ' ');
  }
}

// Joins the strings that stand side by side from `first` on, as C does.
static const char *asm_template(Arena *arena, PtxTokens tokens,
                                uint32_t first) {
  Buffer joined = {.arena = arena};
  for (uint32_t at = first; at < tokens.count; at++) {
    if (tokens.items[at].kind == PTX_STRING)
      append_string(&joined, tokens.items[at].text);
    else if (!ptx_is_mark(tokens, at, "\\")) // A macro's line ends so.
      break;
  }
  // `%=` and `${:uid}` make a label unique.
  const char *text = text_replace(arena, buffer_text(&joined), "%=", "0");
  text = text_replace(arena, text, "${:uid}", "0");
  return text_replace(arena, text, "%%", "%");
}

static bool is_asm_keyword(const char *word) {
  return text_equal(word, "asm") || text_equal(word, "__asm") ||
         text_equal(word, "__asm__");
}

PastedPtx explain_read_ptx(Arena *arena, const char *typed) {
  PtxTokens tokens = ptx_tokenize(arena, typed + strspn(typed, " \t\r\n'`"));
  PastedPtx pasted = {0};
  uint32_t quote = 0;
  for (; quote < tokens.count && tokens.items[quote].kind != PTX_STRING;
       quote++)
    pasted.is_asm |= is_asm_keyword(tokens.items[quote].text);
  if (quote == 0 || pasted.is_asm)
    tokens = ptx_tokenize(arena, asm_template(arena, tokens, quote));
  // What is left of the code around the PTX starts with a quote or an escape.
  VEC_EACH(PtxToken, token, tokens) {
    if (token.kind == PTX_STRING || ptx_is_mark(tokens, token_index, "'`\\"))
      tokens.count = token_index;
  }
  pasted.instructions = ptx_instructions(arena, tokens);
  return pasted;
}

static Diagnostic *report_illegal(Diagnostics *diagnostics,
                                  const PtxInstruction *instruction,
                                  const char *reason) {
  return report(diagnostics, SEVERITY_ERROR, NO_SPAN, "illegal-instruction",
                "in '%.200s', %s", instruction->mnemonic, reason);
}

static void list_syntaxes(Diagnostic *error, Variants variants) {
  enum { MOST_LISTED = 4 };
  VEC_EACH(const Variant *, variant, variants) {
    if (variant_index < MOST_LISTED)
      add_note(error, NO_SPAN, "the specs have '%s'", variant->syntax);
  }
  if (variants.count > MOST_LISTED)
    add_note(error, NO_SPAN, "and %u more", variants.count - MOST_LISTED);
}

static void narrow_by_operands(Diagnostics *diagnostics,
                               const PtxInstruction *instruction,
                               Lookup *lookup) {
  Arena *arena = diagnostics->arena;
  OperandMatch match =
      ptx_match_operands(arena, lookup->variants, instruction->operands);
  switch (match.fit) {
  case FIT_FULL:
    lookup->variants = match.variants;
    break;
  case FIT_WRONG_VALUE:
    list_syntaxes(report_illegal(diagnostics, instruction, match.reason),
                  match.variants);
    lookup->variants = (Variants){0};
    break;
  case FIT_WRONG_SHAPE: // The operands may be cut short, or only a sketch.
    VEC_PUSH(arena, &lookup->remarks,
             "The operands that you gave fit no variant of this instruction.");
    VEC_PUSH(arena, &lookup->remarks,
             text_format(arena, "The nearest one %s.", match.reason));
    break;
  }
}

bool explain_find_ptx(Diagnostics *diagnostics, const Model *model,
                      const PtxInstruction *instruction, Lookup *lookup) {
  MnemonicMatch match =
      ptx_match_mnemonic(diagnostics->arena, model, instruction->mnemonic);
  if (match.conflict)
    report_illegal(diagnostics, instruction, match.conflict);
  if (match.variants.count == 0)
    return match.conflict != NULL;
  lookup->variants = match.variants;
  if (match.is_reordered)
    VEC_PUSH(diagnostics->arena, &lookup->remarks,
             "The spec has these modifiers in another order.");
  if (instruction->operands.count > 0 || instruction->has_semicolon)
    narrow_by_operands(diagnostics, instruction, lookup);
  return true;
}
