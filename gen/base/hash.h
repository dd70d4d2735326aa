// A hash of bytes that is the same on every machine.
#ifndef PTXSPEC_BASE_HASH_H
#define PTXSPEC_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

uint32_t hash_bytes(const void *bytes, size_t size);

#endif
