// Compares where llc selects each shipped intrinsic with where the spec says
// that it does: on both sides of each edge of that availability.
#include "verify/llvm/llvm.h"

#include "base/text.h"
#include "verify/llvm/measure.h"

// The bindings of one intrinsic that have the same statement and availability.
// They take turns at the edges; under --exhaustive each is a group of its own.
typedef struct Group {
  Bindings bindings;
  uint32_t first_turn; // It differs, so that an edge meets every constant.
  LlcProbes probes;
  LlcProbe *surprise; // The first that llc answered otherwise, or NULL.
} Group;

typedef struct Edges {
  Verification *verification;
  const Isa *isa;
  const LlvmRelease *llvm; // What llc knows.
  Row *row;
  LlcProber prober;
  VEC(Group *) groups;
} Edges;

static bool is_same_group(const Binding *a, const Binding *b) {
  return a->rule == b->rule && a->selected == b->selected &&
         a->variant->availability == b->variant->availability;
}

static void add_groups(Edges *edges, const Intrinsic *intrinsic) {
  Verification *verification = edges->verification;
  uint32_t first = edges->groups.count;
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    if (!verify_covers(verification, binding->variant))
      continue;
    uint32_t i =
        verification->options->is_exhaustive ? edges->groups.count : first;
    while (i < edges->groups.count &&
           !is_same_group(edges->groups.items[i]->bindings.items[0], binding))
      i++;
    if (i == edges->groups.count)
      VEC_PUSH(verification->arena, &edges->groups,
               NEW(verification->arena, Group));
    VEC_PUSH(verification->arena, &edges->groups.items[i]->bindings, binding);
  }
}

// The next target of the same kind that llc knows, or NULL. `step` is 1 or -1.
static const Target *neighbour(const Edges *edges, const Target *target,
                               int step) {
  for (int64_t i = (int64_t)target->index + step;
       i >= 0 && i < edges->isa->targets.count; i += step) {
    const Target *other = edges->isa->targets.items[i];
    if (other->kind == target->kind &&
        release_has(edges->llvm, other->first_llvm))
      return other;
  }
  return NULL;
}

// A target is at an edge if a clause names it, if it is a kind of the oldest
// one that a clause names, or if it starts, ends or borders a run of allowed
// targets of its kind.
static bool is_at_edge(const Edges *edges, const Availability *availability,
                       const Target *target) {
  VEC_EACH(Clause, clause, availability->clauses) {
    if (clause.target == target ||
        (clause_index == 0 && clause.target && clause.target->sm == target->sm))
      return true;
  }
  bool is_allowed = availability->floors[target->index] != 0;
  for (int step = -1; step <= 1; step += 2) {
    const Target *other = neighbour(edges, target, step);
    if (is_allowed != (other && availability->floors[other->index] != 0))
      return true;
  }
  return false;
}

static void add_probe(Edges *edges, Group *group, Clause pair,
                      bool is_expected) {
  if (pair.ptx == 0)
    return;
  Arena *arena = edges->verification->arena;
  uint32_t turn = group->first_turn + group->probes.count;
  LlcProbe *probe = NEW(arena, LlcProbe);
  *probe =
      (LlcProbe){.binding = group->bindings.items[turn % group->bindings.count],
                 .pair = pair,
                 .is_expected = is_expected};
  VEC_PUSH(arena, &group->probes, probe);
}

static void add_target_probes(Edges *edges, Group *group,
                              const Target *target) {
  const Isa *isa = edges->isa;
  PtxVersion floor = group->bindings.items[0]->selected->floors[target->index];
  PtxVersion newest = llc_version_below(isa, edges->llvm, target, UINT16_MAX);
  PtxVersion lowest =
      floor ? llc_version_from(isa, edges->llvm, target, floor) : 0;
  if (newest == 0)
    row_out_of_reach(edges->row, 1, "%s", target->name);
  else if (floor && !lowest && !target->successor)
    row_out_of_reach(edges->row, 1, "PTX " PTX_FORMAT, PTX_PARTS(floor));
  else if (floor && !lowest)
    row_out_of_reach(edges->row, 1, "%s at PTX " PTX_FORMAT, target->name,
                     PTX_PARTS(floor));
  PtxVersion below =
      lowest ? llc_version_below(isa, edges->llvm, target, lowest) : newest;
  add_probe(edges, group, (Clause){lowest, target}, true);
  add_probe(edges, group, (Clause){below, target}, false);
  if (edges->verification->options->is_exhaustive && lowest && lowest != newest)
    add_probe(edges, group, (Clause){newest, target}, true);
}

static LlcProbes plan_probes(Edges *edges) {
  LlcProbes all = {0};
  VEC_EACH(Group *, group, edges->groups) {
    const Binding *binding = group->bindings.items[0];
    group->first_turn = group_index;
    VEC_EACH(const Target *, target, edges->isa->targets) {
      if (edges->verification->options->is_exhaustive ||
          is_at_edge(edges, binding->selected, target) ||
          is_at_edge(edges, binding->variant->availability, target))
        add_target_probes(edges, group, target);
    }
    VEC_EACH(LlcProbe *, probe, group->probes) {
      VEC_PUSH(edges->verification->arena, &all, probe);
    }
  }
  return all;
}

