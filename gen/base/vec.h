// Growable arrays in an arena. A zeroed one is empty.
#ifndef PTXSPEC_BASE_VEC_H
#define PTXSPEC_BASE_VEC_H

#include "base/arena.h"

#include <stdint.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define VEC(Type)                                                              \
  struct {                                                                     \
    Type *items;                                                               \
    uint32_t count, capacity;                                                  \
  }

// `vec` is a pointer, and is evaluated more than once. The item must not push
// to the same array. A push may free the old items, so never push to a copy of
// an array that is still in use.
#define VEC_PUSH(arena, vec, ...)                                              \
  ((vec)->items = vec_reserve((arena), (vec)->items, (vec)->count,             \
                              &(vec)->capacity, sizeof(*(vec)->items)),        \
   (vec)->items[(vec)->count] = (__VA_ARGS__), (void)(vec)->count++)

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])

// Declares `item` as each element in turn, by value:
//   VEC_EACH(const Form *, form, spec->forms) { ... }
// `break` and `continue` work as in any loop.
#define VEC_EACH(Type, item, vec)                                              \
  VEC_LOOP(Type, item, vec, (vec).items[item##_index])

// The same, with `item` pointing at each element. In both, `item_index` is the
// element's position.
#define VEC_EACH_REF(Type, item, vec)                                          \
  VEC_LOOP(Type, item, vec, &(vec).items[item##_index])

#define VEC_LOOP(Type, item, vec, element)                                     \
  for (uint32_t item##_index = 0, item##_open = 0;                             \
       !item##_open && item##_index < (vec).count; item##_index++)             \
    for (Type item = (item##_open = 1, element); item##_open; item##_open = 0)
// NOLINTEND(bugprone-macro-parentheses)

// Makes room for one more item.
static inline void *vec_reserve(Arena *arena, void *items, uint32_t count,
                                uint32_t *capacity, size_t item_size) {
  if (items && count < *capacity)
    return items;
  size_t old_size = *capacity * item_size;
  *capacity = count ? count * 2 : 1;
  return arena_grow(arena, items, old_size, *capacity * item_size);
}

typedef VEC(const char *) Strings;

// Its arguments as an array that ends in NULL. None of them may be NULL, since
// that would silently cut the array short.
#define TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
