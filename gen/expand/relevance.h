// Chooses the forms that a look-up has to expand.
#ifndef PTXSPEC_EXPAND_RELEVANCE_H
#define PTXSPEC_EXPAND_RELEVANCE_H

#include "expand/expand.h"
#include "expand/workload.h"

// Adds those of one file's plans that pass the filter, and those that may bind
// the same intrinsics.
void add_relevant_plans(Workload *workload, Plans plans, FormFilter filter);

#endif
