#include "web/routes.h"

#include "positions/sample.h"
#include "solve/skill.h"
#include "web/board-json.h"
#include "web/gallery-json.h"
#include "web/pgn-json.h"

#define MAX_TAB_ID_LENGTH 64

typedef struct {
  App *app;
  SoupServerMessage *message;
  JsonObject *body; /* NULL if the route does not take JSON */
} Request;

/* Takes ownership of the object. Always returns TRUE, so that a route can end with this call. */
static gboolean reply(const Request *request, JsonObject *object) {
  http_reply(request->message, SOUP_STATUS_OK, object);
  return TRUE;
}

static gboolean route_setup(const Request *request, GError **error) {
  App *app = request->app;
  JsonObject *setup = json_object_new();
  JsonArray *engines = json_array_new();
  for (guint i = 0; i < app->engines->len; i++) {
    const EngineChoice *choice = &g_array_index(app->engines, EngineChoice, i);
    JsonObject *engine = json_object_new();
    json_object_set_string_member(engine, "name", choice->name);
    json_object_set_boolean_member(engine, "hasSkill", choice->has_skill);
    json_object_set_boolean_member(engine, "skillIsKnown", choice->skill_is_known);
    json_array_add_object_element(engines, engine);
  }
  json_object_set_array_member(setup, "engines", engines);
  g_auto(GStrv) examples = catalogue_names();
  JsonArray *rules = json_array_new();
  for (GStrv name = examples; *name != NULL; name++)
    json_array_add_string_element(rules, *name);
  json_object_set_array_member(setup, "rules", rules);
  history_parse(&app->history, &app->options.rules, "startpos", error);
  json_object_set_object_member(setup, "game", view_write_game(&app->history));
  json_object_set_int_member(setup, "skill", (gint64)app->options.skill);
  json_object_set_string_member(setup, "launch", app->launch_id);
  json_object_set_boolean_member(setup, "hasFile", app->file != NULL);
  return reply(request, setup);
}

static gboolean route_view(const Request *request, GError **error) {
  App *app = request->app;
  return view_read_game(request->body, &app->history, error) &&
         reply(request, view_write(&app->history, &app->grader));
}

/* Replies with a random opening under the rules of the request. */
static gboolean route_deal(const Request *request, GError **error) {
  App *app = request->app;
  if (!view_read_game(request->body, &app->history, error))
    return FALSE;
  const Rules *rules = &app->history.rules;
  g_auto(Position) opening = {0};
  Random random = {random_fresh_seed()};
  sample_opening(grader_solver(&app->grader, rules), &random, &opening);
  history_begin(&app->history, rules, &opening);
  return reply(request, view_write_game(&app->history));
}

static gboolean route_games(const Request *request, G_GNUC_UNUSED GError **error) {
  return reply(request, gallery_json_write());
}

static gboolean route_combine(const Request *request, GError **error) {
  History *history = &request->app->history;
  const char *text = "";
  Move pick;
  return view_read_game(request->body, history, error) &&
         http_get_string(request->body, "pick", &text, error) &&
         move_parse(&pick, word_of(text), error) &&
         reply(request, board_json_write_combinations(history, &pick));
}

/* The reply is sent later, by the pool, when the engine has started. */
static gboolean route_check(const Request *request, GError **error) {
  App *app = request->app;
  guint64 engine = 0;
  if (!view_read_game(request->body, &app->history, error) ||
      !http_get_number(request->body, "engine", app->engines->len - 1, &engine, error))
    return FALSE;
  opponent_pool_check(app->pool, &g_array_index(app->engines, EngineChoice, engine), &app->history,
                      request->message);
  return TRUE;
}

/* Each browser tab makes up an ID for itself, which keeps its engines apart from other tabs'. */
static gboolean read_tab_id(const Request *request, const char **tab_id, GError **error) {
  *tab_id = "";
  if (!http_get_string(request->body, "tab", tab_id, error))
    return FALSE;
  if (strlen(*tab_id) > MAX_TAB_ID_LENGTH)
    return limit_error(error, "tab is at most %d bytes", MAX_TAB_ID_LENGTH);
  return TRUE;
}

/* The reply is sent later, by the pool, when the engine has answered. */
static gboolean route_move(const Request *request, GError **error) {
  App *app = request->app;
  const char *tab_id;
  guint64 engine = 0, skill = SKILL_PERFECT;
  if (!read_tab_id(request, &tab_id, error) ||
      !view_read_game(request->body, &app->history, error) ||
      !http_get_number(request->body, "engine", app->engines->len - 1, &engine, error) ||
      !http_get_number(request->body, "skill", SKILL_PERFECT, &skill, error))
    return FALSE;
  if (history_is_over(&app->history))
    return input_error(error, "the game is over");
  opponent_pool_ask(app->pool, tab_id, &g_array_index(app->engines, EngineChoice, engine),
                    &app->history, (guint)skill, request->message);
  return TRUE;
}

