// One arena owns everything that a compilation keeps. A step that allocates a
// lot of temporary data uses an arena of its own. Running out of memory ends
// the program.
#ifndef PTXSPEC_BASE_ARENA_H
#define PTXSPEC_BASE_ARENA_H

#include <stddef.h>

#define PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A zeroed Arena is ready to use. Its blocks point back at it, so do not copy
// it.
typedef struct Arena {
  struct ArenaBlock *blocks;
  char *next;              // The next free byte for small allocations.
  size_t room, block_size; // Of the block that `next` is in.
  struct Arena *first_child, *next_sibling;
} Arena;

// Returns zeroed memory, and never NULL.
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t size);
// Enlarges an allocation, which may move. The added bytes are not zeroed.
__attribute__((returns_nonnull)) void *
arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size);
// Takes over an allocation of another arena, and returns its new address.
__attribute__((returns_nonnull)) void *arena_take(Arena *arena, void *memory,
                                                  size_t size);
// Returns an arena for another thread to use. It is released together with
// `arena`.
Arena *arena_child(Arena *arena);
// Frees everything; the arena can be used again.
void arena_release(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_alloc((arena), sizeof(Type)))
#define NEW_ARRAY(arena, Type, count)                                          \
  ((Type *)arena_alloc((arena), sizeof(Type) * (count)))

#endif
