// Interns availabilities, so that each distinct one exists once, and combines
// them.
#include "model/availability.h"

#include "base/input_limits.h"
#include "model/clauses.h"

#include <pthread.h>
#include <string.h>

typedef struct AvailabilityPool {
  Map by_ranges;
  pthread_mutex_t lock; // It guards the Isa's arena too.
} AvailabilityPool;

AvailabilityPool *availability_pool_new(Arena *arena) {
  AvailabilityPool *pool = NEW(arena, AvailabilityPool);
  pool->by_ranges.arena = arena;
  // The lock is recursive, because describing one set may create others.
  pthread_mutexattr_t recursive;
  pthread_mutexattr_init(&recursive);
  pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(&pool->lock, &recursive);
  pthread_mutexattr_destroy(&recursive);
  return pool;
}

const Availability *availability_of_ranges(const Isa *isa,
                                           const PtxVersion *min_versions,
                                           const PtxVersion *ends) {
  uint32_t count = isa->targets.count;
  PtxVersion key[2 * MAX_TARGETS];
  VEC_EACH(const Target *, target, isa->targets) {
    uint32_t i = target->index;
    PtxVersion minimum = later_version(min_versions[i], target->first_ptx);
    PtxVersion end = ends ? ends[i] : 0;
    bool has_range = min_versions[i] && (!end || minimum < end);
    key[i] = has_range ? minimum : 0;
    key[count + i] = has_range ? end : 0;
  }
  size_t size = 2 * sizeof *key * count;
  AvailabilityPool *pool = isa->availabilities;
  pthread_mutex_lock(&pool->lock);
  Availability *availability = map_get_bytes(&pool->by_ranges, key, size);
  if (!availability) {
    availability = NEW(isa->arena, Availability);
    availability->min_versions =
        memcpy(arena_alloc(isa->arena, size), key, size);
    availability->ends = availability->min_versions + count;
    map_add_bytes(&pool->by_ranges, availability->min_versions, size,
                  availability);
    find_and_describe_clauses(isa, availability);
  }
  pthread_mutex_unlock(&pool->lock);
  return availability;
}

const Availability *availability_of_clause(const Isa *isa, Clause clause) {
  PtxVersion min_versions[MAX_TARGETS] = {0};
  VEC_EACH(const Target *, target, isa->targets) {
    min_versions[target->index] = clause_min_version(clause, target);
  }
  return availability_of_ranges(isa, min_versions, NULL);
}

// The lower of two versions, where 0 stands for none.
static PtxVersion lower_of(PtxVersion a, PtxVersion b) {
  return a && (!b || a < b) ? a : b;
}

// The higher of two versions, or 0 if either is 0.
static PtxVersion higher_of_both(PtxVersion a, PtxVersion b) {
  return a && b ? later_version(a, b) : 0;
}

const Availability *availability_and(const Isa *isa, const Availability *a,
                                     const Availability *b) {
  if (a == b)
    return a;
  PtxVersion min_versions[MAX_TARGETS] = {0}, ends[MAX_TARGETS] = {0};
  for (uint32_t i = 0; i < isa->targets.count; i++) {
    min_versions[i] = higher_of_both(a->min_versions[i], b->min_versions[i]);
    ends[i] = lower_of(a->ends[i], b->ends[i]);
  }
  return availability_of_ranges(isa, min_versions, ends);
}

const Availability *availability_or(const Isa *isa, const Availability *a,
                                    const Availability *b) {
  PtxVersion min_versions[MAX_TARGETS] = {0}, ends[MAX_TARGETS] = {0};
  for (uint32_t i = 0; i < isa->targets.count; i++) {
    min_versions[i] = lower_of(a->min_versions[i], b->min_versions[i]);
    ends[i] = a->min_versions[i] && b->min_versions[i]
                  ? higher_of_both(a->ends[i], b->ends[i])
                  : later_version(a->ends[i], b->ends[i]);
  }
  return availability_of_ranges(isa, min_versions, ends);
}

const Availability *availability_without(const Isa *isa,
                                         const Availability *availability,
                                         const Availability *withdrawn) {
  PtxVersion ends[MAX_TARGETS] = {0};
  for (uint32_t i = 0; i < isa->targets.count; i++)
    ends[i] = lower_of(availability->ends[i], withdrawn->min_versions[i]);
  return availability_of_ranges(isa, availability->min_versions, ends);
}

Clause availability_minimum(const Isa *isa, const Availability *availability) {
  VEC_EACH(const Target *, target, isa->targets) {
    if (availability->min_versions[target->index])
      return (Clause){availability->min_versions[target->index], target};
  }
  return (Clause){0};
}

bool availability_has(const Isa *isa, const Availability *availability,
                      const Target *target, PtxVersion ptx) {
  if (target)
    return ptx ? availability_allows(availability, target, ptx)
               : availability->min_versions[target->index] != 0;
  VEC_EACH(const Target *, each, isa->targets) {
    if (availability_has(isa, availability, each, ptx))
      return true;
  }
  return false;
}
