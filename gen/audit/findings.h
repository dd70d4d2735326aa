// What the checks of `audit` share.
#ifndef PTXSPEC_AUDIT_FINDINGS_H
#define PTXSPEC_AUDIT_FINDINGS_H

#include "audit/audit.h"

typedef struct AuditFinding {
  const char *path;
  uint32_t line;
  const char *text;
} AuditFinding;

typedef struct Audit {
  Arena *arena;
  Tree *tree;
  const Records *records;
  const Source *docs;
  bool is_markdown;
  VEC(AuditFinding) findings;
  size_t declare_count, link_count;
} Audit;

PRINTF_LIKE(5, 6)
void add_finding(Audit *audit, const char *path, uint32_t line,
                 const char *name, const char *format, ...);

void audit_declares(Audit *audit);
void audit_links(Audit *audit);

#endif
