/* One line of a results file. Users store these, so what README.md says of them must keep holding:
 * a member may be added, but to remove one or change its meaning takes a new version. */
#pragma once

#include "driver/program-files.h"
#include "io/json-writer.h"
#include "suite/question.h"
#include "suite/suite.h"

#define RECORD_VERSION 1

/* Every line begins with this. */
#define RECORD_PREFIX "{\"version\":"

/* Which agent gave a result. Both members are borrowed. */
typedef struct {
  const char *command; /* A digest of how it is run. */
  ProgramFiles *files;
} AgentId;

/* Writes the members that describe the question and its answer into an open object. */
void record_write_question(const Question *question, JsonWriter *json);

/* Writes the members that name the rules into an open object. */
void record_write_rules(const Rules *rules, JsonWriter *json);

/* Appends the line with its newline. The digest of the agent's files comes last. */
void record_write(const Question *question, const Suite *suite, AgentId agent, GString *out);

/* Parses a line into a new question, and passes its digest of the agent's files, if it has one, to
 * program_files_compare. Returns NULL if the line is not a result of this command on this suite
 * under its rules. The error's message is then a predicate, such as "is from another suite". */
Question *record_parse(Word line, const Suite *suite, AgentId agent, GError **error);
