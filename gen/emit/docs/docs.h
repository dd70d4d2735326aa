// The docs of a spec, in the style and at the heading levels of LLVM's
// NVPTXUsage: reStructuredText, or MyST Markdown where the release has it.
#ifndef PTXSPEC_EMIT_DOCS_DOCS_H
#define PTXSPEC_EMIT_DOCS_DOCS_H

#include "emit/emit.h"

// The path of the spec's docs, relative to the output folder.
const char *docs_path(Arena *arena, const LlvmRelease *llvm, const Spec *spec);

// Each block that these write starts with a blank line and ends with a newline.

// The heading that the entries stand under.
void docs_write_section(Buffer *out, const LlvmRelease *llvm, const Spec *spec);
// Writes one entry per form, for an LLVM checkout that has the intrinsics.
// Intrinsics are found only through the forms' variants and rules, so a copy of
// the spec with fewer of those documents only that subset. With `has_upgrade`,
// the entries say that IR with an old name is upgraded.
void docs_write_entries(Buffer *out, const Isa *isa, const LlvmRelease *llvm,
                        const Spec *spec, bool has_upgrade);

#endif
