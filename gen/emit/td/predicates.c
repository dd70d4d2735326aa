// Turns an availability's clauses into terms that LLVM interprets in the same
// way, checks the terms against the availability for every target and PTX
// version, and writes them as predicates.
#include "emit/td/predicates.h"

#include "base/text.h"
#include "emit/td/layout.h"

#include <ctype.h>

// A disjunction of terms, each interpreted as the LLVM release would interpret
// it.
typedef struct Terms {
  Arena *arena;
  const Isa *isa;
  const LlvmRelease *llvm;
  const Availability *availability;
  VEC(Clause) list;
} Terms;

static bool term_holds(const Terms *terms, Clause term, const Target *target,
                       PtxVersion ptx) {
  if (ptx < term.ptx)
    return false;
  if (terms->llvm->predicates == PREDICATES_FEATURES)
    return target_meets(target->successor ? target->successor : target,
                        term.target);
  // A predicate with a list of SM numbers does not know that a family continues
  // under a new name.
  if (term.target->kind == TARGET_FAMILY && term.target->successor &&
      target->sm != term.target->sm)
    return false;
  return target_meets(target, term.target);
}

// Counts the (target, PTX version) pairs that LLVM supports on which the term
// holds.
static size_t term_reach(const Terms *terms, Clause term) {
  size_t count = 0;
  VEC_EACH(const Target *, target, terms->isa->targets) {
    VEC_EACH(IsaVersion, version, terms->isa->versions) {
      count += release_compiles_for(terms->llvm, target, version) &&
               term_holds(terms, term, target, version.version);
    }
  }
  return count;
}

// Whether the terms are equivalent to the availability, leaving out the term
// `skipped` if it is not NULL. Withdrawn pairs are ignored, since they get
// predicates of their own.
static bool terms_are_exact(const Terms *terms, const Clause *skipped) {
  const Availability *withdrawn = terms->availability->withdrawn;
  VEC_EACH(const Target *, target, terms->isa->targets) {
    VEC_EACH(IsaVersion, version, terms->isa->versions) {
      if (!release_compiles_for(terms->llvm, target, version) ||
          (withdrawn &&
           availability_allows(withdrawn, target, version.version)))
        continue;
      bool holds = false;
      VEC_EACH_REF(const Clause *, term, terms->list) {
        holds |= term != skipped &&
                 term_holds(terms, *term, target, version.version);
      }
      if (holds !=
          availability_allows(terms->availability, target, version.version))
        return false;
    }
  }
  return true;
}

// Returns the target whose feature record represents `target`, or NULL.
static const Target *feature_for(const Terms *terms, const Target *target) {
  if (target->kind != TARGET_PLAIN) {
    target = target->successor ? target->successor : target;
    return release_has(terms->llvm, target->first_llvm) ? target : NULL;
  }
  VEC_EACH(const Target *, later, terms->isa->targets) {
    if (later->kind == TARGET_PLAIN && later->sm >= target->sm &&
        !later->successor && release_has(terms->llvm, later->first_llvm))
      return later;
  }
  return NULL;
}

static void add_terms(Terms *terms, Clause clause) {
  const Target *target = clause.target;
  if (terms->llvm->predicates == PREDICATES_FEATURES) {
    clause.target = feature_for(terms, target);
    if (clause.target)
      VEC_PUSH(terms->arena, &terms->list, clause);
    return;
  }
  VEC_PUSH(terms->arena, &terms->list, clause);
  if (target->kind == TARGET_FAMILY && target->successor)
    VEC_PUSH(terms->arena, &terms->list,
             (Clause){clause.ptx, target->successor});
}

// A list of SMs holds plain numbers, so in that style a term is kept even if it
// holds nowhere yet. It takes effect in the release that adds its target or
// version.
static void drop_needless_terms(Terms *terms) {
  bool keeps_future = terms->llvm->predicates == PREDICATES_SM_LISTS;
  for (uint32_t i = terms->list.count; i-- > 0;) {
    Clause *term = &terms->list.items[i];
    if (terms->list.count == 1 || !terms_are_exact(terms, term) ||
        (keeps_future && term_reach(terms, *term) == 0))
      continue;
    terms->list.count--;
    memmove(term, term + 1, (terms->list.count - i) * sizeof *term);
  }
}

