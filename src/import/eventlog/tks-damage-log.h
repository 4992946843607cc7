/* Says what an eventlog has lost, where, and the likely cause. */
#pragma once

#include "model/tks-run.h"

typedef enum
{
  TKS_LOSS_NONE,
  TKS_LOSS_TEAR,          /* Within a block of the global buffer. */
  TKS_LOSS_REST_OF_BLOCK, /* Of a capability's. */
  TKS_LOSS_GAP,           /* Between blocks. */
  TKS_LOSS_CUT,           /* The events stop short. Whether the log resumes is yet to be seen. */
} TksLossKind;

typedef struct
{
  TksLossKind kind;
  guint64 offset;
  guint64 length;
  guint16 cap;
  gboolean dropped_census;
  guint64 time_ns;
} TksLoss;

typedef struct
{
  TksRun *run;
  TksLoss pending;    /* Held back, since the next may continue it. */
  guint64 sound_ns;   /* The time of the last event of the latest block, so far. */
  gboolean has_ended; /* No event has come since the last end marker. */
} TksDamageLog;

void tks_damage_log_add (TksDamageLog *self, TksLoss loss);

/* Call it when sound events follow. A cut before a header is no damage: a connection ended there.
 */
void tks_damage_log_resume (TksDamageLog *self, gboolean follows_header);

/* @fault is why the input stopped early, if that is known. Nor is it damage if it @was_stopped. */
void tks_damage_log_finish (TksDamageLog *self, guint64 size, gboolean dropped_census,
                            const GError *fault, gboolean was_stopped);
