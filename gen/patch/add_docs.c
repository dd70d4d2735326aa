// Adds a spec's entries to NVPTXUsage, at the end of the spec's section.
#include "patch/plan.h"

#include "base/text.h"
#include "emit/docs/docs.h"
#include "patch/outline.h"
#include "patch/td_text.h"

#include <strings.h>

#define CHAPTER "NVPTX Intrinsics"
// This section ends the chapter, so new sections go before it.
#define LAST_SECTION "Other Intrinsics"

// Some of a page's headings, and where their text ends.
typedef struct PagePart {
  const PageHeading *first, *last; // `last` is one past the end.
  size_t end;
} PagePart;

// Finds the heading with the given title, together with its subsections. It
// must be at `level`, unless that is 0. The result's `first` is NULL if there
// is no such heading.
static PagePart find_part(PagePart within, const char *title, unsigned level) {
  const PageHeading *heading = within.first;
  while (heading < within.last && (strcasecmp(heading->title, title) != 0 ||
                                   (level && heading->level != level)))
    heading++;
  if (heading == within.last)
    return (PagePart){0};
  const PageHeading *next = heading + 1;
  while (next < within.last && next->level > heading->level)
    next++;
  return (PagePart){heading, next,
                    next < within.last ? next->begin : within.end};
}

// Adds the section, unless an earlier spec has added it. Returns the place
// after its heading.
static Place make_section(PatchPlan *plan, TreeChange *file, PagePart chapter,
                          const char *heading) {
  PagePart last = find_part(chapter, LAST_SECTION, chapter.first->level + 1);
  size_t before = last.first ? last.first->begin : chapter.end;
  Place place = {.offset = after_last_text(file->old->text, before),
                 .rank = 1,
                 .earliest = SIZE_MAX};
  VEC_EACH(const char *, made, plan->new_sections) {
    if (strcasecmp(made, heading) == 0)
      return place;
    place.rank++;
  }
  VEC_PUSH(plan->arena, &plan->new_sections, heading);
  change_insert(&plan->changes, file, heading, place);
  return place;
}

void add_docs(PatchPlan *plan, const Addition *addition) {
  if (!addition->narrowed)
    return;
  const LlvmRelease *llvm = plan->tree->llvm;
  TreeChange *file = changes_open(&plan->changes, tree_docs_path(plan->tree),
                                  docs_comment(llvm));
  if (!file)
    return;
  Outline outline =
      read_outline(plan->arena, file->own_text, llvm->has_markdown_docs);
  PagePart chapter = {0};
  if (outline.count > 0)
    chapter = find_part((PagePart){outline.items, outline.items + outline.count,
                                   file->old->size},
                        CHAPTER, 0);
  if (!chapter.first) {
    report_missing_anchor(&plan->changes, file, "heading '" CHAPTER "'");
    return;
  }
  const Spec *spec = addition->narrowed->specs.items[0];
  Buffer entries = {.arena = plan->arena};
  docs_write_entries(&entries, &plan->model->isa, llvm, spec,
                     is_part_chosen(plan, PART_UPGRADE));
  if (change_has_text(plan->arena, file, buffer_text(&entries)))
    return;

  // The title is compared as it is written, with its escapes.
  Buffer heading = {.arena = plan->arena};
  docs_write_section(&heading, llvm, spec);
  const char *text =
      buffer_text(&heading) + strspn(buffer_text(&heading), "\n");
  Outline own = read_outline(plan->arena, text, llvm->has_markdown_docs);
  PagePart section =
      find_part(chapter, own.count ? own.items[0].title : spec->section,
                chapter.first->level + 1);
  Place place =
      section.first
          ? (Place){.offset = after_last_text(file->old->text, section.end),
                    .earliest = section.first->begin,
                    .latest = section.end}
          : make_section(plan, file, chapter, text);
  change_place(&plan->changes, file, spec, buffer_text(&entries), place);
}
