// Tells an author where ptxas disagrees with a spec: one message for each kind
// of fault at each statement, however many variants share it.
#include "verify/ptxas/finding.h"

#include "base/text.h"
#include "verify/condition.h"

#include <inttypes.h>

// The variants that share a message.
typedef struct FaultGroup {
  FaultKind kind;
  Span span;
  const PtxasFinding *first;
  Variants members, others;
} FaultGroup;

static Span fault_span(const PtxasFinding *finding, FaultKind kind) {
  if (finding->pick.count > 0)
    return finding_option(finding, finding->pick.count - 1)->span;
  if (kind == FAULT_IMMEDIATE)
    return finding->blamed->span;
  bool is_syntax = kind == FAULT_SPELLING || kind == FAULT_ASSEMBLY ||
                   kind == FAULT_ADVISORY;
  return is_syntax ? finding->variant->form->syntax_span
                   : finding->variant->requires_span;
}

static bool has_fault_at(const PtxasFinding *finding, FaultKind kind,
                         Span span) {
  if (!finding->faults[kind])
    return false;
  Span own = fault_span(finding, kind);
  return own.source == span.source && own.begin == span.begin;
}

static bool differs_from_spec(const PtxasFinding *finding) {
  return finding->measured && finding->measured != finding->spelling->accepted;
}

// If the only advice is to exclude spellings, the form's own `requires`
// statements are as good as the advised ones.
static bool has_wrong_requirements(const Review *review) {
  VEC_EACH(const PtxasFinding *, finding, review->all) {
    if (differs_from_spec(finding) && !availability_is_empty(finding->measured))
      return true;
  }
  return false;
}

// If ptxas accepts no variant at all, the syntax is wrong, and no statement can
// help.
static bool can_advise(const Review *review, const FaultGroup *group) {
  if (!is_refused_everywhere(group->first))
    return group->kind != FAULT_IMMEDIATE && differs_from_spec(group->first);
  VEC_EACH(const PtxasFinding *, finding, review->plain) {
    if (finding->measured)
      return true;
  }
  return false;
}

static const char *as_lines(Arena *arena, Strings statements) {
  return text_concat(arena, "\n  ", text_join(arena, statements, "\n  "));
}

static void add_advice(Diagnostic *diagnostic, const Review *review) {
  Arena *arena = review->arena;
  const Assembler *assembler = review->prober->assembler;
  const Assembler *nvrtc = review->prober->nvrtc;
  FormRemedy remedy = {review->form, advised_statements(review),
                       review->plain.count < review->form->variants.count};
  Strings lines = remedy.statements;
  add_note(diagnostic, NO_SPAN, "to match ptxas %s%s%s, %s '%s' would %s%s",
           assembler->ptxas->version, nvrtc ? " and NVRTC " : "",
           nvrtc ? nvrtc->ptxas->version : "",
           remedy.is_partial ? "the checked variants of form" : "form",
           review->form->name, lines.count ? "say:" : "have no `requires`",
           lines.count ? as_lines(arena, lines) : "");
  if (has_wrong_requirements(review))
    VEC_PUSH(arena, &review->prober->verification->remedies->forms, remedy);
  Strings acceptances = advised_acceptances(review);
  if (acceptances.count > 0)
    add_note(diagnostic, NO_SPAN,
             "or, if the spec follows the PTX manual, keep it and add:%s",
             as_lines(arena, acceptances));
  if (assembler_is_older(assembler, review->isa) && !nvrtc)
    add_note(diagnostic, NO_SPAN,
             "this ptxas stops at PTX " PTX_FORMAT ", and a newer one may "
             "differ: take minimum versions from the newest",
             PTX_PARTS(assembler->newest_ptx));
}

