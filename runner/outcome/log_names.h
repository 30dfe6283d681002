// The versions, transports and plugins that an NCCL log names, spelt the same on every release.
#pragma once

#include "base/pool.h"

// Each adds to `found` the names that it does not yet have.
void log_add_versions(Pool *pool, const char *log, size_t size, GPtrArray *found);
void log_add_transports(Pool *pool, const char *log, size_t size, GPtrArray *found);
void log_add_plugins(Pool *pool, const char *log, size_t size, GPtrArray *found);
