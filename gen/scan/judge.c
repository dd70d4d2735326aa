// Gives each instruction of the inputs its status, and reports those that are
// illegal or unavailable.
#include "scan/judge.h"

#include "base/input_limits.h"
#include "base/text.h"
#include "model/mnemonic.h"

// Maps offsets in the PTX text to the source file. They differ for inline asm.
static Span span_of(const Judge *judge, uint32_t begin, uint32_t end) {
  if (!judge->statement)
    return (Span){judge->source, begin, end};
  const uint32_t *origins = judge->statement->origins;
  uint32_t last = origins[end > begin ? end - 1 : begin];
  return (Span){judge->source, origins[begin],
                (last > origins[begin] ? last : origins[begin]) + 1};
}

Span judge_token_span(const Judge *judge, PtxToken token) {
  return span_of(judge, token.offset, ptx_token_end(token));
}

static Diagnostic *refuse(Judge *judge, ScannedInstruction *scanned, Span span,
                          const char *reason) {
  scanned->status = SCAN_ILLEGAL;
  scanned->reason = reason;
  return scan_report(&judge->findings, SEVERITY_ERROR, span,
                     "illegal-instruction", reason);
}

static Diagnostic *refuse_within(Judge *judge, ScannedInstruction *scanned,
                                 Span span, const MnemonicMatch *by_mnemonic,
                                 const char *fault) {
  return refuse(judge, scanned, span,
                text_format(judge->arena, "in '%.200s', %s",
                            by_mnemonic->mnemonic, fault));
}

static Strings suggestions_for(Judge *judge, const char *mnemonic) {
  Strings *kept = map_get(&judge->suggestions, mnemonic);
  if (kept || judge->suggestions.count >= MAX_SUGGESTIONS)
    return kept ? *kept : (Strings){0};
  kept = NEW(judge->arena, Strings);
  map_add(&judge->suggestions, mnemonic, kept);
  Arena scratch = {0};
  Strings nearest = ptx_nearest_mnemonics(&scratch, judge->matcher, mnemonic);
  VEC_EACH(const char *, name, nearest) {
    VEC_PUSH(judge->arena, kept, text_copy(judge->arena, name, strlen(name)));
  }
  arena_release(&scratch);
  return *kept;
}

static void refuse_mnemonic(Judge *judge, ScannedInstruction *scanned,
                            const MnemonicMatch *by_mnemonic) {
  Diagnostic *error =
      by_mnemonic->conflict
          ? refuse_within(judge, scanned, scanned->span, by_mnemonic,
                          by_mnemonic->conflict)
          : refuse(judge, scanned, scanned->span,
                   text_format(judge->arena,
                               "the specs have no instruction '%.200s'",
                               by_mnemonic->mnemonic));
  Strings nearest = suggestions_for(judge, by_mnemonic->mnemonic);
  VEC_EACH(const char *, name, nearest) {
    add_note(error, NO_SPAN, "did you mean '%s'?", name);
  }
}

static void refuse_operands(Judge *judge, ScannedInstruction *scanned,
                            const PtxInstruction *instruction,
                            const MnemonicMatch *by_mnemonic,
                            const OperandMatch *match) {
  PtxTokens operands = instruction->operands;
  Span span = scanned->span;
  // Point at the wrong operand only if it is on the mnemonic's line, so that
  // the error has the same line as the instruction has in the JSON.
  if (match->fault_at < operands.count) {
    Span fault = judge_token_span(judge, operands.items[match->fault_at]);
    span = span_line(fault) == span_line(span) ? fault : span;
  }
  ptx_list_syntaxes(
      refuse_within(judge, scanned, span, by_mnemonic, match->reason),
      match->variants);
}

static bool fits_setting(const Judge *judge, const Availability *availability) {
  return availability_has(judge->scan.isa, availability, judge->setting.target,
                          judge->setting.ptx);
}

// Returns " on sm_80 in PTX 7.0", without the parts that are left open.
static const char *setting_text(Arena *arena, ScanSetting setting) {
  Buffer text = {.arena = arena};
  if (setting.target)
    buffer_printf(&text, " on %s", setting.target->name);
  if (setting.ptx)
    buffer_printf(&text, " in PTX " PTX_FORMAT, PTX_PARTS(setting.ptx));
  return buffer_text(&text);
}

// If the version is older than the target, no instruction is available. One
// error says so for all the instructions that have no other fault. Returns
// whether this is one of them.
static bool blame_setting(Judge *judge, ScannedInstruction *scanned) {
  const Isa *isa = judge->scan.isa;
  const Target *target = judge->setting.target;
  PtxVersion ptx = judge->setting.ptx;
  if (!target || !ptx || ptx >= target->first_ptx ||
      !availability_has(isa, scanned->availability, target, 0) ||
      !availability_has(isa, scanned->availability, NULL, ptx))
    return false;
  scanned->reason = text_format(judge->arena,
                                "the target %s needs PTX " PTX_FORMAT
                                ", so no instruction is available%s",
                                target->name, PTX_PARTS(target->first_ptx),
                                setting_text(judge->arena, judge->setting));
  if (!judge->has_reported_setting)
    add_note(scan_report(&judge->findings, SEVERITY_ERROR, scanned->span,
                         "unavailable-instruction", scanned->reason),
             NO_SPAN, "--ptx gives another version");
  judge->has_reported_setting = true;
  return true;
}

