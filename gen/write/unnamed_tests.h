// The first release of ptxspec wrote tests whose banners do not give their
// paths. This file tells such a test from a user's copy of one.
#ifndef PTXSPEC_WRITE_UNNAMED_TESTS_H
#define PTXSPEC_WRITE_UNNAMED_TESTS_H

#include "base/vec.h"

// The paths in a spec's folder of tests at which that release wrote a test.
// There are none once a later release has written there, since it removed them.
// Where two files could each be the original, neither is listed.
Strings find_unnamed_tests(Arena *arena, const char *folder);

#endif
