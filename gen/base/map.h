// A hash table from bytes to pointers, in an arena. It cannot be iterated, so
// no output can depend on its order. Keys are not copied. Start one as `Map map
// = {.arena = arena};`.
#ifndef PTXSPEC_BASE_MAP_H
#define PTXSPEC_BASE_MAP_H

#include "base/arena.h"

typedef struct Map {
  Arena *arena;
  struct MapSlot *slots;
  struct MapEntry *entries;
  size_t count, capacity;
} Map;

// NULL if the key is missing.
void *map_get(const Map *map, const char *key);
// Stores `value`, which is not NULL, unless the key has one already. Returns
// that earlier value, or NULL.
void *map_add(Map *map, const char *key, const void *value);

void *map_get_bytes(const Map *map, const void *key, size_t size);
void *map_add_bytes(Map *map, const void *key, size_t size, const void *value);

#endif