// What stood for the operand that is to blame: "size = 12", "!a", "a.b4".
static const char *blamed_text(Arena *arena, const PtxasFinding *finding) {
  const Sample *sample = finding->faults[FAULT_IMMEDIATE]->sample;
  const Operand *operand = finding->blamed;
  if (!sample->varied)
    return text_format(arena, "%s = %" PRId64, operand->name,
                       immediate_lowest(&operand->type));
  if (strchr(sample->stand_in, '%'))
    return text_replace(arena, sample->stand_in,
                        text_format(arena, REGISTER_FORMAT, operand->name),
                        operand->name);
  return text_format(arena, "%s = %s", operand->name, sample->stand_in);
}

static const char *headline(Arena *arena, const FaultGroup *group) {
  const Probe *probe = group->first->faults[group->kind];
  const Variant *spelling = group->first->spelling;
  const char *syntax = spelling->syntax;
  const char *place = text_format(arena, "on %s at PTX " PTX_FORMAT,
                                  probe->target->name, PTX_PARTS(probe->ptx));
  switch (group->kind) {
  case FAULT_SPELLING:
    return text_format(arena, "ptxas rejects '%s' on every target", syntax);
  case FAULT_IMMEDIATE:
    return text_format(arena, "ptxas rejects '%s' with %s %s", syntax,
                       blamed_text(arena, group->first), place);
  case FAULT_WITHDRAWN:
    return text_format(arena,
                       "ptxas rejects '%s' %s, though it takes it at an "
                       "earlier version",
                       syntax, place);
  case FAULT_ASSEMBLY:
    return text_format(arena, "ptxas reads '%s' but cannot assemble it %s",
                       syntax, place);
  case FAULT_IMPLIED:
    return text_format(
        arena,
        "this older ptxas rejects '%s' %s, for a modifier that it adds itself",
        syntax, place);
  case FAULT_ADVISORY:
    return text_format(arena, "ptxas warns of '%s' %s", syntax, place);
  case FAULT_ACCEPTED:
    return text_format(arena, "ptxas accepts '%s' %s, which the spec refuses",
                       syntax, place);
  default:
    return text_format(
        arena, "ptxas rejects '%s' %s, which %s", syntax, place,
        availability_allows(spelling->availability, probe->target, probe->ptx)
            ? "the spec allows"
            : "its `accepted` includes");
  }
}

static void add_extent(Diagnostic *diagnostic, const Review *review,
                       const FaultGroup *group) {
  if (group->members.count < 2)
    return;
  const Condition *condition =
      group->others.count
          ? condition_between(review->arena, group->members, group->others)
          : NULL;
  bool is_short = condition && condition->is_short;
  bool is_bare_name = is_short && !strchr(condition->text, ' ');
  add_note(diagnostic, NO_SPAN,
           "%u of the form's %u variants have this fault%s%s%s",
           group->members.count, review->form->variants.count,
           is_short ? ": those where " : "", is_short ? condition->text : "",
           is_bare_name ? " is present" : "");
}

static void add_requirement(Diagnostic *diagnostic, const Review *review,
                            const PtxasFinding *finding) {
  const Availability *stated = finding->spelling->availability;
  if (stated != availability_of_clause(review->isa, (Clause){0}) &&
      (review->form->variables.count || finding->pick.count))
    add_note(diagnostic, NO_SPAN,
             "the `requires` of the form and of this variant's values add up "
             "to: %s",
             stated->summary);
}

// An advisory shows no mistake in the spec, so not even --strict fails for it.
static Severity severity_of(const Verification *verification, FaultKind kind) {
  if (kind == FAULT_ADVISORY)
    return SEVERITY_WARNING;
  bool is_mild = kind == FAULT_ACCEPTED || kind == FAULT_IMPLIED;
  return is_mild ? verify_strictness(verification) : SEVERITY_ERROR;
}

