// Searches for each target's lowest version, for all bindings at once, a round
// of probes at a time. It takes it that a later version never loses an
// instruction.
#include "verify/llvm/measure.h"

// The search on one target, for one binding.
typedef struct Search {
  const Binding *binding;
  const Target *target;
  PtxVersion refused;  // The highest known to be, or 0.
  PtxVersion selected; // The lowest known to be, or 0.
} Search;

// The next version to try, or 0 when the search is over. The newest comes
// first, then the spec's floor and the version below it, which are usually
// right, and then the middle of what is left.
static PtxVersion next_version(const Isa *isa, const LlvmRelease *llvm,
                               const Search *search) {
  const Target *target = search->target;
  if (!search->selected)
    return search->refused ? 0
                           : llc_version_below(isa, llvm, target, UINT16_MAX);
  PtxVersion lowest = llc_version_from(isa, llvm, target, search->refused + 1U);
  PtxVersion highest = llc_version_below(isa, llvm, target, search->selected);
  if (highest < lowest)
    return 0;
  PtxVersion guess = llc_version_from(
      isa, llvm, target, search->binding->selected->floors[target->index]);
  if (guess >= lowest && guess <= highest)
    return guess;
  if (guess == search->selected)
    return highest;
  return llc_version_from(isa, llvm, target,
                          (PtxVersion)((lowest + highest) / 2));
}

static bool run_searches(LlcProber *prober, const LlvmRelease *llvm,
                         Search *searches, size_t count) {
  Arena *arena = prober->verification->arena;
  const Isa *isa = &prober->verification->model->isa;
  for (;;) {
    LlcProbes probes = {0};
    VEC(Search *) asking = {0};
    for (Search *search = searches; search < searches + count; search++) {
      PtxVersion ptx = next_version(isa, llvm, search);
      if (!ptx)
        continue;
      LlcProbe *probe = NEW(arena, LlcProbe);
      *probe =
          (LlcProbe){.binding = search->binding, .pair = {ptx, search->target}};
      VEC_PUSH(arena, &probes, probe);
      VEC_PUSH(arena, &asking, search);
    }
    if (probes.count == 0)
      return true;
    if (!run_llc_probes(prober, probes))
      return false;
    VEC_EACH(Search *, search, asking) {
      const LlcProbe *probe = probes.items[search_index];
      *(probe->is_selected ? &search->selected : &search->refused) =
          probe->pair.ptx;
    }
  }
}

// Where llc cannot be asked, the spec's floor is the best guess. If no
// requirement can say the result, a target there gets its successor's, or none.
static const Availability *availability_found(const Isa *isa,
                                              const LlvmRelease *llvm,
                                              const Search *searches) {
  PtxVersion *as_spec = NEW_ARRAY(isa->arena, PtxVersion, isa->targets.count);
  PtxVersion *as_found = NEW_ARRAY(isa->arena, PtxVersion, isa->targets.count);
  VEC_EACH(const Target *, target, isa->targets) {
    const Search *search = &searches[target_index];
    PtxVersion floor = search->binding->selected->floors[target_index];
    PtxVersion known = floor ? llc_version_from(isa, llvm, target, floor) : 0;
    as_spec[target_index] =
        known == search->selected ? floor : search->selected;
    as_found[target_index] = !search->selected && target->successor
                                 ? searches[target->successor->index].selected
                                 : search->selected;
  }
  const Availability *first = availability_of_ranges(isa, as_spec, NULL);
  const Availability *second = availability_of_ranges(isa, as_found, NULL);
  return first->is_exact || !second->is_exact ? first : second;
}

const Availability **measure_selection(LlcProber *prober,
                                       const LlvmRelease *llvm,
                                       Bindings bindings) {
  Arena *arena = prober->verification->arena;
  const Isa *isa = &prober->verification->model->isa;
  size_t width = isa->targets.count;
  Search *searches = NEW_ARRAY(arena, Search, bindings.count * width);
  for (size_t i = 0; i < bindings.count * width; i++)
    searches[i] = (Search){.binding = bindings.items[i / width],
                           .target = isa->targets.items[i % width]};
  if (!run_searches(prober, llvm, searches, bindings.count * width))
    return NULL;
  const Availability **found =
      NEW_ARRAY(arena, const Availability *, bindings.count);
  for (size_t i = 0; i < bindings.count; i++)
    found[i] = availability_found(isa, llvm, &searches[i * width]);
  return found;
}
