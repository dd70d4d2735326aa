// Compiles only the forms whose opcodes occur in the inputs, since expanding
// all the specs takes longer than most scans do.
#include "scan/scan.h"

#include "base/text.h"
#include "compile/compile.h"
#include "model/mnemonic.h"

// A filter with no beginnings selects every form, so the list always has this
// one, which selects none.
#define NO_OPCODE "."

typedef struct Opcodes {
  Map seen;
  // Each ends in a dot, so that `mov` does not fit `movmatrix`.
  Strings beginnings;
} Opcodes;

static void add_opcodes(Opcodes *opcodes, const char *text) {
  Arena *arena = opcodes->seen.arena, scratch = {0};
  PtxLexer lexer = ptx_lexer(text);
  PtxStatement statement;
  for (uint32_t count = 1; ptx_next_statement(&scratch, &lexer, &statement);
       count++) {
    if (statement.kind == PTX_INSTRUCTION) {
      const char *mnemonic = statement.instruction.mnemonic;
      size_t size = mnemonic_word_size(mnemonic);
      if (!map_get_bytes(&opcodes->seen, mnemonic, size)) {
        const char *beginning =
            text_concat(arena, text_copy(arena, mnemonic, size), ".");
        map_add_bytes(&opcodes->seen, beginning, size, beginning);
        VEC_PUSH(arena, &opcodes->beginnings, beginning);
      }
    }
    if (count % STATEMENTS_PER_SCRATCH == 0)
      arena_release(&scratch);
  }
  arena_release(&scratch);
}

static FormFilter filter_for(Arena *arena, ScanInputs inputs) {
  // With more opcodes than this, filtering is slower than expanding every form.
  enum { MOST_OPCODES = 500 };
  Opcodes opcodes = {.seen.arena = arena};
  VEC_PUSH(arena, &opcodes.beginnings, NO_OPCODE);
  VEC_EACH(ScanInput, input, inputs.list) {
    if (input.is_ptx) {
      add_opcodes(&opcodes, input.source->text);
      continue;
    }
    VEC_EACH(AsmStatement, statement, input.found.statements) {
      add_opcodes(&opcodes, statement.text);
    }
  }
  if (opcodes.beginnings.count > MOST_OPCODES)
    return (FormFilter){0};
  return (FormFilter){.beginnings = opcodes.beginnings,
                      .wants_special_registers = true};
}

static PtxMatcher *compile_matcher(Diagnostics *diagnostics, Strings specs,
                                   FormFilter filter) {
  const Model *model = compile_for_lookup(diagnostics, specs, filter);
  return model ? ptx_matcher(diagnostics->arena, model, MATCH_STRICT) : NULL;
}

PtxMatcher *scan_compile(Diagnostics *diagnostics, Strings specs,
                         ScanInputs inputs) {
  Arena *arena = diagnostics->arena;
  FormFilter filter = filter_for(arena, inputs);
  Diagnostics trial = {.arena = arena};
  PtxMatcher *matcher = compile_matcher(&trial, specs, filter);
  VEC_EACH(const char *, opcode, filter.beginnings) {
    if (matcher && !ptx_knows_opcode(matcher, opcode) &&
        !text_equal(opcode, NO_OPCODE) && !strpbrk(opcode, PTX_HOLE_OPEN))
      VEC_PUSH(arena, &filter.misspelt, opcode);
  }
  // The suggestions for an unknown opcode need the forms of similar ones.
  if (filter.misspelt.count > 0) {
    trial = (Diagnostics){.arena = arena};
    matcher = compile_matcher(&trial, specs, filter);
  }
  diagnostics_append(diagnostics, &trial);
  return matcher;
}
