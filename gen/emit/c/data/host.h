#ifndef PTXSPEC_SUPPORT_HOST_H
#define PTXSPEC_SUPPORT_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

// A target, and the minimum PTX version for an instruction on that target.
typedef struct ptxspec_floor {
  const char *target; // As `.target` names it.
  int ptx;            // 86 is PTX ISA 8.6.
} ptxspec_floor;

typedef struct ptxspec_variant {
  const char *name;   // The device wrapper, or NULL if there is none.
  const char *syntax; // The PTX, with the names of its operands.
  // Every target that supports the variant, oldest first. The list ends with an
  // entry whose target is NULL. That entry's `ptx` is the number of entries
  // after it, which hold the last versions for ptxspec_last_ptx.
  const ptxspec_floor *floors;
  const char *intrinsic;        // Its first intrinsic, or NULL.
  const char *other_intrinsics; // The rest, separated by spaces, or NULL.
  const char *ir;               // Plain LLVM IR that selects it, or NULL.
} ptxspec_variant;

// Returns the lowest PTX version that has the variant on the target, or 0 if no
// version does.
static inline int ptxspec_lowest_ptx(const ptxspec_variant *variant,
                                     const char *target) {
  for (const ptxspec_floor *entry = variant->floors; entry->target; entry++)
    if (strcmp(entry->target, target) == 0)
      return entry->ptx;
  return 0;
}

// Returns the last PTX version that has the variant on the target, or 0 if it
// was not withdrawn from that target.
#define PTXSPEC_HAS_LAST_PTX 1
static inline int ptxspec_last_ptx(const ptxspec_variant *variant,
                                   const char *target) {
  const ptxspec_floor *end = variant->floors;
  while (end->target)
    end++;
  for (int i = 1; i <= end->ptx; i++)
    if (strcmp(end[i].target, target) == 0)
      return end[i].ptx;
  return 0;
}

static inline bool ptxspec_is_available(const ptxspec_variant *variant,
                                        const char *target, int ptx) {
  int lowest = ptxspec_lowest_ptx(variant, target);
  int last = ptxspec_last_ptx(variant, target);
  return lowest != 0 && ptx >= lowest && (last == 0 || ptx <= last);
}

static inline bool ptxspec_starts_with_word(const char *text,
                                            const char *word) {
  size_t size = strcspn(text, " ;");
  return size == strlen(word) && strncmp(text, word, size) == 0;
}

// Returns whether `name` is the variant's wrapper, its mnemonic, or one of its
// intrinsics.
static inline bool ptxspec_has_name(const ptxspec_variant *variant,
                                    const char *name) {
  for (const char *rest = variant->other_intrinsics; rest;) {
    if (ptxspec_starts_with_word(rest, name))
      return true;
    rest = strchr(rest, ' ');
    rest = rest ? rest + 1 : NULL;
  }
  return (variant->name && strcmp(variant->name, name) == 0) ||
         ptxspec_starts_with_word(variant->syntax, name) ||
         (variant->intrinsic && strcmp(variant->intrinsic, name) == 0);
}

// Returns the first of `count` variants that has the name, or NULL.
static inline const ptxspec_variant *
ptxspec_search(const ptxspec_variant *variants, size_t count,
               const char *name) {
  for (size_t i = 0; i < count; i++)
    if (ptxspec_has_name(&variants[i], name))
      return &variants[i];
  return NULL;
}

#endif

// This part has its own guard, because a support header from the first release
// of ptxspec may have been included already.
#ifndef PTXSPEC_SUPPORT_HOST_RELEASES_H
#define PTXSPEC_SUPPORT_HOST_RELEASES_H

// The LLVM releases that declare an intrinsic with one signature.
typedef struct ptxspec_releases {
  const char *intrinsic; // NULL ends the list.
  int first, last;       // 0 where the range is open.
  bool is_proposed;      // No release has it.
} ptxspec_releases;

// Returns 1 if the release declares the intrinsic, 0 if it does not, and -1 if
// the intrinsic is not in the list.
static inline int ptxspec_search_releases(const ptxspec_releases *list,
                                          const char *intrinsic, int release) {
  for (; list->intrinsic; list++)
    if (strcmp(list->intrinsic, intrinsic) == 0)
      return !list->is_proposed && release >= list->first &&
             (list->last == 0 || release <= list->last);
  return -1;
}

#endif
