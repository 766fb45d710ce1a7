/* Keeps the published part of a quotient in the folder of saved tables. The candidate is not saved,
 * so a quotient without a period is built again from heap 0 before it can grow. */
#pragma once

#include "solve/misere/quotient.h"
#include "solve/saved/store.h"

/* Replaces the quotient's monoid and elements with saved ones, if those cover more heaps but none
 * above `max_heap`. Returns FALSE if the effort ran out; the same call then carries on. */
gboolean saved_quotient_load(Store *store, Quotient *quotient, guint64 max_heap, Effort *effort);

/* Saves the quotient if it has grown, and it is time to. */
void saved_quotient_save(Store *store, Quotient *quotient, SaveUrgency urgency);
