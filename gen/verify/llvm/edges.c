// Compares where llc selects each shipped intrinsic with where the spec says
// that it does. It tries the targets and PTX versions on both sides of each
// edge, or boundary, of that availability.
#include "verify/llvm/llvm.h"

#include "base/text.h"
#include "verify/llvm/surprises.h"

// The bindings of one intrinsic that have the same statement and availability.
// Each edge is tested with one of them, chosen in rotation. With --exhaustive,
// each binding is a group of its own.
typedef struct BindingGroup {
  Bindings bindings;
  // Where the rotation starts. It differs between groups, so that each edge is
  // tested with every constant.
  uint32_t first_turn;
  LlcProbes probes;
  LlcProbe *surprise; // The first probe with an unexpected answer, or NULL.
} BindingGroup;

typedef struct Edges {
  Verification *verification;
  const Isa *isa;
  const LlvmRelease *llvm; // What llc knows.
  ReportRow *row;
  LlcProber prober;
  VEC(BindingGroup *) groups;
} Edges;

static bool is_same_group(const Binding *a, const Binding *b) {
  return a->rule == b->rule && a->selected == b->selected &&
         a->variant->availability == b->variant->availability;
}

static void add_groups(Edges *edges, const Intrinsic *intrinsic) {
  Verification *verification = edges->verification;
  uint32_t first = edges->groups.count;
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    if (binding->variant->form->declared_because ||
        !verify_covers(verification, binding->variant))
      continue;
    uint32_t i =
        verification->options->is_exhaustive ? edges->groups.count : first;
    while (i < edges->groups.count &&
           !is_same_group(edges->groups.items[i]->bindings.items[0], binding))
      i++;
    if (i == edges->groups.count)
      VEC_PUSH(verification->arena, &edges->groups,
               NEW(verification->arena, BindingGroup));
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

// A target is at an edge if a clause names it, if it has the SM number of the
// oldest target that a clause names, or if it starts, ends or borders a run of
// allowed targets of its kind. A target at an edge of the withdrawn set counts
// too.
static bool is_at_edge(const Edges *edges, const Availability *availability,
                       const Target *target) {
  VEC_EACH(Clause, clause, availability->clauses) {
    if (clause.target == target ||
        (clause_index == 0 && clause.target && clause.target->sm == target->sm))
      return true;
  }
  bool is_allowed = availability->min_versions[target->index] != 0;
  for (int step = -1; step <= 1; step += 2) {
    const Target *other = neighbour(edges, target, step);
    if (is_allowed != (other && availability->min_versions[other->index] != 0))
      return true;
  }
  return availability->withdrawn &&
         is_at_edge(edges, availability->withdrawn, target);
}

static void add_probe(Edges *edges, BindingGroup *group, Clause pair) {
  if (pair.ptx == 0)
    return;
  VEC_EACH(const LlcProbe *, earlier, group->probes) {
    if (earlier->pair.target == pair.target && earlier->pair.ptx == pair.ptx)
      return;
  }
  bool is_expected = availability_allows(group->bindings.items[0]->selected,
                                         pair.target, pair.ptx);
  Arena *arena = edges->verification->arena;
  uint32_t turn = group->first_turn + group->probes.count;
  LlcProbe *probe = NEW(arena, LlcProbe);
  *probe =
      (LlcProbe){.binding = group->bindings.items[turn % group->bindings.count],
                 .pair = pair,
                 .is_expected = is_expected};
  VEC_PUSH(arena, &group->probes, probe);
}

static void add_target_probes(Edges *edges, BindingGroup *group,
                              const Target *target) {
  const Isa *isa = edges->isa;
  PtxVersion minimum =
      group->bindings.items[0]->selected->min_versions[target->index];
  PtxVersion newest = llc_version_below(isa, edges->llvm, target, UINT16_MAX);
  PtxVersion lowest =
      minimum ? llc_version_from(isa, edges->llvm, target, minimum) : 0;
  if (newest == 0)
    row_out_of_reach(edges->row, 1, "%s", target->name);
  else if (minimum && !lowest && !target->successor)
    row_out_of_reach(edges->row, 1, "PTX " PTX_FORMAT, PTX_PARTS(minimum));
  else if (minimum && !lowest)
    row_out_of_reach(edges->row, 1, "%s at PTX " PTX_FORMAT, target->name,
                     PTX_PARTS(minimum));
  PtxVersion below =
      lowest ? llc_version_below(isa, edges->llvm, target, lowest) : newest;
  add_probe(edges, group, (Clause){lowest, target});
  add_probe(edges, group, (Clause){below, target});
  const Availability *legal = group->bindings.items[0]->variant->availability;
  PtxVersion end = legal->ends[target->index];
  if (end) {
    add_probe(
        edges, group,
        (Clause){llc_version_below(isa, edges->llvm, target, end), target});
    add_probe(
        edges, group,
        (Clause){llc_version_from(isa, edges->llvm, target, end), target});
  }
  if (edges->verification->options->is_exhaustive || (legal->withdrawn && !end))
    add_probe(edges, group, (Clause){newest, target});
}

static LlcProbes plan_probes(Edges *edges) {
  LlcProbes all = {0};
  VEC_EACH(BindingGroup *, group, edges->groups) {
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

static void judge_group(Edges *edges, BindingGroup *group) {
  ReportRow *row = edges->row;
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

// `noted` has the first binding of each statement and availability for which
// the spec records a `selected`.
static void sum_up_recorded(const Verification *verification, Bindings noted) {
  Diagnostic *diagnostic = report(
      verification->diagnostics, SEVERITY_NOTE, NO_SPAN, "selected-as-recorded",
      "llc differs from PTX in %u place%s, as `selected` records; "
      "--json has the details",
      noted.count, plural(noted.count));
  diagnostic->is_summary = true;
  VEC_EACH(const Binding *, binding, noted) {
    add_note(diagnostic, binding->rule->span,
             "llc selects '%s' with %s, though PTX needs %s: %s",
             binding->variant->mnemonic, binding->selected->summary,
             binding->variant->availability->summary,
             binding->selected_because);
  }
}

static void judge_groups(LlvmCheck *check, Edges *edges) {
  Arena *arena = edges->verification->arena;
  Map is_noted = {.arena = arena};
  Bindings noted = {0};
  Surprises surprises = {0};
  VEC_EACH(BindingGroup *, group, edges->groups) {
    const Binding *binding = group->bindings.items[0];
    judge_group(edges, group);
    if (group->surprise) {
      map_add(&check->selected_elsewhere, binding->intrinsic->name, binding);
      VEC_PUSH(arena, &surprises, (Surprise){group->surprise, group->bindings});
    } else if (binding->selected != binding->variant->availability &&
               !map_add(&is_noted,
                        text_format(arena, "%p %p", (void *)binding->rule,
                                    (void *)binding->selected),
                        binding)) {
      VEC_PUSH(arena, &noted, binding);
    }
  }
  if (noted.count > 0)
    sum_up_recorded(edges->verification, noted);
  if (surprises.count > 0)
    report_surprises(&edges->prober, surprises);
}

void check_llvm_edges(LlvmCheck *check) {
  Verification *verification = check->verification;
  const Tool *llc = toolchain_llvm_tool(verification->toolchain, "llc");
  ReportRow *row = verify_row(verification, "edges", "probes", llc);
  if (!check->installed) {
    row_not_run(row, verification->intrinsics.count, NO_RECORDS);
    return;
  }
  row_not_run(row, check->differing.count, RECORD_DIFFERS);
  if (!llc) {
    verify_missing_tool(verification, row, check->shipped.count, "llc");
    return;
  }
  // The outputs may be written for another release than the one installed.
  LlvmRelease installed = installed_release(check->llvm);
  Edges edges = {.verification = verification,
                 .isa = &verification->model->isa,
                 .llvm = &installed,
                 .row = row,
                 .prober = {.verification = verification,
                            .llc = {.toolchain = verification->toolchain,
                                    .scratch = verification->scratch,
                                    .runner = &verification->runner,
                                    .tool = llc},
                            .llvm = &installed}};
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
