// A spec's region may hold declarations that stand in place of the tree's own.
// A comment marks them, so that a later run knows not to give them selection,
// docs and tests, which the tree still has.
#include "patch/plan.h"

#include "base/text.h"

#define REPLACED_HEADING "// These replace hand-written declarations."
#define ADDED_HEADING "// These are additions."

const char *region_text(Arena *arena, const char *replaced, const char *added) {
  if (!*replaced)
    return added;
  const char *indent = text_format(
      arena, "%*s", (int)strspn(replaced + strspn(replaced, "\n"), " "), "");
  return text_format(
      arena, "%s" REPLACED_HEADING "\n%s%s", indent, replaced,
      *added ? text_format(arena, "\n%s" ADDED_HEADING "\n%s", indent, added)
             : "");
}

bool read_replaced(PatchPlan *plan, const TreeChange *file) {
  Buffer text = {.arena = plan->arena};
  VEC_EACH(Edit, region, file->edits) {
    const char *whole = text_copy(plan->arena, file->old->text + region.begin,
                                  region.end - region.begin);
    const char *begin = strstr(whole, REPLACED_HEADING);
    const char *end = begin ? strstr(begin, ADDED_HEADING) : NULL;
    if (begin)
      buffer_append(&text, begin, end ? (size_t)(end - begin) : strlen(begin));
  }
  if (text.size == 0)
    return true;
  plan->replaced = tree_region_records(plan->tree, buffer_text(&text));
  return plan->replaced != NULL;
}
