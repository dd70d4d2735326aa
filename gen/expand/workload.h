// Checks the plans of a compilation against the limits, before any variant is
// built.
#ifndef PTXSPEC_EXPAND_WORKLOAD_H
#define PTXSPEC_EXPAND_WORKLOAD_H

#include "expand/plan.h"

typedef VEC(Plan *) Plans;

typedef struct Workload {
  uint32_t max_product;
  Plans plans;
  // What walking the plans would cost if no `where` saved any work.
  uint64_t product;
  uint64_t filter_work;
} Workload;

void add_to_workload(Workload *workload, Plan *plan);
// Checks the limits that depend on the variables' values: the work of the
// walks, the number of variants, and the lengths of vectors and texts. Returns
// false if one is exceeded.
bool check_workload(const Workload *workload);

#endif
