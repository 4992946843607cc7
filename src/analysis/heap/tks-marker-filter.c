#include "analysis/heap/tks-marker-filter.h"

static gboolean
matches_any (const char *text, GStrv parts, gboolean if_none)
{
  for (; parts != NULL && *parts != NULL; parts++)
    {
      if (**parts != '\0' && strstr (text, *parts) != NULL)
        return TRUE;
      if_none &= **parts == '\0';
    }
  return if_none;
}

TksMarkers
tks_markers_filter (const TksRun *run, const TksMarkerFilter *filter)
{
  gsize n_messages = filter->takes_messages ? run->messages.len : 0;
  gboolean needs_either = filter->included_outranks && filter->included != NULL
                          && filter->excluded != NULL;
  TksMarkers kept = { 0 };

  if (filter->takes_nothing)
    return kept;
  if (n_messages == 0 && matches_any ("", filter->included, TRUE)
      && matches_any ("", filter->excluded, TRUE))
    {
      tks_column_borrow (&kept, &run->markers);
      return kept;
    }

  for (gsize marker = 0, message = 0; marker < run->markers.len || message < n_messages;)
    {
      gboolean is_message_next = message < n_messages
                                 && (marker == run->markers.len
                                     || run->messages.at[message].time_ns
                                            < run->markers.at[marker].time_ns);
      TksMarker next = is_message_next ? run->messages.at[message++] : run->markers.at[marker++];

      if (matches_any (next.text, filter->included, TRUE)
              + !matches_any (next.text, filter->excluded, FALSE)
          >= (needs_either ? 1 : 2))
        tks_column_append (&kept, next);
    }
  return kept;
}
