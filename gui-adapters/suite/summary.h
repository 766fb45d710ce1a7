/* The summary of a finished suite, for a person or for a program. */
#pragma once

#include "suite/score.h"
#include "suite/suite.h"

void summary_write_text(const Suite *suite, const Score *score, GString *out);

/* Appends one object and a newline. */
void summary_write_json(const Suite *suite, const Score *score, GString *out);
