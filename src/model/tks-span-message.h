/* The messages with which programs mark their spans. docs/figures.md lists the forms. */
#pragma once

#include <glib.h>

/* opentelemetry-haskell's binary messages are kept as these, with the span's id and its name. */
#define TKS_OTEL_BEGIN "OT:begin "
#define TKS_OTEL_END "OT:end "

#define TKS_GHC_ALLOCS "GHC:allocs:"

/* Its texts are parts of the message. */
typedef struct
{
  gboolean is_start;
  const char *key; /* That a start shares with its stop; NULL if @id serves for that. */
  guint64 id;
  const char *name;
  gsize name_length;
  const char *module; /* That GHC was compiling; or NULL. */
  gsize module_length;
} TksSpanMessage;

/* Returns FALSE for any other text. */
gboolean tks_span_message_parse (const char *text, TksSpanMessage *message);

/* GHC writes these markers beside its messages: a copy of each, and its allocation counter. */
gboolean tks_is_timing_marker (const char *text);
