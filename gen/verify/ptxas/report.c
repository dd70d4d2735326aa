// Tells an author where ptxas disagrees with a spec: one message for each kind
// of fault at each statement, however many variants share it.
#include "verify/ptxas/finding.h"

#include "base/text.h"
#include "verify/condition.h"

#include <inttypes.h>

// The findings of one form.
typedef struct Review {
  const Prober *prober;
  Arena *arena;
  const Isa *isa;
  Findings findings;
  bool has_advised;
} Review;

// The variants that share a message.
typedef struct Group {
  FaultKind kind;
  Span span;
  const Finding *first;
  Variants members, others;
} Group;

typedef VEC(const Availability *) Availabilities;

static Span fault_span(const Finding *finding, FaultKind kind) {
  if (kind == FAULT_IMMEDIATE)
    return finding->immediate->span;
  bool is_syntax = kind == FAULT_SPELLING || kind == FAULT_ASSEMBLY;
  return is_syntax ? finding->variant->form->syntax_span
                   : finding->variant->requires_span;
}

static bool is_same_span(Span a, Span b) {
  return a.source == b.source && a.begin == b.begin;
}

static bool is_within(const Isa *isa, const Availability *inner,
                      const Availability *outer) {
  return availability_and(isa, inner, outer) == inner;
}

// Each that was measured, a wider one before those within it.
static Availabilities distinct_measures(const Review *review) {
  Availabilities list = {0};
  VEC_EACH(Finding, finding, review->findings) {
    uint32_t at = 0;
    while (at < list.count && list.items[at] != finding.measured)
      at++;
    if (!finding.measured || at < list.count)
      continue;
    for (at = 0; at < list.count; at++)
      if (is_within(review->isa, list.items[at], finding.measured))
        break;
    VEC_PUSH(review->arena, &list, NULL);
    for (uint32_t i = list.count - 1; i > at; i--)
      list.items[i] = list.items[i - 1];
    list.items[at] = finding.measured;
  }
  return list;
}

static void write_requires(Buffer *out, const Availability *wanted,
                           const char *condition) {
  buffer_printf(out, "\n  requires %s%s%s;", wanted->requirement,
                condition ? " if " : "", condition ? condition : "");
  if (!wanted->is_exact)
    buffer_puts(out, " // ptxas takes more, which no requirement can say");
}

// Requirements add up, so the line may also hold for any variant whose own
// availability lies within it. `sums` has what the earlier lines give each
// finding's variant.
static void advise_line(Buffer *out, const Review *review,
                        const Availability **sums, const Availability *wanted) {
  Variants chosen = {0};
  Variants others = {0};
  VEC_EACH(Finding, finding, review->findings) {
    if (finding.measured == wanted && sums[finding_index] != wanted)
      VEC_PUSH(review->arena, &chosen, finding.variant);
    else if (finding.measured &&
             !is_within(review->isa, finding.measured, wanted))
      VEC_PUSH(review->arena, &others, finding.variant);
  }
  if (chosen.count == 0)
    return;
  const Condition *condition =
      others.count ? condition_between(review->arena, chosen, others) : NULL;
  if (others.count && !condition) {
    write_requires(out, wanted, "...");
    buffer_printf(out, " // %u variants, such as %s", chosen.count,
                  chosen.items[0]->syntax);
    return;
  }
  write_requires(out, wanted, condition ? condition->text : NULL);
  VEC_EACH(Finding, finding, review->findings) {
    if (!condition || condition_takes(condition, finding.variant))
      sums[finding_index] =
          availability_and(review->isa, sums[finding_index], wanted);
  }
}

static const Availability *everywhere(const Isa *isa) {
  return availability_of_clause(isa, (Clause){0});
}

static void add_advice(Diagnostic *diagnostic, Review *review) {
  if (!diagnostic || review->has_advised)
    return;
  review->has_advised = true;
  const Availability **sums =
      NEW_ARRAY(review->arena, const Availability *, review->findings.count);
  for (uint32_t i = 0; i < review->findings.count; i++)
    sums[i] = everywhere(review->isa);
  Buffer lines = {.arena = review->arena};
  Availabilities measures = distinct_measures(review);
  VEC_EACH(const Availability *, wanted, measures) {
    advise_line(&lines, review, sums, wanted);
  }
  const Form *form = review->findings.items[0].variant->form;
  const Assembler *assembler = review->prober->assembler;
  add_note(diagnostic, NO_SPAN, "to match ptxas %s, %s '%s' would %s%s",
           assembler->ptxas->version,
           review->findings.count < form->variants.count
               ? "the checked variants of form"
               : "form",
           form->name, lines.size ? "say:" : "have no `requires`",
           buffer_text(&lines));
  if (assembler_is_older(assembler, review->isa))
    add_note(diagnostic, NO_SPAN,
             "this ptxas stops at PTX " PTX_FORMAT ", and a newer one may "
             "differ: take floors from the newest",
             PTX_PARTS(assembler->newest_ptx));
}

