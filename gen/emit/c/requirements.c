#include "emit/c/requirements.h"

#include "base/text.h"

static const char *short_name(Arena *arena, const Target *target) {
  return text_replace(arena, target->name, "_", "");
}

static void add_clause_words(Arena *arena, Strings *words,
                             const Availability *availability) {
  PtxVersion last = 0;
  VEC_EACH(Clause, clause, availability->clauses) {
    if (clause_index == 0 || clause.ptx != last)
      VEC_PUSH(arena, words, text_format(arena, "%d", clause.ptx));
    last = clause.ptx;
    if (clause.target)
      VEC_PUSH(arena, words, short_name(arena, clause.target));
  }
}

// A recently withdrawn instruction is unavailable only on the targets that
// never had it. For the other targets, some current compiler still emits a PTX
// version that has it.
static void find_lost_targets(Arena *arena, const Isa *isa,
                              NamedRequirement *requirement) {
  const Availability *availability = requirement->availability;
  VEC_EACH(Clause, clause, availability->withdrawn->clauses) {
    if (clause.ptx <= isa_current_version(isa)) {
      VEC_PUSH(arena, &requirement->lost, (LostTargets){clause.target, false});
      continue;
    }
    VEC_EACH(const Target *, target, isa->targets) {
      if (target_meets(target, clause.target) &&
          !availability->min_versions[target->index])
        VEC_PUSH(arena, &requirement->lost, (LostTargets){target, true});
    }
  }
}

static NamedRequirement *name_requirement(Arena *arena, const Isa *isa,
                                          const Availability *availability) {
  NamedRequirement *requirement = NEW(arena, NamedRequirement);
  requirement->availability = availability;
  Strings words = {0};
  add_clause_words(arena, &words, availability);
  if (availability->withdrawn) {
    find_lost_targets(arena, isa, requirement);
    VEC_PUSH(arena, &words, "not");
    add_clause_words(arena, &words, availability->withdrawn);
  }
  VEC_EACH(LostTargets, lost, requirement->lost) {
    if (lost.is_alone)
      VEC_PUSH(arena, &words,
               text_concat(arena, "no", short_name(arena, lost.target)));
  }
  requirement->name = text_join(arena, words, "_");
  requirement->upper_name = text_upper(arena, requirement->name);
  return requirement;
}

NamedRequirements name_requirements(Arena *arena, const Isa *isa,
                                    Variants variants) {
  NamedRequirements requirements = {.by_availability = {.arena = arena}};
  VEC_EACH(const Variant *, variant, variants) {
    if (named_requirement(&requirements, variant))
      continue;
    NamedRequirement *added =
        name_requirement(arena, isa, variant->availability);
    map_add_bytes(&requirements.by_availability,
                  (const void *)&added->availability, sizeof(void *), added);
    VEC_PUSH(arena, &requirements.list, added);
  }
  return requirements;
}

const NamedRequirement *named_requirement(const NamedRequirements *requirements,
                                          const Variant *variant) {
  return map_get_bytes(&requirements->by_availability,
                       (const void *)&variant->availability, sizeof(void *));
}
