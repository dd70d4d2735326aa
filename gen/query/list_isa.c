// Writes sets of (target, PTX version) pairs as JSON, and the tables that let a
// reader of `list --json` use them without knowing any target.
#include "query/list_isa.h"

#include "base/map.h"
#include "model/spellings.h"
#include "llvm/release.h"

static json_t *version_json(PtxVersion version) {
  return json_sprintf(PTX_FORMAT, PTX_PARTS(version));
}

static void set_version(json_t *targets, const Target *target,
                        PtxVersion version) {
  if (version)
    json_object_set_new(targets, target->name, version_json(version));
}

json_t *list_targets_json(const Isa *isa, const Availability *availability) {
  json_t *targets = json_object();
  VEC_EACH(const Target *, target, isa->targets) {
    set_version(targets, target, availability->min_versions[target->index]);
  }
  return targets;
}

json_t *list_last_versions_json(const Isa *isa,
                                const Availability *availability) {
  json_t *targets = json_object();
  if (!availability->withdrawn)
    return targets;
  VEC_EACH(const Target *, target, isa->targets) {
    set_version(targets, target, availability_last(isa, availability, target));
  }
  return targets;
}

const char *list_withdrawn_text(const Availability *availability) {
  return availability->withdrawn ? availability->withdrawn->requirement : NULL;
}

static json_t *target_json(const Target *target) {
  // clang-format off
  return json_pack("{ss si so ss?}",
      "name", target->name,
      "sm", target->sm,
      "first_version", version_json(target->first_ptx),
      "successor", target->successor ? target->successor->name : NULL);
  // clang-format on
}

static json_t *release_json(const Isa *isa, const LlvmRelease *llvm) {
  json_t *firsts = json_object(), *lasts = json_object();
  VEC_EACH(const Target *, target, isa->targets) {
    PtxVersion first = 0, last = 0;
    VEC_EACH(IsaVersion, known, isa->versions) {
      if (!release_compiles_for(llvm, target, known))
        continue;
      first = first ? first : known.version;
      last = known.version;
    }
    set_version(firsts, target, first);
    set_version(lasts, target, last);
  }
  return json_pack("{ss so so}", "name", llvm->name, "targets", firsts,
                   "last_versions", lasts);
}

json_t *list_isa_json(const Isa *isa) {
  json_t *targets = json_array(), *versions = json_array();
  json_t *spaces = json_array(), *releases = json_array();
  VEC_EACH(const Target *, target, isa->targets) {
    json_array_append_new(targets, target_json(target));
  }
  VEC_EACH(IsaVersion, known, isa->versions) {
    json_array_append_new(versions, version_json(known.version));
  }
  VEC_EACH(const Space *, space, isa->spaces) {
    json_array_append_new(spaces, json_string(space->name));
  }
  for (const LlvmRelease *llvm = llvm_releases; llvm->name; llvm++)
    json_array_append_new(releases, release_json(isa, llvm));
  return json_pack("{so so so so}", "targets", targets, "versions", versions,
                   "spaces", spaces, "releases", releases);
}

static void add_requirement(Map *seen, ListedRequirements *requirements,
                            const Availability *availability) {
  if (!map_add(seen, availability->summary, availability))
    VEC_PUSH(seen->arena, requirements, availability);
}

ListedRequirements list_requirements(Arena *arena, Variants variants) {
  ListedRequirements requirements = {0};
  Map seen = {.arena = arena};
  VEC_EACH(const Variant *, variant, variants) {
    add_requirement(&seen, &requirements, variant->availability);
    if (variant->accepted_because)
      add_requirement(&seen, &requirements, variant->accepted);
    const OptionTable *table = variant->options;
    for (uint32_t i = 0; table && i < table->list.count; i++)
      add_requirement(&seen, &requirements, options_need(table, i, i));
  }
  return requirements;
}

json_t *list_requirement_json(const Isa *isa,
                              const Availability *availability) {
  // clang-format off
  return json_pack("{ss ss? ss so so}",
      "requires", availability->requirement,
      "withdrawn", list_withdrawn_text(availability),
      "prose", availability->prose,
      "targets", list_targets_json(isa, availability),
      "last_versions", list_last_versions_json(isa, availability));
  // clang-format on
}
