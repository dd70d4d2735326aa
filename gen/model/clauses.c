#include "model/clauses.h"

#include "base/input_limits.h"
#include "base/text.h"

PtxVersion clause_min_version(Clause clause, const Target *target) {
  if (clause.target && !target_meets(target, clause.target))
    return 0;
  return later_version(clause.ptx, target->first_ptx);
}

// The widest clause on `required` that lies within the set. It has no target if
// there is none.
static Clause widest_clause(const Isa *isa, const PtxVersion *min_versions,
                            const Target *required) {
  PtxVersion demanded = 0;
  PtxVersion lowest = UINT16_MAX;
  VEC_EACH(const Target *, target, isa->targets) {
    if (!target_meets(target, required))
      continue;
    PtxVersion minimum = min_versions[target->index];
    if (minimum == 0)
      return (Clause){0};
    if (minimum > target->first_ptx)
      demanded = later_version(demanded, minimum);
    if (minimum < lowest)
      lowest = minimum;
  }
  return (Clause){later_version(demanded, lowest), required};
}

static size_t count_newly_covered(const Isa *isa, Clause clause,
                                  const PtxVersion *uncovered) {
  size_t count = 0;
  VEC_EACH(const Target *, target, isa->targets) {
    PtxVersion minimum = uncovered[target->index];
    count += minimum != 0 && clause_min_version(clause, target) == minimum;
  }
  return count;
}

// Greedily picks the clause that gives the right minimum version for the most
// remaining targets, until none helps.
static void find_clauses(const Isa *isa, Availability *availability) {
  Clause candidates[MAX_TARGETS];
  bool is_taken[MAX_TARGETS] = {0};
  PtxVersion uncovered[MAX_TARGETS];
  VEC_EACH(const Target *, target, isa->targets) {
    candidates[target->index] =
        widest_clause(isa, availability->min_versions, target);
    uncovered[target->index] = availability->min_versions[target->index];
  }
  for (;;) {
    Clause best = {0};
    size_t best_count = 0;
    for (uint32_t i = 0; i < isa->targets.count; i++) {
      size_t count = candidates[i].target
                         ? count_newly_covered(isa, candidates[i], uncovered)
                         : 0;
      if (count > best_count) {
        best = candidates[i];
        best_count = count;
      }
    }
    if (!best.target)
      break;
    is_taken[best.target->index] = true;
    VEC_EACH(const Target *, target, isa->targets) {
      if (clause_min_version(best, target) == uncovered[target->index])
        uncovered[target->index] = 0;
    }
  }
  availability->is_exact = true;
  for (uint32_t i = 0; i < isa->targets.count; i++) {
    availability->is_exact &= uncovered[i] == 0;
    if (is_taken[i])
      VEC_PUSH(isa->arena, &availability->clauses, candidates[i]);
  }
}

static bool overlaps(const Isa *isa, Clause clause,
                     const Availability *availability) {
  VEC_EACH(const Target *, target, isa->targets) {
    PtxVersion minimum = clause_min_version(clause, target);
    PtxVersion end = availability->ends[target->index];
    if (minimum && availability->min_versions[target->index] &&
        (!end || minimum < end))
      return true;
  }
  return false;
}

// The set of those clauses of `min_versions` that overlap `relevant`.
static const Availability *relevant_clauses(const Isa *isa,
                                            const PtxVersion *min_versions,
                                            const Availability *relevant) {
  Availability all = {.min_versions = min_versions};
  find_clauses(isa, &all);
  const Availability *set = NULL;
  VEC_EACH(Clause, clause, all.clauses) {
    if (!overlaps(isa, clause, relevant))
      continue;
    const Availability *one = availability_of_clause(isa, clause);
    set = set ? availability_or(isa, set, one) : one;
  }
  return set;
}