/* The reply is sent later, by the analyst. */
static gboolean route_analyse(const Request *request, GError **error) {
  App *app = request->app;
  const char *tab_id;
  if (!read_tab_id(request, &tab_id, error) || !view_read_game(request->body, &app->history, error))
    return FALSE;
  analyst_ask(app->analyst, tab_id, &app->history, request->message);
  return TRUE;
}

static gboolean route_stop(const Request *request, GError **error) {
  const char *tab_id;
  gboolean closing = FALSE;
  if (!read_tab_id(request, &tab_id, error) ||
      !http_get_boolean(request->body, "closing", &closing, error))
    return FALSE;
  if (closing) {
    opponent_pool_close_tab(request->app->pool, tab_id);
    analyst_cancel_tab(request->app->analyst, tab_id);
  } else {
    opponent_pool_cancel_tab(request->app->pool, tab_id);
  }
  return reply(request, json_object_new());
}

static gboolean route_open(const Request *request, G_GNUC_UNUSED GError **error) {
  const SoupMessageBody *file = soup_server_message_get_request_body(request->message);
  return reply(request,
               pgn_json_import(file->data, (gsize)file->length, &request->app->options.rules));
}

static gboolean route_file(const Request *request, GError **error) {
  if (request->app->file == NULL)
    return input_error(error, "bouton-web was started without a file");
  return reply(request, json_object_ref(request->app->file));
}

static gboolean route_save(const Request *request, GError **error) {
  App *app = request->app;
  if (!view_read_game(request->body, &app->history, error))
    return FALSE;
  history_go_to(&app->history, history_length(&app->history));
  JsonObject *saved = pgn_json_export(&app->history, &app->grader, request->body, error);
  return saved != NULL && reply(request, saved);
}

typedef struct {
  const char *path;
  /* Replies and returns TRUE, or returns FALSE with an error, which is sent with status 400. */
  gboolean (*handle)(const Request *request, GError **error);
  gboolean takes_json;
} Route;

static const Route routes[] = {
    {"/api/setup", route_setup, FALSE},    {"/api/view", route_view, TRUE},
    {"/api/deal", route_deal, TRUE},       {"/api/move", route_move, TRUE},
    {"/api/stop", route_stop, TRUE},       {"/api/open", route_open, FALSE},
    {"/api/save", route_save, TRUE},       {"/api/file", route_file, FALSE},
    {"/api/analyse", route_analyse, TRUE}, {"/api/games", route_games, FALSE},
    {"/api/combine", route_combine, TRUE}, {"/api/check", route_check, TRUE},
};

static const char *content_type_of(const char *name) {
  if (g_str_has_suffix(name, ".js"))
    return "text/javascript; charset=utf-8";
  if (g_str_has_suffix(name, ".css"))
    return "text/css; charset=utf-8";
  if (g_str_has_suffix(name, ".svg"))
    return "image/svg+xml";
  return "text/html; charset=utf-8";
}

/* The page's files are compiled into the program, so no path can reach the file system. */
static void serve_page(SoupServerMessage *message, const char *path) {
  g_autofree char *name = g_strconcat("/page", g_str_equal(path, "/") ? "/index.html" : path, NULL);
  g_autoptr(GBytes) file = g_resources_lookup_data(name, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  if (file == NULL) {
    http_reply_error(message, SOUP_STATUS_NOT_FOUND, "there is no such page");
    return;
  }
  soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
  soup_server_message_set_response(message, content_type_of(name), SOUP_MEMORY_COPY,
                                   g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

static const Route *find_route(const char *path) {
  for (gsize i = 0; i < G_N_ELEMENTS(routes); i++)
    if (g_str_equal(path, routes[i].path))
      return &routes[i];
  return NULL;
}

static void serve_route(const Route *route, App *app, SoupServerMessage *message) {
  g_autoptr(GError) error = NULL;
  const SoupMessageBody *bytes = soup_server_message_get_request_body(message);
  g_autoptr(JsonObject) body =
      route->takes_json ? http_parse_json(bytes->data, (gsize)bytes->length, &error) : NULL;
  Request request = {.app = app, .message = message, .body = body};
  if (error != NULL || !route->handle(&request, &error))
    http_reply_error(message, SOUP_STATUS_BAD_REQUEST, error->message);
}

static void on_request(G_GNUC_UNUSED SoupServer *server, SoupServerMessage *message,
                       const char *path, G_GNUC_UNUSED GHashTable *query, gpointer app) {
  /* libsoup interns the names of methods, so they can be compared as pointers. */
  const char *method = soup_server_message_get_method(message);
  const Route *route = find_route(path);
  if (method == SOUP_METHOD_POST && route != NULL)
    serve_route(route, app, message);
  else if (method == SOUP_METHOD_GET || method == SOUP_METHOD_HEAD)
    serve_page(message, path);
  else
    http_reply_error(message, SOUP_STATUS_NOT_FOUND, "there is no such route");
}

void routes_add(SoupServer *server, App *app) {
  soup_server_add_handler(server, NULL, on_request, app, NULL);
}
