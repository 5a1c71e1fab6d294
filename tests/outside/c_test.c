// Drives the C API from C. It prints only what fails, so that any other output is the library's.

#include <hydrastore/c.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                    \
  if (!(condition)) {                                       \
    printf("line %d: %s\n", __LINE__, #condition);          \
    if (error != NULL) printf("  last error: %s\n", error); \
    exit(1);                                                \
  }
#define OK(call) CHECK((call) == HYDRASTORE_OK)
#define FAILS(call, code, words)                           \
  CHECK((call) == (code) && strstr(error, words) != NULL); \
  hydrastore_free(error);                                  \
  error = NULL
#define S hydrastore_str

static char* error;
static hydrastore_store* store;
static hydrastore_write* batch;

// What the visitors have been told, as text.
static char told[1 << 14];

static int Tell(void* context, hydrastore_text text) {
  CHECK(context == told && text.data[text.size] == '\0');
  CHECK(strlen(told) + text.size + 1 < sizeof told);
  strcat(strcat(told, text.data), " ");
  return 0;
}

static bool Told(const char* expected) {
  const bool same = strcmp(told, expected) == 0;
  if (!same) printf("told: %s\n", told);
  told[0] = '\0';
  return same;
}

static int TellMatch(void* context, const hydrastore_match* match) {
  CHECK(match->accepted && match->confidence > 0.5 && match->confidence <= 1);
  return Tell(context, match->source) + Tell(context, S(match->judged ? "==" : "=")) +
         Tell(context, match->id);
}

static int TellFact(void* context, const hydrastore_fact* fact) {
  return Tell(context, fact->head) + Tell(context, fact->tail) + Tell(context, fact->end) +
         Tell(context, S(fact->tail_is_literal ? "literal" : "entity"));
}

static int TellChange(void* context, const hydrastore_change* change) {
  return Tell(context, S(change->linked ? "+" : "-")) + Tell(context, change->source) +
         Tell(context, change->target);
}

static int StopAtThird(void* context, const hydrastore_change* change) {
  return context == NULL && change->seq == 3;
}

static int KeepStatus(void* context, const hydrastore_status* status) {
  CHECK(strcmp(status->graphs[0].name.data, "atlas") == 0 && status->graphs[0].facts == 3);
  *(hydrastore_status*)context = *status;
  return 0;
}

static hydrastore_status Status(void) {
  hydrastore_status status;
  OK(hydrastore_get_status(store, KeepStatus, &status, &error));
  return status;
}

typedef struct {
  bool is_held;
  uint64_t seq;
} Heard;

static void OnLog(void* context, int level, hydrastore_text line) {
  if (level == HYDRASTORE_INFO && strstr(line.data, "c.store") != NULL)
    ((Heard*)context)->is_held = true;
}

static void OnChange(void* context, const hydrastore_change* change) {
  ((Heard*)context)->seq = change->seq;
}

static void AddKeepers(const char* first, const char* second, const char* third,
                       const char* light) {
  const hydrastore_fact facts[] = {
      {S(first), S("kept"), S(light), S("1871-04-12"), S("1880-09-30"), false},
      {S(second), S("kept"), S(light), S("1880-10-02"), S("1902-06-15"), false},
      {S(third), S("kept"), S(light), S("1902-06-18"), S("1911-02-07"), false}};
  for (int at = 0; at < 3; ++at) OK(hydrastore_add_fact(batch, &facts[at], &error));
}

static void WritesAndCancels(void) {
  hydrastore_report report;
  AddKeepers("t1", "t2", "t3", "t0");
  OK(hydrastore_apply(store, S("atlas"), batch, NULL, &report, &error));
  CHECK(report.facts_added == 3 && report.entities_added == 4 && !report.replayed);

  const hydrastore_write_options later = {.no_align = true, .log = S("wal"), .offset = 7};
  AddKeepers("s1", "s2", "s3", "s0");
  OK(hydrastore_apply(store, S("archive"), batch, &later, &report, &error));
  hydrastore_canceller* canceller = hydrastore_canceller_new();
  hydrastore_cancel(canceller);
  FAILS(hydrastore_align(store, canceller, &error), HYDRASTORE_CANCELLED, "queued");
  hydrastore_canceller_free(canceller);
  CHECK(Status().queued > 0);
  OK(hydrastore_wait_for(store, report.write, NULL, &error));
  CHECK(Status().queued == 0);

  bool found = false;
  uint64_t offset = 0;
  OK(hydrastore_last_offset(store, S("wal"), &found, &offset, &error));
  CHECK(found && offset == 7);
  OK(hydrastore_remove_entity(batch, S("s1"), &error));
  OK(hydrastore_apply(store, S("archive"), batch, &later, &report, &error));
  CHECK(report.replayed && report.entities_removed == 0);
}

static void Answers(void) {
  const hydrastore_text unterminated = {"s2 and more", 2};
  OK(hydrastore_get(store, S("archive"), unterminated, 0, TellMatch, told, &error));
  CHECK(Told("s2 = t2 "));
  uint64_t seq = 0;
  OK(hydrastore_export(store, S("atlas"), S("archive"), 0, TellMatch, told, &seq, &error));
  CHECK(Told("t0 = s0 t1 = s1 t2 = s2 t3 = s3 ") && seq == 4);
  OK(hydrastore_explain(store, S("archive"), S("s2"), S(""), Tell, told, &error));
  CHECK(told[0] == '{' && strstr(told, "\"outcome\":\"accepted\"") != NULL);
  told[0] = '\0';
}

static void JudgesAndFollowsTheFeed(void) {
  uint64_t since = 0;
  FAILS(hydrastore_changes(store, &since, StopAtThird, NULL, &error), HYDRASTORE_CANCELLED,
        "visitor");
  CHECK(since == 2);
  const hydrastore_judgement said[] = {{S("s1"), S("t1"), HYDRASTORE_DIFFERENT, S("ada")},
                                       {S("s2"), S("t2"), HYDRASTORE_SAME, {NULL, 0}}};
  OK(hydrastore_judge(store, S("archive"), S("atlas"), said, 2, NULL, NULL, &error));
  since = 4;
  OK(hydrastore_changes(store, &since, TellChange, told, &error));
  CHECK(Told("- s1 t1 ") && since == 5);
  OK(hydrastore_rebuild(store, NULL, &error));
  OK(hydrastore_get(store, S("archive"), S("s2"), 0, TellMatch, told, &error));
  CHECK(Told("s2 == t2 "));
  OK(hydrastore_trim_changes(store, 4, &error));
  since = 0;
  FAILS(hydrastore_changes(store, &since, TellChange, told, &error), HYDRASTORE_INVALID_ARGUMENT,
        "trimmed");
}

static void TakesAway(void) {
  const hydrastore_fact height = {S("s9"), S("height"), S("31 m"), {NULL, 0}, S("1900"), true};
  const float vector[] = {0.5F, -1};
  hydrastore_report report;
  OK(hydrastore_add_fact(batch, &height, &error));
  OK(hydrastore_add_name(batch, S("s9"), S("Skerry"), &error));
  OK(hydrastore_set_name_vector(batch, S("s9"), vector, 2, &error));
  OK(hydrastore_apply(store, S("notes"), batch, NULL, NULL, &error));
  OK(hydrastore_facts(store, S("notes"), S("s9"), S("1901"), S(""), TellFact, told, &error));
  CHECK(Told(""));
  OK(hydrastore_facts(store, S("notes"), S("s9"), S(""), S(""), TellFact, told, &error));
  CHECK(Told("s9 31 m 1900 literal "));
  OK(hydrastore_retract_fact(batch, &height, &error));
  OK(hydrastore_retract_name(batch, S("s9"), S("Skerry"), &error));
  OK(hydrastore_apply(store, S("notes"), batch, NULL, &report, &error));
  CHECK(report.facts_removed == 1 && report.names_removed == 1);
  CHECK(Status().graph_count == 3);
  OK(hydrastore_remove_graph(store, S("notes"), NULL, NULL, &error));
  CHECK(Status().graph_count == 2);
}

static void RefusesBadInput(void) {
  const hydrastore_code invalid = HYDRASTORE_INVALID_ARGUMENT;
  hydrastore_store* other = store;
  FAILS(hydrastore_open(S("c.store"), NULL, &other, &error), HYDRASTORE_BUSY, "c.store");
  CHECK(other == NULL);
  FAILS(hydrastore_open(S("c.store"), &(hydrastore_options){.access = 9}, &other, &error), invalid,
        "access");
  FAILS(hydrastore_open((hydrastore_text){"a\0b", 3}, NULL, &other, &error), invalid, "NUL");
  FAILS(hydrastore_get(store, S("atlas"), S("t9"), 0, TellMatch, told, &error),
        HYDRASTORE_NO_SUCH_ENTITY, "t9");
  FAILS(hydrastore_get(store, S("globe"), S("t1"), 0, TellMatch, told, &error),
        HYDRASTORE_NO_SUCH_GRAPH, "globe");
  FAILS(hydrastore_get(NULL, S("atlas"), S("t1"), 0, TellMatch, told, &error), invalid, "NULL");
  FAILS(hydrastore_get(store, S("atlas"), S("t1"), 0, NULL, NULL, &error), invalid, "NULL");
  FAILS(hydrastore_add_name(batch, (hydrastore_text){NULL, 2}, S("x"), &error), invalid, "NULL");
  FAILS(hydrastore_add_name(batch, S("t1"), S("\xff"), &error), invalid, "UTF-8");
  const hydrastore_fact undated = {S("a"), S("r"), S("b"), S("soon"), S(""), false};
  FAILS(hydrastore_add_fact(batch, &undated, &error), invalid, "soon");
  CHECK(hydrastore_add_fact(batch, &undated, NULL) == invalid);
  const hydrastore_judgement odd = {S("s1"), S("t1"), 256, S("")};
  FAILS(hydrastore_judge(store, S("archive"), S("atlas"), &odd, 1, NULL, NULL, &error), invalid,
        "verdict");
  FAILS(hydrastore_apply(store, S("atlas"), batch,
                         &(hydrastore_write_options){.replace_facts = true}, NULL, &error),
        HYDRASTORE_NEEDS_FORCE, "3 facts");
}

int main(void) {
  Heard heard = {false, 0};
  const hydrastore_options options = {
      .threads = 1, .on_log = OnLog, .on_change = OnChange, .context = &heard};
  CHECK(strchr(hydrastore_version(), '.') != NULL);
  OK(hydrastore_open(S("c.store"), &options, &store, &error));
  batch = hydrastore_write_new();
  WritesAndCancels();
  Answers();
  JudgesAndFollowsTheFeed();
  TakesAway();
  RefusesBadInput();
  const uint64_t last_change = Status().last_change;
  OK(hydrastore_backup(store, S("c-copy.store"), &error));
  hydrastore_write_free(batch);
  hydrastore_close(store);
  CHECK(heard.is_held && heard.seq == last_change);

  OK(hydrastore_open(S("c-copy.store"), &(hydrastore_options){.access = HYDRASTORE_READ}, &store,
                     &error));
  OK(hydrastore_refresh(store, &error));
  OK(hydrastore_verify(store, Tell, told, &error));
  CHECK(Told("") && Status().last_change == last_change);
  hydrastore_close(store);
  return 0;
}
