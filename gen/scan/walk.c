// Goes through the statements of each input. It follows `.version`, `.target`
// and declarations, skips the host's asm, and reports truncated files.
#include "scan/judge.h"

#include "base/text.h"

static bool is_directive(const PtxStatement *statement) {
  return statement->kind == PTX_DIRECTIVE || statement->kind == PTX_FUNCTION;
}

static bool is_instruction(const PtxStatement *statement) {
  return statement->kind == PTX_INSTRUCTION || statement->kind == PTX_MALFORMED;
}

static void report_lost_text(Judge *judge, uint32_t at, const char *message) {
  judge->scan.has_lost_text = true;
  scan_report(&judge->findings, SEVERITY_ERROR,
              (Span){judge->source, at, at + 1}, "truncated-file", message);
}

static void report_cut(Judge *judge, uint32_t at, const char *what) {
  report_lost_text(
      judge, at, text_concat(judge->arena, "the file ends within this ", what));
}

static void warn_of_unknown(Judge *judge, PtxToken value, const char *what) {
  scan_report(&judge->findings, SEVERITY_WARNING,
              judge_token_span(judge, value), "unknown-directive-value",
              text_format(judge->arena,
                          "the specs know no %s '%.60s', so the instructions "
                          "are not checked against it",
                          what, value.text));
}

static void read_version(Judge *judge, PtxToken value) {
  judge->setting.ptx = ptx_version_parse(value.text);
  if (!judge->setting.ptx)
    warn_of_unknown(judge, value, "PTX version");
}

// The list may also have modes, such as `debug`.
static void read_target(Judge *judge, PtxTokens tokens) {
  PtxToken unknown = tokens.items[1];
  for (uint32_t at = 1; at < tokens.count; at++) {
    const char *name = tokens.items[at].text;
    if (text_starts_with(name, "compute_"))
      name = text_concat(&judge->scratch, "sm_", name + strlen("compute_"));
    judge->setting.target = isa_target(judge->scan.isa, name);
    if (judge->setting.target)
      return;
  }
  warn_of_unknown(judge, unknown, "target");
}

static void read_directive(Judge *judge, PtxTokens tokens, ScanSetting flags) {
  const char *name = tokens.count > 1 ? tokens.items[0].text : "";
  if (text_equal(name, ".version")) {
    judge->scope.is_module = true;
    if (!flags.ptx)
      read_version(judge, tokens.items[1]);
  } else if (text_equal(name, ".target") && !flags.target) {
    read_target(judge, tokens);
  }
  judge_directive(judge, tokens);
}

static void judge_module(Judge *judge, ScanSetting flags) {
  Arena names = {0};
  judge->statement = NULL;
  judge->scope = ptx_scope(&names, judge->scan.isa);
  PtxLexer lexer = ptx_lexer(judge->source->text);
  PtxStatement statement = {0};
  uint32_t outermost = 0; // Where the outermost open block starts.
  bool is_truncated = false;
  for (uint32_t count = 1;
       !is_truncated && ptx_next_statement(&judge->scratch, &lexer, &statement);
       count++) {
    is_truncated = statement.is_truncated;
    outermost = judge->scope.depth == 0 ? statement.begin : outermost;
    if (is_instruction(&statement) && !is_truncated)
      judge_instruction(judge, &statement, NULL);
    else if (is_directive(&statement) && !is_truncated)
      read_directive(judge, statement.tokens, flags);
    else if (statement.kind == PTX_CLOSE_BLOCK && judge->scope.depth == 0)
      report_lost_text(judge, statement.begin, "this brace closes no block");
    ptx_scope_follow(&judge->scope, &statement);
    if (count % STATEMENTS_PER_SCRATCH == 0)
      arena_release(&judge->scratch);
  }
  if (lexer.open_comment)
    report_cut(judge, (uint32_t)(lexer.open_comment - lexer.text), "comment");
  else if (is_truncated)
    report_cut(judge, statement.begin,
               is_instruction(&statement) ? "instruction, before its ';'"
                                          : "directive");
  else if (judge->scope.depth > 0)
    report_cut(judge, outermost, "function or block");
  arena_release(&names);
}

// CUDA files also have asm for the host. PTX ends its last instruction with a
// semicolon, and most of its mnemonics have a dot.
static bool is_foreign(Judge *judge, const AsmStatement *statement) {
  PtxLexer lexer = ptx_lexer(statement->text);
  bool is_open = false;
  for (PtxStatement next; ptx_next_statement(&judge->scratch, &lexer, &next);) {
    const PtxInstruction *instruction = &next.instruction;
    if (!is_instruction(&next))
      continue;
    if (strchr(instruction->mnemonic, '.') &&
        ptx_knows_opcode(judge->matcher, instruction->mnemonic))
      return false;
    is_open = !instruction->has_semicolon && !instruction->has_hole;
  }
  return is_open;
}

static void judge_asm(Judge *judge, const AsmStatement *statement) {
  if (is_foreign(judge, statement)) {
    judge->scan.foreign_count++;
    return;
  }
  judge->statement = statement;
  judge->scope = asm_scope(&judge->scratch, judge->scan.isa, statement);
  AsmCheck check =
      asm_check_start(&judge->scratch, &judge->findings, judge->matcher->model,
                      judge->source, statement);
  PtxLexer lexer = ptx_lexer(statement->text);
  for (PtxStatement next; ptx_next_statement(&judge->scratch, &lexer, &next);) {
    ptx_scope_follow(&judge->scope, &next);
    if (is_instruction(&next))
      judge_instruction(judge, &next, &check);
    else if (is_directive(&next))
      judge_directive(judge, next.tokens);
  }
  asm_check_finish(&check);
}

static void judge_source(Judge *judge, const FoundAsm *found) {
  VEC_EACH_REF(const AsmStatement *, statement, found->statements) {
    if (!found->cut || statement->begin != found->cut_at)
      judge_asm(judge, statement);
    arena_release(&judge->scratch);
  }
  if (found->cut)
    report_cut(judge, found->cut_at, found->cut);
}

Scan scan_judge(Diagnostics *diagnostics, PtxMatcher *matcher,
                ScanInputs inputs, ScanSetting setting) {
  Judge judge = {.arena = diagnostics->arena,
                 .findings.diagnostics = diagnostics,
                 .matcher = matcher,
                 .suggestions.arena = diagnostics->arena,
                 .scan = {.isa = &matcher->model->isa,
                          .file_count = inputs.file_count,
                          .has_lost_text = inputs.has_lost_text}};
  VEC_EACH_REF(const ScanInput *, input, inputs.list) {
    judge.source = input->source;
    judge.setting = setting;
    judge.has_reported_setting = false;
    if (input->is_ptx)
      judge_module(&judge, setting);
    else
      judge_source(&judge, &input->found);
  }
  arena_release(&judge.scratch);
  return judge.scan;
}