static const char *headline(const Review *review, const Group *group) {
  Arena *arena = review->arena;
  const Probe *probe = group->first->faults[group->kind];
  const char *syntax = group->first->variant->syntax;
  const char *place = text_format(arena, "on %s at PTX " PTX_FORMAT,
                                  probe->target->name, PTX_PARTS(probe->ptx));
  const Operand *immediate = group->first->immediate;
  switch (group->kind) {
  case FAULT_SPELLING:
    return text_format(arena, "ptxas rejects '%s' on every target", syntax);
  case FAULT_IMMEDIATE:
    return text_format(arena, "ptxas rejects '%s' with %s = %" PRId64 " %s",
                       syntax, immediate->name,
                       probe->sample->varied
                           ? probe->sample->value
                           : immediate_lowest(&immediate->type),
                       place);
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
  case FAULT_ACCEPTED:
    return text_format(arena, "ptxas accepts '%s' %s, which the spec refuses",
                       syntax, place);
  default:
    return text_format(arena, "ptxas rejects '%s' %s, which the spec allows",
                       syntax, place);
  }
}

static void add_extent(Diagnostic *diagnostic, const Review *review,
                       const Group *group) {
  if (!diagnostic || group->members.count == 1)
    return;
  const Condition *condition =
      group->others.count
          ? condition_between(review->arena, group->members, group->others)
          : NULL;
  add_note(diagnostic, NO_SPAN,
           "%u of the form's %u variants have this fault%s%s",
           group->members.count, group->first->variant->form->variants.count,
           condition ? ": those where " : "", condition ? condition->text : "");
}

static void report_group(Review *review, const Group *group) {
  static const char *const names[FAULT_KIND_COUNT] = {
      [FAULT_SPELLING] = "ptxas-spelling",
      [FAULT_IMMEDIATE] = "ptxas-immediate",
      [FAULT_REJECTED] = "ptxas-rejects",
      [FAULT_WITHDRAWN] = "ptxas-withdrawn",
      [FAULT_ASSEMBLY] = "ptxas-assembly",
      [FAULT_ACCEPTED] = "ptxas-accepts",
      [FAULT_IMPLIED] = "ptxas-default"};
  Verification *verification = review->prober->verification;
  const Finding *first = group->first;
  const Probe *probe = first->faults[group->kind];
  bool is_mild = group->kind == FAULT_ACCEPTED || group->kind == FAULT_IMPLIED;
  Diagnostic *diagnostic = report_once(
      verification->diagnostics,
      is_mild ? verify_strictness(verification) : SEVERITY_ERROR, group->span,
      names[group->kind], "%s", headline(review, group));
  if (probe->refusal)
    add_note(diagnostic, NO_SPAN, "ptxas: %s",
             text_replace(review->arena, probe->refusal, "\n", "\nptxas: "));
  add_extent(diagnostic, review, group);
  if (group->kind == FAULT_REJECTED || group->kind == FAULT_ACCEPTED) {
    const Variant *variant = first->variant;
    if (variant->availability != everywhere(review->isa) &&
        variant->form->variables.count)
      add_note(diagnostic, NO_SPAN,
               "the `requires` of the form and of this variant's values add "
               "up to: %s",
               variant->availability->requirement);
    add_advice(diagnostic, review);
  }
  add_job_command(diagnostic, probe_job(review->prober, probe));
}

static void report_kind(Review *review, FaultKind kind) {
  VEC(Group) groups = {0};
  VEC_EACH_REF(const Finding *, finding, review->findings) {
    bool is_new = finding->faults[kind] != NULL;
    VEC_EACH(Group, group, groups) {
      is_new = is_new && !is_same_span(group.span, fault_span(finding, kind));
    }
    if (is_new)
      VEC_PUSH(review->arena, &groups,
               (Group){.kind = kind,
                       .span = fault_span(finding, kind),
                       .first = finding});
  }
  VEC_EACH_REF(Group *, group, groups) {
    VEC_EACH_REF(const Finding *, finding, review->findings) {
      bool is_member = finding->faults[kind] &&
                       is_same_span(group->span, fault_span(finding, kind));
      Variants *side = is_member ? &group->members : &group->others;
      VEC_PUSH(review->arena, side, finding->variant);
    }
    report_group(review, group);
  }
}

void report_findings(const Prober *prober, Findings findings) {
  for (uint32_t begin = 0, end = 0; begin < findings.count; begin = end) {
    const Form *form = findings.items[begin].variant->form;
    while (end < findings.count && findings.items[end].variant->form == form)
      end++;
    Review review = {.prober = prober,
                     .arena = prober->verification->arena,
                     .isa = &prober->verification->model->isa,
                     .findings = {findings.items + begin, end - begin, 0}};
    for (FaultKind kind = 0; kind < FAULT_KIND_COUNT; kind++)
      report_kind(&review, kind);
  }
}
