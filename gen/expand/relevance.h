// Chooses the forms that a look-up has to expand.
#ifndef PTXSPEC_EXPAND_RELEVANCE_H
#define PTXSPEC_EXPAND_RELEVANCE_H

#include "expand/workload.h"

// Adds those of one file's plans that may give a name with one of these
// beginnings, and those that may bind the same intrinsics. With no beginnings,
// it adds them all.
void add_relevant_plans(Workload *workload, Plans plans, Strings beginnings);

#endif
