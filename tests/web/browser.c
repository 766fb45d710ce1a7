/* How bouton-web starts the browser. A script stands in for it, and opens nothing. */
#include <unistd.h>

#include "support/process.h"

/* Makes the script the only browser that a program with the scratch folder as its XDG folders can
 * find. The script records its process id and its argument. */
static void install_browser(const Scratch *scratch) {
  scratch_write(scratch, "browser", "echo \"$$ $1\" >new && mv new started && exec sleep 60\n");
  scratch_make_folder(scratch, "applications");
  scratch_write(scratch, "applications/stand-in.desktop",
                "[Desktop Entry]\nType=Application\nName=Stand-in\nExec=sh browser %u\n");
  scratch_write(scratch, "mimeapps.list",
                "[Default Applications]\nx-scheme-handler/http=stand-in.desktop\n");
}

static void test_browser_has_its_own_session(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  install_browser(scratch);
  g_autoptr(Process) server = process_start(
      scratch,
      "env XDG_CONFIG_HOME='%s' XDG_CONFIG_DIRS='%s' XDG_DATA_HOME='%s' XDG_DATA_DIRS='%s' "
      "DBUS_SESSION_BUS_ADDRESS=disabled: bouton-web",
      scratch, scratch, scratch, scratch);
  wait_while_running(server, scratch_has(scratch, "started"));
  g_autofree char *record = scratch_read(scratch, "started");
  char *address;
  GPid browser = (GPid)g_ascii_strtoll(record, &address, 10);
  g_assert_cmpint(browser, >, 1);

  kill(-server->pid, SIGINT); /* Ctrl-C signals the whole process group. */
  process_wait(server);
  GPid session = getsid(browser);
  g_assert_true(pid_is_alive(browser));
  kill(browser, SIGKILL);
  g_assert_cmpint(session, ==, browser);
  assert_status(server, 0);
  g_assert_cmpstr(g_strchug(address), ==, server->out);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/web/ctrl-c-does-not-reach-the-browser", test_browser_has_its_own_session);
  return g_test_run();
}
