#include "driver/engine-flags.h"

#include "driver/plain.h"
#include "driver/process/bubblewrap.h"
#include "io/diagnostic.h"

void engine_flags_clear(EngineFlags *flags) {
  g_free(flags->proto);
  g_free(flags->sandbox);
  g_strfreev(flags->binds);
}

gboolean engine_flags_apply(const EngineFlags *flags, GStrv command, const Rules *rules,
                            EngineSpec *spec, GError **error) {
  Launch *launch = &spec->launch;
  launch->folder = g_strdup(flags->sandbox);
  if (!launch_set_words(launch, command, error) ||
      (flags->proto != NULL &&
       !engine_spec_set_protocol(spec, word_of(flags->proto), "--proto", error)) ||
      (spec->is_plain && !plain_check_rules(rules, error)))
    return FALSE;
  spec->is_told_moves = flags->legal;
  if (spec->is_plain && flags->legal)
    return input_error(error, "--proto plain reads only heaps, so it takes no --legal");
  if (launch_is_socket(launch) && (spec->is_plain || flags->sandbox != NULL))
    return input_error(error, "%s needs a process, and %s is a socket",
                       spec->is_plain ? "--proto plain" : "--sandbox", QUOTED(word_of(command[0])));
  if (flags->sandbox == NULL)
    return flags->binds == NULL || input_error(error, "--bind needs --sandbox");
  if (!g_file_test(flags->sandbox, G_FILE_TEST_IS_DIR))
    return input_error(error, "--sandbox needs the engine's folder, and %s is none",
                       QUOTED(word_of(flags->sandbox)));
  launch->sandbox = sandbox_new(flags->sandbox, flags->binds, error);
  return launch->sandbox != NULL && bubblewrap_check(launch->sandbox, error);
}

int engine_flags_print_error(const GError *error) {
  return error->code == BOUTON_ERROR_HOST ? print_failure("%s", error->message)
                                          : print_usage_error("%s", error->message);
}
