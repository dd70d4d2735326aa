// Does a binary search for each end of a range of PTX versions. Most of ptxas's
// errors name the version that would be accepted, which shortens the search.
// Such a hint is never trusted; it only chooses the next version to try.
#include "verify/ptxas/search.h"

#include "base/input_limits.h"
#include "base/text.h"

// What the answers on one target show so far. Each is 0 while it is unknown.
typedef struct VersionBounds {
  PtxVersion first, last;  // The lowest and the highest that are accepted.
  PtxVersion below, above; // The nearest refusals on either side of those.
  PtxVersion hint;         // The highest version that a refusal asked for.
} VersionBounds;

static PtxVersion highest_hint(const char *refusal) {
  PtxVersion highest = 0;
  for (const char *at = refusal; (at = strstr(at, VERSION_HINT));) {
    at += strlen(VERSION_HINT);
    char digits[8] = {0};
    size_t size = strspn(at, "0123456789.");
    memcpy(digits, at, size < sizeof digits ? size : 0);
    PtxVersion hint = ptx_version_parse(digits);
    highest = hint > highest ? hint : highest;
  }
  return highest;
}

static VersionBounds bounds_of(Probes answers) {
  VersionBounds bounds = {0};
  VEC_EACH(const Probe *, probe, answers) {
    if (probe->refusal)
      continue;
    if (!bounds.first || probe->ptx < bounds.first)
      bounds.first = probe->ptx;
    bounds.last = later_version(bounds.last, probe->ptx);
  }
  VEC_EACH(const Probe *, probe, answers) {
    if (!probe->refusal)
      continue;
    bounds.hint = later_version(bounds.hint, highest_hint(probe->refusal));
    if (probe->ptx < bounds.first)
      bounds.below = later_version(bounds.below, probe->ptx);
    else if (bounds.last && probe->ptx > bounds.last &&
             (!bounds.above || probe->ptx < bounds.above))
      bounds.above = probe->ptx;
  }
  return bounds;
}

Search *search_new(PtxasTrial *trial, Sample *sample, bool is_assembled) {
  Search *search = NEW(trial->arena, Search);
  *search =
      (Search){sample, is_assembled,
               NEW_ARRAY(trial->arena, Probes, trial->isa->targets.count)};
  return search;
}

void search_learn(PtxasTrial *trial, Search *search, Probe *probe) {
  VEC_PUSH(trial->arena, &search->answers[probe->target->index], probe);
}

static bool has_answer(Probes answers, PtxVersion ptx) {
  VEC_EACH(const Probe *, probe, answers) {
    if (probe->ptx == ptx)
      return true;
  }
  return false;
}

static bool is_untried(const PtxasTrial *trial, const Target *target,
                       Probes answers, PtxVersion ptx) {
  return !has_answer(answers, ptx) && ptx >= target->first_ptx &&
         ptx <= trial->newest && isa_version(trial->isa, ptx);
}

// The middle one of the versions between two others, or 0 if there is none.
static PtxVersion version_between(const Isa *isa, PtxVersion low,
                                  PtxVersion high) {
  uint32_t begin = 0;
  uint32_t end = 0;
  VEC_EACH(IsaVersion, known, isa->versions) {
    begin += known.version <= low;
    end += known.version < high;
  }
  return begin < end ? isa->versions.items[(begin + end) / 2].version : 0;
}

// The version to try next, or 0 when the search on this target is over.
static PtxVersion next_version(const PtxasTrial *trial, const Target *target,
                               Probes answers) {
  VersionBounds bounds = bounds_of(answers);
  if (is_untried(trial, target, answers, trial->newest))
    return trial->newest;
  if (bounds.hint > bounds.below &&
      (!bounds.first || bounds.hint < bounds.first) &&
      is_untried(trial, target, answers, bounds.hint))
    return bounds.hint;
  // The lowest version is the most likely to produce a hint, and to accept an
  // instruction that was later withdrawn.
  if (!bounds.below && is_untried(trial, target, answers, target->first_ptx))
    return target->first_ptx;
  PtxVersion lower =
      bounds.below ? version_between(trial->isa, bounds.below, bounds.first)
                   : 0;
  if (lower)
    return bounds.first == bounds.hint
               ? isa_version_before(trial->isa, bounds.first)
               : lower;
  return version_between(trial->isa, bounds.last, bounds.above);
}

static void ask_next(PtxasTrial *trial, Search *search) {
  VEC_EACH(const Target *, target, trial->isa->targets) {
    Probes answers = search->answers[target->index];
    PtxVersion ptx = trial->assembler->archs[target->index]
                         ? next_version(trial, target, answers)
                         : 0;
    // NVRTC is asked last, and only where ptxas takes no version.
    if (!ptx || ptx > trial->newest)
      ptx = bounds_of(answers).first
                ? 0
                : trial_nvrtc_version(trial, search->sample->variant, target);
    if (ptx && !has_answer(answers, ptx))
      search_learn(
          trial, search,
          trial_ask(trial, (Probe){.sample = search->sample,
                                   .target = target,
                                   .ptx = ptx,
                                   .is_assembled = search->is_assembled}));
  }
}

