/* Moves a thread from one processor to another. Linux may start a thread on its creator's
 * processor, and leave two that yield to each other there for tens of milliseconds while another is
 * idle. */
#pragma once

/* The number of the processor that runs the calling thread, or -1 if the system does not say. */
int processor_current(void);

/* If the calling thread is on this processor, moves it to another that it may use, if there is one.
 * It is then free again to run wherever it could before. Does nothing on other systems than Linux.
 */
void processor_leave(int processor);
