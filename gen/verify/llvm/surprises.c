#include "verify/llvm/surprises.h"

#include "base/text.h"
#include "verify/condition.h"
#include "verify/llvm/measure.h"

// The end of a statement that applies to these bindings of one rule and to no
// other: " if scope == .cta", or "".
static const char *condition_for(const Verification *verification,
                                 Bindings bindings) {
  Arena *arena = verification->arena;
  Variants chosen = {0}, others = {0};
  Map is_chosen = {.arena = arena};
  VEC_EACH(const Binding *, binding, bindings) {
    VEC_PUSH(arena, &chosen, binding->variant);
    map_add(&is_chosen, binding->variant->c_name, binding);
  }
  VEC_EACH(const Binding *, binding, bindings.items[0]->rule->bindings) {
    if (!map_get(&is_chosen, binding->variant->c_name) &&
        verify_covers(verification, binding->variant))
      VEC_PUSH(arena, &others, binding->variant);
  }
  return condition_suffix(arena, chosen, others);
}

// A `selected` statement cannot express a removal, and needs at least one
// clause.
static void advise(const Verification *verification, Diagnostic *diagnostic,
                   Bindings bindings, const Availability *found) {
  const Binding *binding = bindings.items[0];
  const Availability *legal = binding->variant->availability;
  if (availability_is_empty(found))
    add_note(diagnostic, NO_SPAN,
             "llc gives it on no target: bind the intrinsic to the spelling "
             "that llc prints");
  else if (found == legal)
    add_note(diagnostic, NO_SPAN,
             "llc agrees with `requires`: take the `selected` line out");
  else if (found->withdrawn && !legal->withdrawn)
    add_note(diagnostic, NO_SPAN,
             "llc stops selecting it; if PTX withdrew it, add this to the "
             "form: withdrawn %s%s;",
             found->withdrawn->requirement,
             condition_for(verification, bindings));
  else if (found->withdrawn)
    add_note(diagnostic, NO_SPAN,
             "llc selects it with `%s`, which only `requires` and `withdrawn` "
             "can express",
             found->summary);
  else if (found->clauses.count == 0)
    add_note(diagnostic, NO_SPAN,
             "no `selected` statement can express where llc selects it");
  else
    add_note(diagnostic, NO_SPAN,
             "if `requires` is right, %s: selected %s because \"...\"%s;",
             !found->is_exact ? "no statement expresses exactly where llc "
                                "selects it; the nearest is"
             : binding->selected_because
                 ? "write this in place of its `selected` line"
                 : "add this to the intrinsic's block",
             found->requirement, condition_for(verification, bindings));
}

// `alike` has all the surprises that the diagnostic covers, including the
// first.
static void report_alike(LlcProber *prober, Surprises alike,
                         const Availability *found) {
  Verification *verification = prober->verification;
  const LlcProbe *probe = alike.items[0].probe;
  const Binding *binding = probe->binding;
  Diagnostic *diagnostic =
      report(verification->diagnostics, verify_strictness(verification),
             binding->rule->span, "selected-differs",
             "llc %s `%s` for %s at PTX " PTX_FORMAT ", where the spec %s",
             probe->is_selected ? "selects" : "does not select",
             binding->variant->syntax, probe->pair.target->name,
             PTX_PARTS(probe->pair.ptx),
             probe->is_selected ? "says it does not" : "says it does");
  if (!probe->is_selected)
    add_note(diagnostic, NO_SPAN, "from llc: %s", probe->reason);
  if (alike.count > 1)
    add_note(diagnostic, NO_SPAN, "so it is for `%s`%s",
             alike.items[1].probe->binding->variant->syntax,
             alike.count == 2 ? ""
                              : text_format(verification->arena, " and %u more",
                                            alike.count - 2));
  Bindings bindings = {0};
  VEC_EACH(Surprise, surprise, alike) {
    VEC_EACH(const Binding *, other, surprise.bindings) {
      VEC_PUSH(verification->arena, &bindings, other);
    }
  }
  advise(verification, diagnostic, bindings, found);
  VEC_PUSH(verification->arena, &verification->remedies->selections,
           (SelectionRemedy){bindings, found, prober->llc.tool->version});
  verify_add_repeat(verification, diagnostic, llc_probe_job(prober, probe));
}

// One diagnostic covers all the bindings of a statement that llc selects on the
// same targets and versions.
void report_surprises(LlcProber *prober, Surprises surprises) {
  Arena *arena = prober->verification->arena;
  Bindings bindings = {0};
  VEC_EACH(Surprise, surprise, surprises) {
    VEC_PUSH(arena, &bindings, surprise.probe->binding);
  }
  verify_step(prober->verification, "finding where llc selects");
  const Availability **found = measure_selection(prober, bindings);
  for (uint32_t i = 0; found && i < bindings.count; i++) {
    const Availability *availability = found[i];
    Surprises alike = {0};
    for (uint32_t j = i; availability && j < bindings.count; j++) {
      if (found[j] != availability ||
          bindings.items[j]->rule != bindings.items[i]->rule)
        continue;
      VEC_PUSH(arena, &alike, surprises.items[j]);
      found[j] = NULL;
    }
    if (alike.count > 0)
      report_alike(prober, alike, availability);
  }
}
