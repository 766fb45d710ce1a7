#include "web/routes.h"

#include "positions/sample.h"
#include "solve/skill.h"
#include "web/files.h"

#define LONGEST_TAB 64

typedef struct {
  Site *site;
  SoupServerMessage *message;
  JsonObject *body;
} Request;

static gboolean reply(const Request *request, JsonObject *object) {
  http_reply(request->message, SOUP_STATUS_OK, object);
  return TRUE;
}

static gboolean route_setup(const Request *request, GError **error) {
  Site *site = request->site;
  JsonObject *setup = json_object_new();
  JsonArray *engines = json_array_new();
  for (guint i = 0; i < site->offers->len; i++) {
    const Offer *offer = &g_array_index(site->offers, Offer, i);
    JsonObject *engine = json_object_new();
    json_object_set_string_member(engine, "name", offer->name);
    json_object_set_boolean_member(engine, "hasSkill", offer->has_skill);
    json_array_add_object_element(engines, engine);
  }
  json_object_set_array_member(setup, "engines", engines);
  g_auto(GStrv) examples = rules_examples();
  JsonArray *rules = json_array_new();
  for (GStrv name = examples; *name != NULL; name++)
    json_array_add_string_element(rules, *name);
  json_object_set_array_member(setup, "rules", rules);
  history_read(&site->history, &site->options.rules, "startpos", error);
  json_object_set_object_member(setup, "game", view_write_game(&site->history));
  json_object_set_int_member(setup, "skill", (gint64)site->options.skill);
  return reply(request, setup);
}

static gboolean route_view(const Request *request, GError **error) {
  Site *site = request->site;
  return view_read_game(request->body, &site->history, error) &&
         reply(request, view_write(&site->history, &site->grader));
}

static gboolean route_deal(const Request *request, GError **error) {
  Site *site = request->site;
  if (!view_read_game(request->body, &site->history, error))
    return FALSE;
  Rules rules = site->history.rules;
  g_auto(Position) opening = {0};
  sample_opening(grader_solver(&site->grader, &rules), &(Random){random_fresh_seed()}, &opening);
  history_begin(&site->history, &rules, &opening);
  return reply(request, view_write_game(&site->history));
}

static gboolean read_tab(const Request *request, const char **tab, GError **error) {
  *tab = "";
  return http_get_text(request->body, "tab", tab, error) &&
         (strlen(*tab) <= LONGEST_TAB ||
          input_error(error, "tab is at most %d bytes", LONGEST_TAB));
}

static gboolean route_move(const Request *request, GError **error) {
  Site *site = request->site;
  const char *tab;
  guint64 engine = 0, skill = SKILL_PERFECT;
  if (!read_tab(request, &tab, error) || !view_read_game(request->body, &site->history, error) ||
      !http_get_count(request->body, "engine", site->offers->len - 1, &engine, error) ||
      !http_get_count(request->body, "skill", SKILL_PERFECT, &skill, error))
    return FALSE;
  if (history_is_over(&site->history))
    return input_error(error, "the game is over");
  seats_ask(site->seats, tab, &g_array_index(site->offers, Offer, engine), &site->history,
            (guint)skill, request->message);
  return TRUE;
}

static gboolean route_stop(const Request *request, GError **error) {
  const char *tab;
  gboolean closing = FALSE;
  if (!read_tab(request, &tab, error) || !http_get_flag(request->body, "closing", &closing, error))
    return FALSE;
  seats_release(request->site->seats, tab, closing);
  return reply(request, json_object_new());
}

static gboolean route_open(const Request *request, G_GNUC_UNUSED GError **error) {
  const SoupMessageBody *file = soup_server_message_get_request_body(request->message);
  return reply(request, files_open(file->data, (gsize)file->length, &request->site->options.rules));
}

static gboolean route_save(const Request *request, GError **error) {
  Site *site = request->site;
  const char *white = "", *black = "";
  if (!view_read_game(request->body, &site->history, error) ||
      !http_get_text(request->body, "white", &white, error) ||
      !http_get_text(request->body, "black", &black, error))
    return FALSE;
  history_go_to(&site->history, history_length(&site->history));
  return reply(request, files_save(&site->history, &site->grader, white, black));
}

static const struct {
  const char *path;
  gboolean (*answer)(const Request *request, GError **error);
  gboolean takes_json;
} routes[] = {
    {"/api/setup", route_setup, FALSE}, {"/api/view", route_view, TRUE},
    {"/api/deal", route_deal, TRUE},    {"/api/move", route_move, TRUE},
    {"/api/stop", route_stop, TRUE},    {"/api/open", route_open, FALSE},
    {"/api/save", route_save, TRUE},
};

static void serve_page(SoupServerMessage *message, const char *path) {
  g_autofree char *name = g_strconcat("/page", g_str_equal(path, "/") ? "/index.html" : path, NULL);
  g_autoptr(GBytes) file = g_resources_lookup_data(name, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  if (file == NULL) {
    http_refuse(message, SOUP_STATUS_NOT_FOUND, "there is no such page");
    return;
  }
  const char *type = g_str_has_suffix(name, ".js")    ? "text/javascript; charset=utf-8"
                     : g_str_has_suffix(name, ".css") ? "text/css; charset=utf-8"
                     : g_str_has_suffix(name, ".svg") ? "image/svg+xml"
                                                      : "text/html; charset=utf-8";
  soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
  soup_server_message_set_response(message, type, SOUP_MEMORY_COPY, g_bytes_get_data(file, NULL),
                                   g_bytes_get_size(file));
}

static void on_request(G_GNUC_UNUSED SoupServer *server, SoupServerMessage *message,
                       const char *path, G_GNUC_UNUSED GHashTable *query, gpointer site) {
  const char *method = soup_server_message_get_method(message);
  for (gsize i = 0; i < G_N_ELEMENTS(routes); i++) {
    if (!g_str_equal(path, routes[i].path) || method != SOUP_METHOD_POST)
      continue;
    g_autoptr(GError) error = NULL;
    const SoupMessageBody *bytes = soup_server_message_get_request_body(message);
    g_autoptr(JsonObject) body =
        routes[i].takes_json ? http_parse_json(bytes->data, (gsize)bytes->length, &error) : NULL;
    if (error != NULL || !routes[i].answer(&(Request){site, message, body}, &error))
      http_refuse(message, SOUP_STATUS_BAD_REQUEST, error->message);
    return;
  }
  if (method == SOUP_METHOD_GET || method == SOUP_METHOD_HEAD)
    serve_page(message, path);
  else
    http_refuse(message, SOUP_STATUS_NOT_FOUND, "there is no such route");
}

void routes_add(SoupServer *server, Site *site) {
  soup_server_add_handler(server, NULL, on_request, site, NULL);
}
