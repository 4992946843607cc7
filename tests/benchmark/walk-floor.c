/* The floor for any eventlog loader on one core: read the file and step over
 * every event, keeping nothing. Prints the event count, block markers apart.
 * Build: cc -O2 -o walk-floor walk-floor.c */
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum
{
  CHUNK = 1 << 18,
  LONGEST_EVENT = 12 + 65535,
  VARIABLE = 0xffff,
  BLOCK_MARKER = 18
};

static uint8_t buffer[CHUNK + LONGEST_EVENT];
static uint16_t sizes[1 << 16];

static uint32_t
be16 (const uint8_t *p)
{
  return (uint32_t) p[0] << 8 | p[1];
}
static uint32_t
be32 (const uint8_t *p)
{
  return be16 (p) << 16 | be16 (p + 2);
}

/* Trusts its input: the header must be whole and lie in the first chunk. */
static const uint8_t *
read_header (const uint8_t *p)
{
  for (p += 8; memcmp (p, "etb", 4) == 0; p += 4)
    {
      sizes[be16 (p + 4)] = be16 (p + 6);
      p += 12 + be32 (p + 8);
      p += 4 + be32 (p);
    }
  return p + 12;
}

int
main (int argc, char **argv)
{
  int fd = argc == 2 ? open (argv[1], O_RDONLY) : -1;
  ssize_t got = fd < 0 ? -1 : read (fd, buffer, CHUNK);
  if (got < 8 || memcmp (buffer, "hdrb", 4) != 0)
    return fputs ("usage: walk-floor FILE.eventlog\n", stderr), 2;

  const uint8_t *p = read_header (buffer), *end = buffer + got;
  uint64_t events = 0;
  while (got > 0)
    {
      while (end - p >= 10)
        {
          uint32_t id = be16 (p), size = sizes[id];
          if (size == VARIABLE)
            size = end - p >= 12 ? 2 + be16 (p + 10) : 2;
          if (end - p < 10 + size)
            break;
          p += 10 + size;
          events += id != BLOCK_MARKER;
        }
      size_t left = end - p;
      memmove (buffer, p, left);
      got = read (fd, buffer + left, CHUNK);
      p = buffer;
      end = buffer + left + (got > 0 ? got : 0);
    }
  printf ("%llu\n", (unsigned long long) events);
  return 0;
}
