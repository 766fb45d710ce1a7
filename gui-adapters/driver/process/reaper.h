/* The reaper: a small process that stands between us and each program that we start.
 *
 *     adapter ── channel ── reaper ── program ── its descendants
 *
 * Killing a program's process group is not enough, since a descendant can leave the group, as
 * `timeout` and `setsid` do. The reaper is a Linux "child subreaper": whichever descendant loses
 * its parent becomes the reaper's child, so the reaper can find and kill them all. It does that
 * when the program exits, and when our end of the channel closes. The kernel closes that end
 * however we die, even by `kill -9`.
 *
 * On other systems the reaper can kill only the program's process group. */
#pragma once

#include "driver/process/launch.h"

/* The status with which shells report a program that could not be run. */
#define EXIT_CANNOT_RUN 127

typedef enum {
  REAPER_FORK_FAILED,    /* `value` is an errno. */
  REAPER_CHDIR_FAILED,   /* `value` is an errno. */
  REAPER_PIN_FAILED,     /* `value` is an errno. */
  REAPER_EXEC_FAILED,    /* `value` is an errno. */
  REAPER_SANDBOX_FAILED, /* `value` is bubblewrap's own status from waitpid. */
  REAPER_EXITED,         /* `value` is the status from waitpid. */
} ReaperEvent;

/* The first report on the channel says how the program ended, or why it never started. The channel
 * reaches its end once every descendant is gone. */
typedef struct {
  ReaperEvent event;
  int value;
} ReaperReport;

/* The descriptors that the reaper takes over, indexed by the number that each gets there. */
enum { REAPER_CHANNEL = 3, REAPER_N_FDS };

/* Becomes the reaper, and starts `argv` with the launch's folder, memory cap and CPU. If the launch
 * has a sandbox, `argv` is from bubblewrap_command. Call it in a
 * child just after fork. Other threads may have held locks at that moment, so it allocates nothing.
 */
G_NORETURN void reaper_run(const Launch *launch, char **argv, char **environment,
                           const int fds[REAPER_N_FDS]);
