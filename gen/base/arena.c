// Small allocations are cut from shared blocks. A large one has a block to
// itself, so that a growing buffer is resized instead of left behind.
#include "base/arena.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ArenaBlock {
  struct ArenaBlock *next, **link;
} ArenaBlock;

enum {
  FIRST_BLOCK_SIZE = 8 * 1024,
  BLOCK_SIZE = 512 * 1024,
  ALIGNMENT = alignof(int64_t)
};

// AddressSanitizer detects an overrun only if the allocation has its own block.
#if defined(__SANITIZE_ADDRESS__) || defined(PTXSPEC_SANITIZE)
enum { LARGE_SIZE = 0 };
#else
enum { LARGE_SIZE = BLOCK_SIZE / 16 };
#endif

static bool is_large(size_t size) { return size + 1 > LARGE_SIZE; }

static ArenaBlock *checked(ArenaBlock *block) {
  if (!block) {
    fputs("ptxspec: error: out of memory\n", stderr);
    exit(2);
  }
  return block;
}

static void *link_block(ArenaBlock *block) {
  *block->link = block;
  if (block->next)
    block->next->link = &block->next;
  return block + 1;
}

static void *add_block(Arena *arena, ArenaBlock *block) {
  *block = (ArenaBlock){.next = arena->blocks, .link = &arena->blocks};
  return link_block(block);
}

static void *add_zeroed_block(Arena *arena, size_t size) {
  return add_block(arena, checked(calloc(1, sizeof(ArenaBlock) + size)));
}

// Blocks start small and double, because many arenas are short-lived and stay
// small, and every block must be zeroed.
static void add_shared_block(Arena *arena, size_t wanted) {
  size_t size = arena->block_size ? arena->block_size * 2 : FIRST_BLOCK_SIZE;
  while (size <= wanted)
    size *= 2;
  arena->room = arena->block_size = size < BLOCK_SIZE ? size : BLOCK_SIZE;
  arena->next = add_zeroed_block(arena, arena->room);
}

void *arena_alloc(Arena *arena, size_t size) {
  if (is_large(size))
    return add_zeroed_block(arena, size);
  size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  if (size >= arena->room)
    add_shared_block(arena, size);
  void *memory = arena->next;
  arena->next += size;
  arena->room -= size;
  return memory;
}

void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size) {
  if (memory && is_large(old_size))
    return link_block(checked(
        realloc((ArenaBlock *)memory - 1, sizeof(ArenaBlock) + new_size)));
  void *moved =
      is_large(new_size)
          ? add_block(arena, checked(malloc(sizeof(ArenaBlock) + new_size)))
          : arena_alloc(arena, new_size);
  if (memory)
    memcpy(moved, memory, old_size);
  return moved;
}

void *arena_take(Arena *arena, void *memory, size_t size) {
  if (!is_large(size))
    return memcpy(arena_alloc(arena, size), memory, size);
  ArenaBlock *block = (ArenaBlock *)memory - 1;
  *block->link = block->next;
  if (block->next)
    block->next->link = block->link;
  return add_block(arena, block);
}

Arena *arena_child(Arena *arena) {
  Arena *child = NEW(arena, Arena);
  child->next_sibling = arena->first_child;
  arena->first_child = child;
  return child;
}

void arena_release(Arena *arena) {
  for (Arena *child = arena->first_child, *next; child; child = next) {
    next = child->next_sibling;
    arena_release(child);
  }
  for (ArenaBlock *block = arena->blocks, *next; block; block = next) {
    next = block->next;
    free(block);
  }
  *arena = (Arena){0};
}
