// Handles UTF-8 independently of the user's locale, which outputs must not
// depend on.
#ifndef PTXSPEC_BASE_UTF8_H
#define PTXSPEC_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// Reads one character and returns its size, or 0 if the bytes are not UTF-8.
size_t utf8_decode(const char *text, size_t size, uint32_t *code_point);
// The terminal columns that the text takes. A tab or a bad byte takes one.
size_t utf8_width(const char *text, size_t size);

#endif