bool finish_searches(PtxasTrial *trial, Searches searches) {
  for (;;) {
    VEC_EACH(Search *, search, searches) { ask_next(trial, search); }
    if (trial->waiting.count == 0)
      return true;
    if (!trial_answer(trial, "searching for the right versions"))
      return false;
  }
}

// Among the errors at the newest version, the shortest says least about
// targets, and so most about the spelling.
const Probe *search_refusal(const PtxasTrial *trial, const Search *search) {
  const Probe *best = NULL;
  for (uint32_t i = 0; i < trial->isa->targets.count; i++) {
    VEC_EACH(const Probe *, probe, search->answers[i]) {
      if (!probe->refusal)
        return NULL;
      if (probe->ptx >= trial->newest &&
          (!best || probe->ptx > best->ptx ||
           (probe->ptx == best->ptx &&
            strlen(probe->refusal) < strlen(best->refusal))))
        best = probe;
    }
  }
  return best;
}

// A target that ptxas does not know is assumed to behave like the last plain
// target before it, or else like a family that covers it.
static VersionBounds inferred_bounds(const PtxasTrial *trial,
                                     const Search *search,
                                     const Target *unknown) {
  VersionBounds plain = {0};
  VersionBounds family = {0};
  VEC_EACH(const Target *, seen, trial->isa->targets) {
    if (!trial->assembler->archs[seen->index] || !target_meets(unknown, seen))
      continue;
    VersionBounds bounds = bounds_of(search->answers[seen->index]);
    if (seen->kind == TARGET_PLAIN)
      plain = bounds;
    else if (bounds.first)
      family = bounds;
  }
  return plain.first ? plain : family;
}

// Whether ptxas accepted the spelling on an earlier target that this one
// satisfies. If so, and this target has no range of its own, the spelling was
// withdrawn.
static bool was_taken_before(const PtxasTrial *trial, const Search *search,
                             const Target *target) {
  VEC_EACH(const Target *, earlier, trial->isa->targets) {
    if (target_meets(target, earlier) &&
        bounds_of(search->answers[earlier->index]).first)
      return true;
  }
  return false;
}

// NVRTC can show that some version after ptxas's newest accepts the variant,
// but not which version is the first. So the lowest such version in the spec is
// trusted.
static PtxVersion believed_minimum(const PtxasTrial *trial,
                                   const Availability *stated,
                                   const Target *target, PtxVersion found) {
  if (stated->min_versions[target->index] > trial->newest &&
      stated->min_versions[target->index] <= found)
    return stated->min_versions[target->index];
  VEC_EACH(Clause, clause, stated->clauses) {
    if (clause.ptx > trial->newest && clause.ptx < found)
      found = clause.ptx;
  }
  return found;
}

// Whether the target has the variant through a clause that ptxas cannot judge.
// A later target that only follows from an earlier one shares that one's fate.
static bool is_granted_past_ptxas(const PtxasTrial *trial,
                                  const Availability *stated,
                                  const Target *target) {
  VEC_EACH(Clause, clause, stated->clauses) {
    if (clause_is_past_ptxas(trial, clause) &&
        target_meets(target, clause.target))
      return true;
  }
  return false;
}

const Availability *search_result(const PtxasTrial *trial,
                                  const Search *search) {
  const Variant *variant = search->sample->variant;
  const Availability *stated = variant->accepted;
  PtxVersion min_versions[MAX_TARGETS], ends[MAX_TARGETS];
  VEC_EACH(const Target *, target, trial->isa->targets) {
    uint32_t i = target->index;
    PtxVersion judged = later_version(
        trial->newest, trial_nvrtc_version(trial, variant, target));
    VersionBounds bounds = trial->assembler->archs[i] || judged > trial->newest
                               ? bounds_of(search->answers[i])
                               : inferred_bounds(trial, search, target);
    min_versions[i] =
        bounds.first > trial->newest
            ? believed_minimum(trial, stated, target, bounds.first)
            : bounds.first;
    ends[i] = bounds.above;
    if (!min_versions[i] && stated->min_versions[i] > judged &&
        is_granted_past_ptxas(trial, stated, target) &&
        !was_taken_before(trial, search, target))
      min_versions[i] = stated->min_versions[i];
    if (!ends[i] && stated->ends[i] > trial->newest)
      ends[i] = stated->ends[i];
  }
  // NVRTC knows a renamed target only by its later name, which stands for the
  // plain one and so for its `a` and `f` targets too.
  VEC_EACH(const Target *, plain, trial->isa->targets) {
    if (!plain->successor || plain->kind != TARGET_PLAIN ||
        min_versions[plain->successor->index] <= trial->newest)
      continue;
    VEC_EACH(const Target *, target, trial->isa->targets) {
      if (target->sm == plain->sm && !min_versions[target->index])
        min_versions[target->index] = min_versions[plain->successor->index];
    }
  }
  return availability_of_ranges(trial->isa, min_versions, ends);
}
