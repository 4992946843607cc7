gnome.yelp(
  'thunkscope',
  sources: [
    'compare.page',
    'damaged.page',
    'events.page',
    'index.page',
    'leak.page',
    'live.page',
    'overview.page',
    'pause.page',
    'record.page',
    'retainers.page',
    'share.page',
    'slow.page',
  ],
)