static void add_advisory(Diagnostic *diagnostic, const Review *review,
                         const FaultGroup *group) {
  Arena *arena = review->arena;
  const char *warning = group->first->faults[FAULT_ADVISORY]->warning;
  // A warning about an option has no member variants, and so no condition.
  const char *condition =
      group->members.count
          ? condition_suffix(arena, group->members, group->others)
          : "";
  add_note(diagnostic, NO_SPAN, "ptxas: %s", warning);
  add_note(diagnostic, NO_SPAN,
           "to tell users of it in the docs, add this, in your own words:\n"
           "despite " ADVISORY " because %s%s;",
           string_literal(arena,
                          text_format(arena, "ptxas warns: %s",
                                      text_replace(arena, warning, "`", "'"))),
           condition);
}

static void report_group(const Review *review, const FaultGroup *group,
                         bool *has_advised) {
  static const char *const names[FAULT_KIND_COUNT] = {
      [FAULT_SPELLING] = "ptxas-spelling",
      [FAULT_IMMEDIATE] = "ptxas-immediate",
      [FAULT_REJECTED] = "ptxas-rejects",
      [FAULT_WITHDRAWN] = "ptxas-withdrawn",
      [FAULT_ASSEMBLY] = "ptxas-assembly",
      [FAULT_ACCEPTED] = "ptxas-accepts",
      [FAULT_IMPLIED] = "ptxas-default",
      [FAULT_ADVISORY] = "ptxas-advisory"};
  Verification *verification = review->prober->verification;
  const PtxasFinding *first = group->first;
  const Probe *probe = first->faults[group->kind];
  Diagnostic *diagnostic = report_once(
      verification->diagnostics, severity_of(verification, group->kind),
      group->span, names[group->kind], "%s", headline(review->arena, group));
  if (!diagnostic)
    return;
  if (is_for_nvrtc(review->prober, probe))
    add_note(diagnostic, NO_SPAN, "this is the ptxas inside NVRTC %s",
             review->prober->nvrtc->ptxas->version);
  if (probe->refusal)
    add_note(diagnostic, NO_SPAN, "ptxas: %s",
             text_replace(review->arena, probe->refusal, "\n", "\nptxas: "));
  add_extent(diagnostic, review, group);
  if (group->kind == FAULT_REJECTED || group->kind == FAULT_ACCEPTED)
    add_requirement(diagnostic, review, first);
  if (group->kind == FAULT_ADVISORY)
    add_advisory(diagnostic, review, group);
  else if (!*has_advised && can_advise(review, group)) {
    *has_advised = true;
    add_advice(diagnostic, review);
  }
  // The program that calls NVRTC is in the scratch folder.
  if (is_for_nvrtc(review->prober, probe))
    verify_add_repeat(verification, diagnostic,
                      probe_job(review->prober, probe));
  else
    add_job_command(diagnostic, probe_job(review->prober, probe));
}

static void report_kind(const Review *review, FaultKind kind,
                        bool *has_advised) {
  VEC(FaultGroup) groups = {0};
  VEC_EACH(const PtxasFinding *, finding, review->all) {
    bool is_new = finding->faults[kind] != NULL;
    VEC_EACH(FaultGroup, group, groups) {
      is_new = is_new && !has_fault_at(finding, kind, group.span);
    }
    if (is_new)
      VEC_PUSH(review->arena, &groups,
               (FaultGroup){.kind = kind,
                            .span = fault_span(finding, kind),
                            .first = finding});
  }
  VEC_EACH_REF(FaultGroup *, group, groups) {
    // Options are tried on a sample, so only the variants' own faults count.
    VEC_EACH(const PtxasFinding *, finding, review->plain) {
      Variants *side = has_fault_at(finding, kind, group->span)
                           ? &group->members
                           : &group->others;
      VEC_PUSH(review->arena, side, finding->variant);
    }
    report_group(review, group, has_advised);
  }
}

void report_findings(const Review *review) {
  bool has_advised = false;
  for (FaultKind kind = 0; kind < FAULT_KIND_COUNT; kind++)
    report_kind(review, kind, &has_advised);
}
