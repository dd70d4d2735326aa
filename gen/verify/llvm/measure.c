// Searches for the range of PTX versions on each target, for all bindings at
// once, one round of probes at a time. It assumes that the versions form a
// single range, which contains either the newest version or the spec's minimum
// version.
#include "verify/llvm/measure.h"

#include "base/input_limits.h"

// The search on one target, for one binding. A version is 0 until it is known.
typedef struct RangeSearch {
  const Binding *binding;
  const Target *target;
  // The extremes of the versions at which llc selects it.
  PtxVersion lowest, highest;
  PtxVersion below, above; // The nearest on each side that it refuses.
  PtxVersion asked;        // In this round.
} RangeSearch;

// The next version to try between two answers, or 0 if there is none between
// them. The spec's bound and the version below it come first, since they are
// usually right, and then the middle.
static PtxVersion version_between(const LlcProber *prober, const Target *target,
                                  PtxVersion low, PtxVersion high,
                                  PtxVersion bound) {
  const Isa *isa = &prober->verification->model->isa;
  const LlvmRelease *llvm = prober->llvm;
  PtxVersion first = llc_version_from(isa, llvm, target, low + 1U);
  PtxVersion last = llc_version_below(isa, llvm, target, high);
  if (!first || last < first)
    return 0;
  PtxVersion guess = llc_version_from(isa, llvm, target, bound);
  if (guess >= first && guess <= last)
    return guess;
  if (guess == high)
    return last;
  return llc_version_from(isa, llvm, target, (PtxVersion)((first + last) / 2));
}

// The next version to try, or 0 when the search is over.
static PtxVersion next_version(const LlcProber *prober,
                               const RangeSearch *search) {
  const Isa *isa = &prober->verification->model->isa;
  const Target *target = search->target;
  const Availability *legal = search->binding->variant->availability;
  PtxVersion minimum = search->binding->selected->min_versions[target->index];
  if (!search->lowest && !search->above)
    return llc_version_below(isa, prober->llvm, target, UINT16_MAX);
  if (!search->lowest) {
    PtxVersion first =
        minimum ? llc_version_from(isa, prober->llvm, target, minimum) : 0;
    return first < search->above ? first : 0;
  }
  PtxVersion next =
      version_between(prober, target, search->below, search->lowest, minimum);
  return next || !search->above
             ? next
             : version_between(prober, target, search->highest, search->above,
                               legal->ends[target->index]);
}

static void take_answer(RangeSearch *search, bool is_selected) {
  PtxVersion ptx = search->asked;
  if (!is_selected) {
    *(ptx < search->lowest ? &search->below : &search->above) = ptx;
    return;
  }
  if (!search->lowest || ptx < search->lowest)
    search->lowest = ptx;
  if (ptx > search->highest)
    search->highest = ptx;
}

static bool run_searches(LlcProber *prober, RangeSearch *searches,
                         size_t count) {
  Arena *arena = prober->verification->arena;
  for (;;) {
    LlcProbes probes = {0};
    VEC(RangeSearch *) asking = {0};
    for (RangeSearch *search = searches; search < searches + count; search++) {
      search->asked = next_version(prober, search);
      if (!search->asked)
        continue;
      LlcProbe *probe = NEW(arena, LlcProbe);
      *probe = (LlcProbe){.binding = search->binding,
                          .pair = {search->asked, search->target}};
      VEC_PUSH(arena, &probes, probe);
      VEC_PUSH(arena, &asking, search);
    }
    if (probes.count == 0)
      return true;
    if (!run_llc_probes(prober, probes))
      return false;
    VEC_EACH(RangeSearch *, search, asking) {
      take_answer(search, probes.items[search_index]->is_selected);
    }
  }
}

// Whether llc did on the search's target just what the availability says.
static bool agrees_with(const LlcProber *prober, const RangeSearch *search,
                        const Availability *availability) {
  const Isa *isa = &prober->verification->model->isa;
  const Target *target = search->target;
  PtxVersion minimum = availability->min_versions[target->index];
  PtxVersion end = availability->ends[target->index];
  PtxVersion first =
      minimum ? llc_version_from(isa, prober->llvm, target, minimum) : 0;
  if (!first || !availability_allows(availability, target, first))
    return !search->lowest;
  return search->lowest == first &&
         search->above ==
             (end ? llc_version_from(isa, prober->llvm, target, end) : 0);
}

// A target that is too new for this llc is taken to have what its family, or an
// earlier plain target, has. Otherwise it would seem to have lost it.
static void follow_on_later_targets(const LlcProber *prober,
                                    const RangeSearch *searches,
                                    PtxVersion *min_versions) {
  const Isa *isa = &prober->verification->model->isa;
  VEC_EACH(const Target *, later, isa->targets) {
    if (later->first_llvm <= prober->llvm->release)
      continue;
    VEC_EACH(const Target *, known, isa->targets) {
      const RangeSearch *search = &searches[known_index];
      if (!min_versions[later_index] && !search->above &&
          target_meets(later, known))
        min_versions[later_index] = search->lowest;
    }
  }
}

// Where llc cannot be asked, the spec's range is the best guess. If no
// requirement can express that result, such a target gets its successor's
// range, or none.
static const Availability *availability_found(const LlcProber *prober,
                                              const RangeSearch *searches) {
  const Isa *isa = &prober->verification->model->isa;
  const Binding *binding = searches->binding;
  const Availability *legal = binding->variant->availability;
  struct {
    PtxVersion min_versions[MAX_TARGETS], ends[MAX_TARGETS];
  } as_spec = {0}, as_found = {0};
  bool is_anywhere = false;
  bool is_as_legal = true;
  VEC_EACH(const Target *, target, isa->targets) {
    uint32_t i = target_index;
    const RangeSearch *search = &searches[i];
    bool agrees = agrees_with(prober, search, binding->selected);
    as_spec.min_versions[i] =
        agrees ? binding->selected->min_versions[i] : search->lowest;
    as_spec.ends[i] = agrees ? binding->selected->ends[i] : search->above;
    is_anywhere |= search->lowest != 0;
    is_as_legal &= agrees_with(prober, search, legal);
    if (!search->lowest && target->successor)
      search = &searches[target->successor->index];
    as_found.min_versions[i] = search->lowest;
    as_found.ends[i] = search->above;
  }
  if (is_anywhere && is_as_legal)
    return legal;
  follow_on_later_targets(prober, searches, as_spec.min_versions);
  follow_on_later_targets(prober, searches, as_found.min_versions);
  const Availability *first =
      availability_of_ranges(isa, as_spec.min_versions, as_spec.ends);
  const Availability *second =
      availability_of_ranges(isa, as_found.min_versions, as_found.ends);
  return is_anywhere && (first->is_exact || !second->is_exact) ? first : second;
}

const Availability **measure_selection(LlcProber *prober, Bindings bindings) {
  Arena *arena = prober->verification->arena;
  const Isa *isa = &prober->verification->model->isa;
  size_t width = isa->targets.count;
  RangeSearch *searches = NEW_ARRAY(arena, RangeSearch, bindings.count * width);
  for (size_t i = 0; i < bindings.count * width; i++)
    searches[i] = (RangeSearch){.binding = bindings.items[i / width],
                                .target = isa->targets.items[i % width]};
  if (!run_searches(prober, searches, bindings.count * width))
    return NULL;
  const Availability **found =
      NEW_ARRAY(arena, const Availability *, bindings.count);
  for (size_t i = 0; i < bindings.count; i++)
    found[i] = availability_found(prober, &searches[i * width]);
  return found;
}
