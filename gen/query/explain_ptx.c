// Takes the PTX out of pasted code, and turns the matcher's answer for an
// instruction into a look-up or an error.
#include "query/explain_ptx.h"

#include "base/text.h"

// A suggestion compares many names, which is too slow for a pasted kernel.
enum { MOST_WITH_SUGGESTIONS = 8 };

// PTX that was copied out of a string may end in a piece of the code around it,
// such as `\n" : "=r"(x)`. This cuts it off at the first quote or backslash.
static const char *without_leftovers(Arena *arena, const char *text) {
  PtxTokens tokens = ptx_tokenize(arena, text);
  VEC_EACH(PtxToken, token, tokens) {
    bool is_in_directive =
        token_index > 0 &&
        text_equal(tokens.items[token_index - 1].text, ".pragma");
    if ((token.kind == PTX_STRING && !is_in_directive) ||
        ptx_is_mark(tokens, token_index, "'`\\"))
      return text_copy(arena, text, token.offset);
  }
  return text;
}

PastedPtx explain_read_ptx(Arena *arena, const char *typed) {
  typed += strspn(typed, " \t\r\n'`");
  PastedPtx pasted = {.found = find_asm_in_c(arena, typed)};
  if (pasted.found.statements.count == 0)
    pasted.found = find_asm_in_ir(arena, typed);
  pasted.is_asm = pasted.found.statements.count > 0;
  if (!pasted.is_asm && *typed == '"')
    pasted.found =
        find_asm_in_c(arena, text_concat(arena, "asm volatile(", typed));
  if (pasted.found.statements.count == 0)
    VEC_PUSH(arena, &pasted.found.statements,
             (AsmStatement){.text = without_leftovers(arena, typed)});
  VEC_EACH(AsmStatement, statement, pasted.found.statements) {
    PtxInstructions instructions = ptx_instructions(arena, statement.text);
    VEC_EACH(PtxInstruction, instruction, instructions) {
      VEC_PUSH(arena, &pasted.instructions, instruction);
    }
  }
  return pasted;
}

static Diagnostic *report_illegal(Diagnostics *diagnostics,
                                  const PtxInstruction *instruction,
                                  const char *reason) {
  return report(diagnostics, SEVERITY_ERROR, NO_SPAN, "illegal-instruction",
                "in '%.200s', %s", instruction->mnemonic, reason);
}

static void narrow_by_operands(Diagnostics *diagnostics,
                               const MnemonicMatch *by_mnemonic,
                               const PtxScope *scope,
                               const PtxInstruction *instruction,
                               Lookup *lookup) {
  Arena *arena = diagnostics->arena;
  OperandMatch match =
      ptx_match_operands(arena, by_mnemonic, scope, instruction->operands);
  switch (match.fit) {
  case FIT_FULL:
    lookup->variants = match.variants;
    break;
  case FIT_WRONG_VALUE:
    ptx_list_syntaxes(report_illegal(diagnostics, instruction, match.reason),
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

typedef struct PtxSearch {
  Diagnostics *diagnostics;
  PtxMatcher *matcher;
  uint32_t total, seen; // Instructions.
  Lookups *lookups;
  Strings unknown;    // Mnemonics.
  Strings incomplete; // Instructions whose mnemonic has a hole.
} PtxSearch;

static void find_instruction(PtxSearch *search, const PtxScope *scope,
                             const PtxStatement *statement) {
  Arena *arena = search->diagnostics->arena;
  const PtxInstruction *instruction = &statement->instruction;
  const MnemonicMatch *match =
      ptx_match_mnemonic(search->matcher, instruction->mnemonic);
  Lookup lookup = {.variants = match->variants};
  search->seen++;
  if (match->conflict)
    report_illegal(search->diagnostics, instruction, match->conflict);
  else if (strpbrk(instruction->mnemonic, PTX_HOLE_OPEN))
    VEC_PUSH(arena, &search->incomplete, ptx_statement_text(arena, statement));
  else if (match->variants.count == 0)
    VEC_PUSH(arena, &search->unknown, instruction->mnemonic);
  if (match->variants.count == 0)
    return;
  if (search->total > 1)
    VEC_PUSH(arena, &lookup.remarks,
             text_format(arena, "Instruction %u of %u:", search->seen,
                         search->total));
  if (match->is_reordered)
    VEC_PUSH(arena, &lookup.remarks,
             "The spec has these modifiers in another order.");
  if (instruction->has_hole)
    VEC_PUSH(
        arena, &lookup.remarks,
        "A macro fills in a part of the operands, so they are not checked.");
  else if (instruction->operands.count > 0 || instruction->has_semicolon)
    narrow_by_operands(search->diagnostics, match, scope, instruction, &lookup);
  if (lookup.variants.count > 0)
    VEC_PUSH(arena, search->lookups, lookup);
}

static void find_in_statement(PtxSearch *search, const AsmStatement *pasted) {
  Arena *arena = search->diagnostics->arena;
  PtxScope scope = asm_scope(arena, &search->matcher->model->isa, pasted);
  scope.has_all_placeholders = false; // The operand lists may be cut off.
  PtxLexer lexer = ptx_lexer(pasted->text);
  for (PtxStatement statement; ptx_next_statement(arena, &lexer, &statement);) {
    ptx_scope_follow(&scope, &statement);
    if (statement.kind == PTX_INSTRUCTION)
      find_instruction(search, &scope, &statement);
  }
}

bool explain_find_ptx(Diagnostics *diagnostics, PtxMatcher *matcher,
                      const PastedPtx *pasted, Lookups *lookups) {
  PtxSearch search = {.diagnostics = diagnostics,
                      .matcher = matcher,
                      .total = pasted->instructions.count,
                      .lookups = lookups};
  VEC_EACH_REF(const AsmStatement *, statement, pasted->found.statements) {
    find_in_statement(&search, statement);
  }
  if (search.unknown.count == search.total)
    return false;
  // Specs may cover only a part of PTX, so a miss among hits is a warning.
  Severity severity =
      search.unknown.count + search.incomplete.count < search.total
          ? SEVERITY_WARNING
          : SEVERITY_ERROR;
  VEC_EACH(const char *, text, search.incomplete) {
    report(diagnostics, severity, NO_SPAN, "not-found",
           "a macro or an operand fills in the mnemonic of '%.200s'", text);
  }
  VEC_EACH(const char *, mnemonic, search.unknown) {
    Diagnostic *miss =
        report(diagnostics, severity, NO_SPAN, "not-found",
               "the specs have no instruction '%.200s'", mnemonic);
    if (mnemonic_index < MOST_WITH_SUGGESTIONS)
      explain_suggest(
          miss, "",
          ptx_nearest_mnemonics(diagnostics->arena, matcher, mnemonic));
  }
  return true;
}
