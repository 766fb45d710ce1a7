#include "solve/option-filter.h"

void option_filter_clear(OptionFilter *filter) {
  position_clear(&filter->option);
}

gboolean option_filter_visit(const Move *move, gpointer data) {
  OptionFilter *filter = data;
  position_copy(&filter->option, filter->position);
  rules_play(filter->rules, &filter->option, move);
  OptionTest result = filter->test(&filter->option, filter->test_data);
  return result == OPTION_FAILS || (result == OPTION_PASSES && filter->visit(move, filter->data));
}

gboolean option_filter_run(OptionFilter filter) {
  gboolean is_complete =
      rules_each_move(filter.rules, filter.position, option_filter_visit, &filter);
  option_filter_clear(&filter);
  return is_complete;
}
