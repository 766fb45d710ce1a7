#include "web/seats.h"

/* A tab that has died cannot tell us so. */
#define IDLE_SECONDS 120
#define MOST_LOG_LINES 200

struct Seats {
  Supervisor *supervisor;
  GQueue all; /* the least recently used first */
};

typedef struct {
  Seats *seats;
  char *tab;
  Side side;
  Offer *offer;
  Opponent *opponent;
  SoupServerMessage *message; /* waiting for its move, or NULL */
  JsonArray *log;
  guint timer;
} Seat;

static void answer(Seat *seat, const char *move, const char *fault) {
  if (seat->message == NULL)
    return;
  JsonObject *reply = json_object_new();
  json_object_set_string_member(reply, "move", move);
  json_object_set_string_member(reply, "fault", fault);
  json_object_set_array_member(reply, "log", seat->log);
  seat->log = json_array_new();
  http_reply(seat->message, SOUP_STATUS_OK, reply);
  g_signal_handlers_disconnect_by_data(seat->message, seat);
  soup_server_message_unpause(seat->message);
  g_clear_object(&seat->message);
}

static void cancel(Seat *seat) {
  opponent_cancel(seat->opponent);
  answer(seat, NULL, NULL);
}

/* If libsoup gives up on a waiting request, as for a lost client, it may no longer be answered. */
static void on_finished(G_GNUC_UNUSED SoupServerMessage *message, gpointer data) {
  Seat *seat = data;
  opponent_cancel(seat->opponent);
  g_signal_handlers_disconnect_by_data(seat->message, seat);
  g_clear_object(&seat->message);
}

static void dismiss(gpointer data) {
  Seat *seat = data;
  cancel(seat);
  g_queue_remove(&seat->seats->all, seat);
  g_clear_handle_id(&seat->timer, g_source_remove);
  opponent_free(seat->opponent);
  json_array_unref(seat->log);
  g_free(seat->tab);
  g_free(seat);
}

static void on_line(Stream stream, const char *line, gpointer data) {
  Seat *seat = data;
  if (json_array_get_length(seat->log) == MOST_LOG_LINES)
    json_array_remove_element(seat->log, 0);
  g_autofree char *printable = text_printable(word_of(line), 1000);
  g_autofree char *entry = g_strconcat(transcript_mark(stream), printable, NULL);
  json_array_add_string_element(seat->log, entry);
}

static void on_move(const char *move, const char *fault, gpointer data) {
  Seat *seat = data;
  const Handshake *handshake = opponent_handshake(seat->opponent);
  if (handshake->name != NULL && *handshake->name != '\0')
    text_replace(&seat->offer->name, handshake->name);
  if (move != NULL)
    seat->offer->has_skill = handshake_has_option(handshake, "Skill Level");
  answer(seat, move, fault);
}

/* The tab's seat for that side, or else a new one if there is room or an idle one can make it. */
static Seat *take_seat(Seats *seats, const char *tab, Side side, Offer *offer) {
  Seat *spare = NULL;
  for (GList *link = seats->all.tail; link != NULL; link = link->prev) {
    Seat *seat = link->data;
    if (g_str_equal(seat->tab, tab) && seat->side == side) {
      if (seat->offer == offer)
        return seat;
      spare = seat;
      break;
    }
    if (seats->all.length == SEATS_LIMIT && seat->message == NULL)
      spare = seat;
  }
  if (spare != NULL)
    dismiss(spare);
  if (seats->all.length == SEATS_LIMIT)
    return NULL;
  Seat *seat = g_new(Seat, 1);
  *seat = (Seat){seats, g_strdup(tab), side, offer, .log = json_array_new()};
  seat->opponent = opponent_new(seats->supervisor, &offer->launch, offer->dialect, on_line, seat);
  return seat;
}

void seats_ask(Seats *seats, const char *tab, Offer *offer, const History *history, guint skill,
               SoupServerMessage *message) {
  Seat *seat = take_seat(seats, tab, history->position.side, offer);
  if (seat == NULL) {
    http_refuse(message, SOUP_STATUS_SERVICE_UNAVAILABLE,
                G_STRINGIFY(SEATS_LIMIT) " engines are thinking already; try again in a moment");
    return;
  }
  cancel(seat);
  g_queue_remove(&seats->all, seat);
  g_queue_push_tail(&seats->all, seat);
  g_clear_handle_id(&seat->timer, g_source_remove);
  seat->timer = g_timeout_add_once(IDLE_SECONDS * 1000, dismiss, seat);
  seat->message = g_object_ref(message);
  g_signal_connect(message, "finished", G_CALLBACK(on_finished), seat);
  soup_server_message_pause(message);
  opponent_ask(seat->opponent, history, skill, on_move, seat);
}

void seats_release(Seats *seats, const char *tab, gboolean closing) {
  for (GList *link = seats->all.head, *next; link != NULL; link = next) {
    next = link->next;
    Seat *seat = link->data;
    if (g_str_equal(seat->tab, tab) && closing)
      dismiss(seat);
    else if (g_str_equal(seat->tab, tab))
      cancel(seat);
  }
}

Seats *seats_new(Supervisor *supervisor) {
  Seats *seats = g_new0(Seats, 1);
  seats->supervisor = supervisor;
  return seats;
}

void seats_free(Seats *seats) {
  while (seats->all.length > 0)
    dismiss(g_queue_peek_head(&seats->all));
  g_free(seats);
}
