// Where shipped LLVM and ptxas disagree, as the specs' `selected` lines record.
#ifndef PTXSPEC_QUERY_DISAGREEMENTS_H
#define PTXSPEC_QUERY_DISAGREEMENTS_H

#include "base/buffer.h"
#include "model/model.h"

// Writes Markdown, with one heading per spec and one item per difference.
void write_disagreements(Buffer *out, const Model *model);

#endif