// Gives a term the PTX version of another wherever that changes nothing, so
// that the two can be written as one predicate.
static void share_versions(Terms *terms) {
  VEC_EACH_REF(Clause *, term, terms->list) {
    size_t reach = term_reach(terms, *term);
    for (uint32_t i = 0; i < term_index && reach > 0; i++) {
      Clause shared = {terms->list.items[i].ptx, term->target};
      if (term_reach(terms, shared) == reach) {
        *term = shared;
        break;
      }
    }
  }
}

static bool have_one_version(const Terms *terms) {
  VEC_EACH(Clause, term, terms->list) {
    if (term.ptx != terms->list.items[0].ptx)
      return false;
  }
  return true;
}

static bool version_is_implied(const Terms *terms, Clause term) {
  return term_reach(terms, term) == term_reach(terms, (Clause){0, term.target});
}

// Whether every target that LLVM supports satisfies `required`.
static bool target_is_implied(const Terms *terms, const Target *required) {
  VEC_EACH(const Target *, target, terms->isa->targets) {
    if (release_has(terms->llvm, target->first_llvm) &&
        !target_meets(target, required))
      return false;
  }
  return true;
}

static void add_min_version(const Terms *terms, PtxVersion ptx,
                            Strings *predicates) {
  VEC_EACH(IsaVersion, version, terms->isa->versions) {
    if (version.version < ptx && release_has(terms->llvm, version.first_llvm)) {
      VEC_PUSH(terms->arena, predicates,
               text_format(terms->arena, "hasPTX<%d>", ptx));
      return;
    }
  }
}

// "SM", the number, and the letter of an `a` or `f` target.
static const char *feature_name(Arena *arena, const Target *target) {
  const char *letter = target->name + strlen(target->name) - 1;
  return text_format(arena, "SM%d%s", target->sm,
                     isdigit((unsigned char)*letter) ? "" : letter);
}

static const char *feature_predicate(const Terms *terms, const char *feature) {
  bool is_denied = *feature == '!';
  feature += is_denied;
  if (terms->llvm->has_version_class && text_starts_with(feature, "PTX"))
    feature = text_format(terms->arena, "hasPTX<%s>", feature + strlen("PTX"));
  return is_denied ? text_format(terms->arena, "PredNot<%s>", feature)
                   : feature;
}

static const char *feature_condition(const Terms *terms, const char *feature) {
  bool is_denied = *feature == '!';
  feature += is_denied;
  if (text_starts_with(feature, "PTX"))
    return text_format(terms->arena, "Subtarget->getPTXVersion() %s %s",
                       is_denied ? "<" : ">=", feature + strlen("PTX"));
  return text_format(terms->arena, "%sSubtarget->hasFeature(NVPTX::%s)",
                     is_denied ? "!" : "", feature);
}

static const char *condition_predicate(Arena *arena, Strings sides,
                                       const char *before, const char *after) {
  return text_format(
      arena, HANG "Predicate<" BREAK ALIGN "\"%s%s%s\"" CLOSE CLOSE ">", before,
      text_join(arena, sides, " || \"" BREAK "\""), after);
}

// A feature that starts with `!` must not hold.
static const char *any_feature(const Terms *terms, Strings features) {
  Arena *arena = terms->arena;
  bool needs_code = (features.count > 1 && terms->llvm->lacks_pred_or) ||
                    (*features.items[0] == '!' && terms->llvm->lacks_pred_not);
  Strings sides = {0};
  VEC_EACH(const char *, feature, features) {
    VEC_PUSH(arena, &sides,
             needs_code ? feature_condition(terms, feature)
                        : feature_predicate(terms, feature));
  }
  if (needs_code)
    return condition_predicate(arena, sides, "", "");
  return sides.count == 1
             ? sides.items[0]
             : text_format(arena, "PredOr<%s>", layout_list(arena, sides));
}

// Adds the targets of the terms that need a PTX version below `ptx`, except any
// that another of them covers.
static void add_targets_below(const Terms *terms, PtxVersion ptx,
                              Strings *features) {
  VEC_EACH(Clause, term, terms->list) {
    bool is_needed = term.ptx < ptx;
    VEC_EACH(Clause, other, terms->list) {
      is_needed &= other.ptx >= ptx || other.target == term.target ||
                   !target_meets(term.target, other.target);
    }
    if (is_needed)
      strings_add(terms->arena, features,
                  feature_name(terms->arena, term.target));
  }
}

