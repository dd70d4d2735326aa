#include "base/map.h"

#include "base/hash.h"

#include <string.h>

// Probing the slots causes most cache misses, so slots are kept small. The
// entries are stored separately, in insertion order.
typedef struct MapSlot {
  uint32_t hash;
  uint32_t number; // The entry's index plus 1, or 0 if the slot is free.
} MapSlot;

typedef struct MapEntry {
  const void *key;
  const void *value;
  size_t size;
} MapEntry;

// Returns the key's slot, or the free slot where it belongs.
static MapSlot *find(const Map *map, const void *key, size_t size,
                     uint32_t hash) {
  for (size_t at = hash;; at++) {
    MapSlot *slot = &map->slots[at & (map->capacity - 1)];
    if (slot->number == 0)
      return slot;
    const MapEntry *entry = &map->entries[slot->number - 1];
    if (slot->hash == hash && entry->size == size &&
        memcmp(entry->key, key, size) == 0)
      return slot;
  }
}

static size_t room_of(size_t capacity) { return capacity / 4 * 3; }

static void enlarge(Map *map, size_t count) {
  Map old = *map;
  for (map->capacity = 8; room_of(map->capacity) < count;)
    map->capacity *= 2;
  map->slots = NEW_ARRAY(map->arena, MapSlot, map->capacity);
  map->entries = arena_grow(map->arena, old.entries,
                            room_of(old.capacity) * sizeof(MapEntry),
                            room_of(map->capacity) * sizeof(MapEntry));
  for (size_t i = 0; i < old.capacity; i++) {
    size_t at = old.slots[i].hash;
    if (old.slots[i].number == 0)
      continue;
    while (map->slots[at & (map->capacity - 1)].number)
      at++;
    map->slots[at & (map->capacity - 1)] = old.slots[i];
  }
}

static void *value_in(const Map *map, const MapSlot *slot) {
  return slot->number ? (void *)map->entries[slot->number - 1].value : NULL;
}

void *map_get_bytes(const Map *map, const void *key, size_t size) {
  if (map->count == 0)
    return NULL;
  return value_in(map, find(map, key, size, hash_bytes(key, size)));
}

void *map_add_bytes(Map *map, const void *key, size_t size, const void *value) {
  if (map->count == room_of(map->capacity))
    enlarge(map, map->count + 1);
  uint32_t hash = hash_bytes(key, size);
  MapSlot *slot = find(map, key, size, hash);
  if (slot->number)
    return value_in(map, slot);
  map->entries[map->count++] = (MapEntry){key, value, size};
  *slot = (MapSlot){hash, (uint32_t)map->count};
  return NULL;
}

void *map_get(const Map *map, const char *key) {
  return map_get_bytes(map, key, strlen(key));
}

void *map_add(Map *map, const char *key, const void *value) {
  return map_add_bytes(map, key, strlen(key), value);
}
