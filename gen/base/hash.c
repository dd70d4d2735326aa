// Texts tend to be long and similar, so they are hashed eight bytes at a time.
#include "base/hash.h"

#define MULTIPLIER UINT64_C(0x9E3779B97F4A7C15)

// A compiler makes this one load where the machine is little-endian.
static uint64_t word_at(const unsigned char *at) {
  return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 |
         (uint64_t)at[3] << 24 | (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 |
         (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;
}

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * MULTIPLIER;
  return hash ^ hash >> 29;
}

uint32_t hash_bytes(const void *bytes, size_t size) {
  const unsigned char *start = bytes;
  uint64_t hash = size, last = 0;
  for (size_t at = 0; at + sizeof hash < size; at += sizeof hash)
    hash = mix(hash, word_at(start + at));
  // The last word may overlap the one before it.
  if (size >= sizeof last)
    last = word_at(start + size - sizeof last);
  else
    for (size_t at = 0; at < size; at++)
      last = last << 8 | start[at];
  return (uint32_t)((mix(hash, last) * MULTIPLIER) >> 32);
}