// Writes the terms in conjunctive normal form. For each PTX version in a term,
// either that version is available or the target is one of those that need an
// earlier version. In addition, the target must be one of the terms' targets.
static bool write_as_features(Terms *terms, Strings *predicates) {
  Arena *arena = terms->arena;
  VEC_EACH_REF(Clause *, term, terms->list) {
    if (term_reach(terms, *term) == 0)
      return false;
  }
  bool are_all_implied = true;
  VEC_EACH(Clause, term, terms->list) {
    are_all_implied &= version_is_implied(terms, term);
  }
  if (are_all_implied || !have_one_version(terms)) {
    VEC_EACH_REF(Clause *, term, terms->list) {
      term->ptx = version_is_implied(terms, *term) ? 0 : term->ptx;
    }
  }
  VEC_EACH(IsaVersion, version, terms->isa->versions) {
    Strings features = {0};
    bool is_needed = false;
    VEC_PUSH(arena, &features, text_format(arena, "PTX%d", version.version));
    VEC_EACH(Clause, term, terms->list) {
      is_needed |= term.ptx == version.version;
    }
    add_targets_below(terms, version.version, &features);
    if (is_needed)
      VEC_PUSH(arena, predicates, any_feature(terms, features));
  }
  Strings targets = {0};
  VEC_EACH(Clause, term, terms->list) {
    if (target_is_implied(terms, term.target))
      return true;
  }
  add_targets_below(terms, UINT16_MAX, &targets);
  VEC_PUSH(arena, predicates, any_feature(terms, targets));
  return true;
}

// Lists the SMs of all terms with the same kind and version as this one, as in
// "100, 110". Returns NULL if an earlier term has already listed them.
static const char *sm_list(const Terms *terms, uint32_t index) {
  Clause first = terms->list.items[index];
  Strings numbers = {0};
  VEC_EACH(const Target *, target, terms->isa->targets) {
    VEC_EACH(Clause, term, terms->list) {
      if (term.target != target || term.ptx != first.ptx ||
          target->kind != first.target->kind)
        continue;
      if (term_index < index)
        return NULL;
      strings_add(terms->arena, &numbers,
                  text_format(terms->arena, "%d", target->sm));
    }
  }
  return text_join(terms->arena, numbers, ", ");
}

static const char *list_helper(const Target *target) {
  return target->kind == TARGET_ARCH ? "PTXWithAccelSMs" : "PTXWithFamilySMs";
}

// Returns one operand of the `||` in C++, or NULL if an earlier operand covers
// the term. A version of 0 is not tested.
static const char *term_condition(const Terms *terms, uint32_t index,
                                  PtxVersion ptx) {
  Arena *arena = terms->arena;
  const Target *target = terms->list.items[index].target;
  if (target->kind != TARGET_PLAIN &&
      terms->llvm->predicates == PREDICATES_SM_LISTS) {
    const char *list = sm_list(terms, index);
    return list ? text_format(arena, "Subtarget->has%s(%d, {%s})",
                              list_helper(target), ptx, list)
                : NULL;
  }
  const char *version =
      ptx ? text_format(arena, "Subtarget->getPTXVersion() >= %d && ", ptx)
          : "";
  bool is_arch = target->kind == TARGET_ARCH;
  return text_format(arena, "(%sSubtarget->getSmVersion() %s %d%s)", version,
                     is_arch ? "==" : ">=", target->sm,
                     is_arch ? " && Subtarget->hasArchAccelFeatures()" : "");
}

static void add_condition(const Terms *terms, bool tests_version,
                          const char *before, const char *after,
                          Strings *predicates) {
  Arena *arena = terms->arena;
  Strings sides = {0};
  VEC_EACH(Clause, term, terms->list) {
    const char *side =
        term_condition(terms, term_index, tests_version ? term.ptx : 0);
    if (side)
      VEC_PUSH(arena, &sides, side);
  }
  VEC_PUSH(arena, predicates, condition_predicate(arena, sides, before, after));
}

