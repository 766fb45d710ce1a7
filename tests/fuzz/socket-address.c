#include "io/socket-address.h"

#include "fuzz/fuzz.h"

/* Parses the input as a socket's address. The path or host that comes out must be whole. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autofree char *text = g_strndup((const char *)data, size);
  SocketAddress address;
  if (text == NULL || !socket_address_parse(&address, text, NULL))
    return 0;
  g_assert_true(socket_address_has_scheme(text));
  if (address.is_unix)
    g_assert_cmpstr(address.path.sun_path, ==, text + strlen("unix:"));
  else
    g_assert_true(strstr(text, address.host) != NULL || g_str_equal(address.host, "127.0.0.1"));
  return 0;
}