static void report_unavailable(Judge *judge, ScannedInstruction *scanned,
                               const char *mnemonic) {
  Arena *arena = judge->arena;
  const Availability *availability = scanned->availability;
  const Target *target = judge->setting.target;
  scanned->status = SCAN_UNAVAILABLE;
  if (blame_setting(judge, scanned))
    return;
  scanned->reason =
      availability_is_empty(availability)
          ? text_format(arena, "no target has all the modifiers of '%.200s'",
                        mnemonic)
          : text_format(arena, "'%.200s' is not available%s; it needs %s",
                        mnemonic, setting_text(&judge->scratch, judge->setting),
                        availability->prose);
  Diagnostic *error =
      scan_report(&judge->findings, SEVERITY_ERROR, scanned->span,
                  "unavailable-instruction", scanned->reason);
  if (target && availability->min_versions[target->index] > judge->setting.ptx)
    add_note(error, NO_SPAN, "on %s, its first version is PTX " PTX_FORMAT,
             target->name,
             PTX_PARTS(availability->min_versions[target->index]));
  const Variant *variant = scanned->variant;
  if (variant && variant->accepted_because &&
      availability == variant->availability &&
      fits_setting(judge, variant->accepted))
    add_note(error, NO_SPAN,
             "that is the manual's rule, and ptxas is laxer. %s",
             variant->accepted_because);
}

static void take_match(Judge *judge, ScannedInstruction *scanned,
                       const MnemonicMatch *by_mnemonic,
                       const OperandMatch *match) {
  scanned->availability = match->availability;
  scanned->variant = match->variants.items[0];
  // Of several variants, prefer the first that is available.
  for (uint32_t i = match->variants.count;
       match->variants.count > 1 && i-- > 0;)
    if (fits_setting(judge, match->variants.items[i]->availability))
      scanned->variant = match->variants.items[i];
  if (!fits_setting(judge, match->availability)) {
    report_unavailable(judge, scanned, by_mnemonic->mnemonic);
  } else if (match->is_undecided) {
    scanned->status = SCAN_INCOMPLETE;
    scanned->reason =
        "a constant that the compiler fills in chooses the variant";
  }
}

static PlaceholderUses judge_text(Judge *judge, ScannedInstruction *scanned,
                                  const PtxInstruction *instruction) {
  const MnemonicMatch *by_mnemonic =
      ptx_match_mnemonic(judge->matcher, instruction->mnemonic);
  if (by_mnemonic->variants.count == 0) {
    refuse_mnemonic(judge, scanned, by_mnemonic);
    return (PlaceholderUses){0};
  }
  OperandMatch match = ptx_match_operands(&judge->scratch, by_mnemonic,
                                          &judge->scope, instruction->operands);
  const char *guard_fault =
      ptx_guard_fault(&judge->scratch, &judge->scope, instruction->guard);
  if (match.fit != FIT_FULL)
    refuse_operands(judge, scanned, instruction, by_mnemonic, &match);
  else if (guard_fault)
    refuse_within(judge, scanned,
                  judge_token_span(judge, VEC_LAST(instruction->guard)),
                  by_mnemonic, guard_fault);
  else if (!instruction->has_semicolon)
    refuse_within(judge, scanned, scanned->span, by_mnemonic,
                  "expected ';' at the end");
  else
    take_match(judge, scanned, by_mnemonic, &match);
  return match.uses;
}

void judge_instruction(Judge *judge, const PtxStatement *statement,
                       AsmCheck *check) {
  const PtxInstruction *instruction = &statement->instruction;
  const char *text = ptx_statement_text(&judge->scratch, statement);
  ScannedInstruction scanned = {
      .span = span_of(judge, instruction->mnemonic_begin,
                      instruction->mnemonic_end),
      .text = text_copy(judge->arena, text, strlen(text)),
      .is_inline_asm = check != NULL};
  PlaceholderUses uses = {0};
  if (instruction->has_hole) {
    scanned.status = SCAN_INCOMPLETE;
    scanned.reason = "a macro or an operand fills in a part of it";
  } else {
    uses = judge_text(judge, &scanned, instruction);
  }
  if (check)
    asm_check_instruction(check, &scanned, uses);
  judge->scan.counts[scanned.status]++;
  VEC_PUSH(judge->arena, &judge->scan.instructions, scanned);
}

static void judge_word(Judge *judge, PtxToken token, const char *word) {
  size_t size = word_chars_at(word);
  ScannedInstruction scanned = {
      .availability =
          map_get_bytes(&judge->matcher->model->directives, word, size)};
  if (!scanned.availability)
    return;
  scanned.span = judge_token_span(judge, token);
  scanned.text =
      text_format(judge->arena, "%s%.*s", token.kind == PTX_DOTTED ? "." : "",
                  (int)size, word);
  if (!fits_setting(judge, scanned.availability))
    report_unavailable(judge, &scanned, scanned.text);
  VEC_PUSH(judge->arena, &judge->scan.directives, scanned);
}

// Only `.loc` and `.target` have keywords without a dot. In any other
// directive, such a word is a user's name.
void judge_directive(Judge *judge, PtxTokens tokens) {
  const char *name = tokens.items[0].text;
  bool has_keywords = text_equal(name, ".loc") || text_equal(name, ".target");
  VEC_EACH(PtxToken, token, tokens) {
    if (token.kind == PTX_WORD && has_keywords)
      judge_word(judge, token, token.text);
    if (token.kind == PTX_STRING && !text_equal(name, ".file"))
      judge_word(judge, token, token.text + 1);
    if (token.kind == PTX_DOTTED) {
      MNEMONIC_EACH_WORD(word, token.text + 1) {
        judge_word(judge, token, word);
      }
    }
  }
}
