/* To mark a move is to record that the value which it leaves is reached. Marks are kept for a group
 * of consecutive heaps, one in each lane, since the heaps that one move leaves of them are
 * consecutive too, and their values can be loaded together. */
#pragma once

#include <glib.h>

#define LANES 8
/* Work is estimated in marks, one mark being the cost of recording one option of one heap. */
#define MARKS_PER_NODE 128

/* For one value, whether each heap of a group is known to have a move that reaches it. */
typedef union {
  guint8 lane[LANES]; /* 1 if it has, and otherwise 0 */
  guint64 all_lanes;
} Marks;

/* Marks `value ^ others[lane]` in each lane. `marks` is indexed by value. The values are loaded two
 * to a word, because the loop is limited by memory accesses and the marks need one each. */
static inline void mark_lanes(Marks *restrict marks, const guint16 *restrict others, guint value) {
  const guint low_lane = G_BYTE_ORDER == G_LITTLE_ENDIAN ? 0 : 1;
  for (guint lane = 0; lane < LANES; lane += 2) {
    guint32 options;
    memcpy(&options, others + lane, sizeof options);
    options ^= value * 0x00010001U;
    marks[options & G_MAXUINT16].lane[lane + low_lane] = 1;
    marks[options >> 16].lane[lane + 1 - low_lane] = 1;
  }
}
