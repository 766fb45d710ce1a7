/* One line of a results file. Users store these, so what README.md says of them must keep holding:
 * a member may be added, but to remove one or change its meaning takes a new version. */
#pragma once

#include "io/json-writer.h"
#include "suite/question.h"
#include "suite/suite.h"

#define RECORD_VERSION 1

/* Every line begins with this. */
#define RECORD_PREFIX "{\"version\":"

/* Writes the members that describe the question and its answer into an open object. */
void record_write_question(const Question *question, JsonWriter *json);

/* Writes the members that name the rules into an open object. */
void record_write_rules(const Rules *rules, JsonWriter *json);

/* Appends the line with its newline. `agent` is a digest of how the agent was run. */
void record_write(const Question *question, const Suite *suite, const char *agent, GString *out);

/* Parses a line into a new question, and says whether `agent` answered it. Returns NULL if the line
 * is not a result of this suite under its rules. The error's message is then a predicate, such as
 * "is from another suite". */
Question *record_parse(Word line, const Suite *suite, const char *agent, gboolean *is_same_agent,
                       GError **error);
