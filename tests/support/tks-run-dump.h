#pragma once

#include "model/tks-run.h"

/* A checksum of every table of a run, row numbers included, for telling whether two are equal. */
char *tks_run_dump (const TksRun *run);