// Tries to express the set as a requirement minus a withdrawn set. The
// withdrawn set may hold any pair past the end of a range, or on a target that
// has no range.
static void find_withdrawal(const Isa *isa, Availability *availability) {
  const PtxVersion *min_versions = availability->min_versions,
                   *ends = availability->ends;
  PtxVersion illegal[MAX_TARGETS], widened[MAX_TARGETS];
  VEC_EACH(const Target *, target, isa->targets) {
    uint32_t i = target->index;
    illegal[i] = min_versions[i] ? ends[i] : target->first_ptx;
  }
  const Availability *spare =
      relevant_clauses(isa, illegal, availability_of_clause(isa, (Clause){0}));
  for (uint32_t i = 0; spare && i < isa->targets.count; i++)
    widened[i] = min_versions[i] ? min_versions[i] : spare->min_versions[i];
  const Availability *required =
      spare ? relevant_clauses(isa, widened, availability) : NULL;
  const Availability *withdrawn =
      required ? relevant_clauses(isa, illegal, required) : NULL;
  for (uint32_t i = 0; withdrawn && i < isa->targets.count; i++) {
    PtxVersion minimum = required->min_versions[i],
               end = withdrawn->min_versions[i];
    bool is_left = minimum && (!end || minimum < end);
    if (min_versions[i] != (is_left ? minimum : 0) ||
        ends[i] != (is_left ? end : 0))
      return;
  }
  if (!withdrawn)
    return;
  availability->clauses = required->clauses;
  availability->withdrawn = withdrawn;
  availability->is_exact = true;
}

// Whether the clause describes the same set with the version `ptx`.
static bool can_lower(const Isa *isa, Clause clause, PtxVersion ptx) {
  VEC_EACH(const Target *, target, isa->targets) {
    if (clause_min_version(clause, target) !=
        clause_min_version((Clause){ptx, clause.target}, target))
      return false;
  }
  return ptx <= clause.ptx;
}

static const char *target_prose(Arena *arena, const Target *target) {
  static const char *const suffixes[] = {[TARGET_PLAIN] = " or later",
                                         [TARGET_ARCH] = "",
                                         [TARGET_FAMILY] = " family"};
  return text_format(arena, "%s%s%s",
                     target->kind == TARGET_FAMILY ? "the " : "", target->name,
                     suffixes[target->kind]);
}

static const char *withdrawal_prose(const Isa *isa,
                                    const Availability *withdrawn) {
  Arena *arena = isa->arena;
  Strings phrases = {0};
  VEC_EACH(Clause, clause, withdrawn->clauses) {
    const char *phrase =
        text_format(arena, "in PTX ISA " PTX_FORMAT, PTX_PARTS(clause.ptx));
    if (clause.target != isa->targets.items[0])
      phrase = text_format(arena, "%s for %s", phrase,
                           target_prose(arena, clause.target));
    VEC_PUSH(arena, &phrases, phrase);
  }
  return text_join(arena, phrases, ", and ");
}

// Writes the clauses out, grouping those that can share a version.
static void describe(const Isa *isa, Availability *availability) {
  Arena *arena = isa->arena;
  Strings requirements = {0};
  Strings sentences = {0};
  bool is_written[MAX_TARGETS] = {0};
  VEC_EACH(Clause, first, availability->clauses) {
    Strings names = {0};
    Strings phrases = {0};
    VEC_EACH(Clause, clause, availability->clauses) {
      if (is_written[clause_index] || !can_lower(isa, clause, first.ptx))
        continue;
      is_written[clause_index] = true;
      VEC_PUSH(arena, &names, clause.target->name);
      VEC_PUSH(arena, &phrases, target_prose(arena, clause.target));
    }
    if (names.count == 0)
      continue;
    const char *any = text_join(arena, names, " or ");
    VEC_PUSH(
        arena, &requirements,
        text_format(arena, "ptx " PTX_FORMAT " and %s", PTX_PARTS(first.ptx),
                    names.count > 1 ? text_format(arena, "(%s)", any) : any));
    VEC_PUSH(arena, &sentences,
             text_format(arena, "PTX ISA " PTX_FORMAT " and %s",
                         PTX_PARTS(first.ptx),
                         text_series(arena, phrases, "or")));
  }
  availability->requirement = text_join(arena, requirements, " or ");
  availability->prose =
      sentences.count ? text_join(arena, sentences, "; or ") : "no target";
  availability->requirement_prose = availability->prose;
  availability->summary = availability->requirement;
  const Availability *withdrawn = availability->withdrawn;
  if (!withdrawn)
    return;
  availability->withdrawal_prose = withdrawal_prose(isa, withdrawn);
  availability->summary =
      text_format(arena, "%s; withdrawn %s", availability->requirement,
                  withdrawn->requirement);
  availability->prose = text_format(arena, "%s, but not with %s",
                                    availability->prose, withdrawn->prose);
}

void find_and_describe_clauses(const Isa *isa, Availability *availability) {
  find_clauses(isa, availability);
  for (uint32_t i = 0; i < isa->targets.count; i++)
    availability->is_exact &= availability->ends[i] == 0;
  if (!availability->is_exact)
    find_withdrawal(isa, availability);
  describe(isa, availability);
}
