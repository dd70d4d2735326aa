#include "audit/findings.h"

#include "base/text.h"
#include "llvm/release_view.h"

#include <stdlib.h>

void add_finding(Audit *audit, const char *path, uint32_t line,
                 const char *name, const char *format, ...) {
  Buffer text = {.arena = audit->arena};
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(&text, format, arguments);
  va_end(arguments);
  // The message quotes text from the checkout, so control characters are
  // replaced to keep it on one harmless line.
  for (size_t i = 0; i < text.size; i++)
    if ((unsigned char)text.data[i] < ' ')
      text.data[i] = ' ';
  buffer_printf(&text, " [%s]", name);
  VEC_PUSH(audit->arena, &audit->findings,
           (AuditFinding){path, line, buffer_text(&text)});
}

// An intrinsic that the checkout lacks is not a finding, since `patch` adds
// those.
static size_t audit_records(Audit *audit, const Model *model) {
  Arena *arena = audit->arena;
  size_t compared = 0;
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    const Record *theirs = records_find(audit->records, intrinsic->name);
    if (!theirs ||
        intrinsic_is_superseded(intrinsic, audit->tree->llvm->release))
      continue;
    compared++;
    Differences differences = record_differences(
        arena, record_of_intrinsic(arena, intrinsic), theirs);
    Strings fields = {0};
    VEC_EACH(Difference, difference, differences) {
      VEC_PUSH(arena, &fields,
               text_format(arena, "%s: %s here, %s in the spec",
                           difference.field, difference.theirs,
                           difference.ours));
    }
    if (fields.count == 0)
      continue;
    const char *path =
        theirs->file
            ? text_format(arena, TREE_INCLUDE "/llvm/IR/%s", theirs->file)
            : TREE_DECLARATIONS;
    add_finding(audit, tree_path(audit->tree, path), theirs->line,
                "differs-from-spec", "%s differs from %s:%u; %s",
                intrinsic->name, intrinsic->span.source->path,
                span_line(intrinsic->span), text_join(arena, fields, "; "));
  }
  return compared;
}

static int compare_findings(const void *left, const void *right) {
  const AuditFinding *a = left;
  const AuditFinding *b = right;
  int order = strcmp(a->path, b->path);
  if (order == 0)
    order = (a->line > b->line) - (a->line < b->line);
  return order ? order : strcmp(a->text, b->text);
}

static size_t run_checks(Tree *tree, const Model *model, Buffer *out) {
  Audit audit = {.arena = tree->arena,
                 .tree = tree,
                 .docs = tree_read(tree, tree_docs_path(tree)),
                 .is_markdown = tree->llvm->has_markdown_docs};
  if (!audit.docs)
    return 0;
  Tblgen tblgen = tree_tblgen(tree);
  audit.records = tree_records(&tblgen, "the tree's intrinsics");
  if (!audit.records)
    return 0;
  audit_declares(&audit);
  audit_links(&audit);
  size_t compared = audit_records(&audit, model);

  size_t count = audit.findings.count;
  if (count > 0)
    qsort(audit.findings.items, count, sizeof(AuditFinding), compare_findings);
  VEC_EACH(AuditFinding, finding, audit.findings) {
    buffer_line(out, "%s:%u: %s", finding.path, finding.line, finding.text);
  }
  report(tree->diagnostics, SEVERITY_NOTE, NO_SPAN, "audit-summary",
         "%zu finding%s in %zu declare line%s, %zu link%s and %zu intrinsic%s "
         "of the specs",
         count, plural(count), audit.declare_count, plural(audit.declare_count),
         audit.link_count, plural(audit.link_count), compared,
         plural(compared));
  return count;
}

size_t audit_tree(Diagnostics *diagnostics, const Model *model,
                  TreeOptions options, Buffer *out) {
  Tree *tree = tree_open(diagnostics, options);
  if (!tree)
    return 0;
  size_t count = run_checks(tree, model, out);
  tree_close(tree);
  return count;
}