static void judge_group(Edges *edges, Group *group) {
  Row *row = edges->row;
  bool is_error = verify_strictness(edges->verification) == SEVERITY_ERROR;
  VEC_EACH(LlcProbe *, probe, group->probes) {
    if (probe->is_selected == probe->is_expected) {
      row->proven++;
      continue;
    }
    ++*(is_error ? &row->failed : &row->warned);
    if (!group->surprise)
      group->surprise = probe;
  }
}

static void note_recorded_difference(Edges *edges, Map *noted,
                                     const Binding *binding) {
  Verification *verification = edges->verification;
  const Availability *legal = binding->variant->availability;
  if (binding->selected == legal ||
      map_add(noted,
              text_format(verification->arena, "%p %p", (void *)binding->rule,
                          (void *)binding->selected),
              binding))
    return;
  Diagnostic *diagnostic = report(
      verification->diagnostics, SEVERITY_NOTE, binding->rule->span,
      "selected-as-recorded", "llc selects '%s' with %s, though PTX needs %s",
      binding->variant->mnemonic, binding->selected->requirement,
      legal->requirement);
  if (binding->selected_because)
    add_note(diagnostic, NO_SPAN, "%s", binding->selected_because);
}

static void suggest_selected(Diagnostic *diagnostic, const Binding *binding,
                             const Availability *found) {
  if (availability_is_empty(found))
    add_note(diagnostic, NO_SPAN,
             "llc gives it on no target: bind the intrinsic to the spelling "
             "that llc prints");
  else if (found == binding->variant->availability)
    add_note(diagnostic, NO_SPAN,
             "llc agrees with `requires`: take the `selected` line out");
  else
    add_note(diagnostic, NO_SPAN,
             "if `requires` is right, %s: selected %s because \"...\";",
             found->is_exact ? "add this to the intrinsic's block"
                             : "no line says just where llc selects it; the "
                               "nearest is",
             found->requirement);
}

static void report_surprise(Edges *edges, const LlcProbe *probe,
                            const Availability *found, Strings others) {
  Verification *verification = edges->verification;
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
  if (others.count > 0)
    add_note(diagnostic, NO_SPAN, "so it is for `%s`%s", others.items[0],
             others.count == 1 ? ""
                               : text_format(verification->arena,
                                             " and %u more", others.count - 1));
  suggest_selected(diagnostic, binding, found);
  verify_add_repeat(verification, diagnostic,
                    llc_probe_job(&edges->prober, probe));
}

// One diagnostic serves all that a statement binds and llc selects alike.
static void report_surprises(Edges *edges, LlcProbes surprises) {
  Arena *arena = edges->verification->arena;
  Bindings bindings = {0};
  VEC_EACH(const LlcProbe *, probe, surprises) {
    VEC_PUSH(arena, &bindings, probe->binding);
  }
  verify_step(edges->verification, "finding where llc selects");
  const Availability **found =
      measure_selection(&edges->prober, edges->llvm, bindings);
  for (uint32_t i = 0; found && i < bindings.count; i++) {
    Strings others = {0};
    for (uint32_t j = i + 1; found[i] && j < bindings.count; j++) {
      if (found[j] != found[i] ||
          bindings.items[j]->rule != bindings.items[i]->rule)
        continue;
      VEC_PUSH(arena, &others, bindings.items[j]->variant->syntax);
      found[j] = NULL;
    }
    if (found[i])
      report_surprise(edges, surprises.items[i], found[i], others);
  }
}

static void judge_groups(LlvmCheck *check, Edges *edges) {
  Arena *arena = edges->verification->arena;
  Map noted = {.arena = arena};
  LlcProbes surprises = {0};
  VEC_EACH(Group *, group, edges->groups) {
    const Binding *binding = group->bindings.items[0];
    judge_group(edges, group);
    if (!group->surprise) {
      note_recorded_difference(edges, &noted, binding);
      continue;
    }
    map_add(&check->selected_elsewhere, binding->intrinsic->name, binding);
    VEC_PUSH(arena, &surprises, group->surprise);
  }
  if (surprises.count > 0)
    report_surprises(edges, surprises);
}

void check_llvm_edges(LlvmCheck *check) {
  Verification *verification = check->verification;
  const Tool *llc = toolchain_llvm_tool(verification->toolchain, "llc");
  Row *row = verify_row(verification, "edges", "probes", llc);
  if (!check->installed) {
    row_not_run(row, verification->intrinsics.count, NO_RECORDS);
    return;
  }
  if (!llc) {
    verify_missing_tool(verification, row, check->shipped.count, "llc");
    return;
  }
  // The outputs may be written for another release than the one installed.
  LlvmRelease installed = *verification->llvm;
  installed.release = check->llvm->release;
  Edges edges = {.verification = verification,
                 .isa = &verification->model->isa,
                 .llvm = &installed,
                 .row = row,
                 .prober = {.verification = verification, .llc = llc}};
  VEC_EACH(const Intrinsic *, intrinsic, check->shipped) {
    add_groups(&edges, intrinsic);
  }
  LlcProbes probes = plan_probes(&edges);
  verify_step(verification, "trying the edges of availability");
  if (run_llc_probes(&edges.prober, probes))
    judge_groups(check, &edges);
  else
    row_not_run(row, probes.count, "llc failed");
}