// A list of predicates is a conjunction, so a disjunction must be written as a
// single C++ condition.
static void write_as_condition(const Terms *terms, Strings *predicates) {
  bool shares_version = terms->llvm->predicates == PREDICATES_ARCH_ONLY &&
                        have_one_version(terms);
  if (shares_version)
    add_min_version(terms, terms->list.items[0].ptx, predicates);
  add_condition(terms, !shares_version, "", "", predicates);
}

static bool write_as_classes(const Terms *terms, Strings *predicates) {
  Arena *arena = terms->arena;
  bool has_lists = terms->llvm->predicates == PREDICATES_SM_LISTS;
  Clause first = terms->list.items[0];
  bool is_one_list = has_lists && have_one_version(terms);
  VEC_EACH(Clause, term, terms->list) {
    if (!has_lists && term.target->kind == TARGET_FAMILY)
      return false;
    is_one_list &= term.target->kind == first.target->kind;
  }
  bool is_alone = terms->list.count == 1;
  if (is_alone && first.target->kind == TARGET_PLAIN) {
    add_min_version(terms, first.ptx, predicates);
    if (!target_is_implied(terms, first.target))
      VEC_PUSH(arena, predicates,
               text_format(arena, "hasSM<%d>", first.target->sm));
  } else if (is_one_list && first.target->kind != TARGET_PLAIN) {
    VEC_PUSH(arena, predicates,
             text_format(arena, "%s<%d, [%s]>", list_helper(first.target),
                         first.ptx, sm_list(terms, 0)));
  } else if (is_alone &&
             first.target->first_ptx <= terms->llvm->newest_named_arch) {
    add_min_version(terms, first.ptx, predicates);
    VEC_PUSH(arena, predicates,
             text_format(arena, "has%s", feature_name(arena, first.target)));
  } else {
    write_as_condition(terms, predicates);
  }
  return true;
}

// Writes the negation of each term. A term is false below its PTX version, or
// on a target that does not satisfy it.
static bool deny_as_features(const Terms *terms, Strings *predicates) {
  Arena *arena = terms->arena;
  VEC_EACH(Clause, term, terms->list) {
    Strings sides = {0};
    if (term_reach(terms, term) == 0)
      continue;
    if (!version_is_implied(terms, term))
      VEC_PUSH(arena, &sides, text_format(arena, "!PTX%d", term.ptx));
    if (!target_is_implied(terms, term.target))
      VEC_PUSH(arena, &sides,
               text_format(arena, "!%s", feature_name(arena, term.target)));
    if (sides.count == 0)
      return false;
    VEC_PUSH(arena, predicates, any_feature(terms, sides));
  }
  return true;
}

static bool deny_as_condition(const Terms *terms, Strings *predicates) {
  VEC_EACH(Clause, term, terms->list) {
    if (terms->llvm->predicates == PREDICATES_ARCH_ONLY &&
        term.target->kind == TARGET_FAMILY)
      return false;
  }
  bool is_alone = terms->list.count == 1;
  add_condition(terms, true, is_alone ? "!" : "!(", is_alone ? "" : ")",
                predicates);
  return true;
}

// Returns false if the availability cannot be expressed as terms.
static bool find_terms(const Emission *emission,
                       const Availability *availability, Terms *terms) {
  *terms = (Terms){.arena = emission->arena,
                   .isa = &emission->model->isa,
                   .llvm = emission->llvm,
                   .availability = availability};
  VEC_EACH(Clause, clause, availability->clauses) { add_terms(terms, clause); }
  if (!terms_are_exact(terms, NULL))
    return false;
  drop_needless_terms(terms);
  share_versions(terms);
  return true;
}

bool predicates_of(const Emission *emission, const Availability *availability,
                   Strings *predicates) {
  bool has_features = emission->llvm->predicates == PREDICATES_FEATURES;
  Terms terms;
  if (!find_terms(emission, availability, &terms) || terms.list.count == 0 ||
      !(has_features ? write_as_features(&terms, predicates)
                     : write_as_classes(&terms, predicates)))
    return false;
  return !availability->withdrawn ||
         (find_terms(emission, availability->withdrawn, &terms) &&
          (has_features ? deny_as_features(&terms, predicates)
                        : deny_as_condition(&terms, predicates)));
}
