#pragma once

// The C API. Its rules:
//
// - A call that can fail returns HYDRASTORE_OK or the kind of failure. If `error` is not NULL, a
//   failure also sets *error to a message, which the caller gives to hydrastore_free.
// - Text is UTF-8, as a pointer and a length, and is copied where it is kept. Text that the library
//   hands to a callback has a NUL after it, and lasts until the callback returns.
// - A struct of options that is all zeros, or a NULL pointer to one, asks for the defaults. A NULL
//   report is not filled in.
// - A query calls `visit` for each result, on the caller's thread. If that returns other than 0,
//   the query ends with HYDRASTORE_CANCELLED. A callback must not throw or longjmp.
// - Any thread may use a store or a canceller. One thread uses a write at a time.
// - No exception leaves the library. It prints nothing, and never exits.
//
// database.h has the full contract of each call's namesake.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "hydrastore/export.h"

// NOLINTBEGIN(readability-identifier-naming, modernize-use-*): this is C.
#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  HYDRASTORE_OK,
  HYDRASTORE_INVALID_ARGUMENT,
  HYDRASTORE_NO_SUCH_GRAPH,
  HYDRASTORE_NO_SUCH_ENTITY,
  HYDRASTORE_NOT_A_STORE,
  HYDRASTORE_NEWER_FORMAT,
  HYDRASTORE_BUSY,
  HYDRASTORE_NEEDS_FORCE,
  HYDRASTORE_DAMAGED,
  HYDRASTORE_SYSTEM,
  HYDRASTORE_CANCELLED
} hydrastore_code;

enum { HYDRASTORE_CREATE, HYDRASTORE_WRITE, HYDRASTORE_READ, HYDRASTORE_GUEST };
enum { HYDRASTORE_DEBUG, HYDRASTORE_INFO, HYDRASTORE_WARNING, HYDRASTORE_ERROR };
enum { HYDRASTORE_SAME, HYDRASTORE_DIFFERENT, HYDRASTORE_FORGET, HYDRASTORE_NO_COUNTERPART };

typedef struct hydrastore_store hydrastore_store;
typedef struct hydrastore_write hydrastore_write;
typedef struct hydrastore_canceller hydrastore_canceller;

typedef struct {
  const char* data;  // May be NULL if `size` is 0.
  size_t size;
} hydrastore_text;

static inline hydrastore_text hydrastore_str(const char* terminated) {
  const hydrastore_text text = {terminated, strlen(terminated)};
  return text;
}

typedef struct {
  hydrastore_text head;
  hydrastore_text relation;
  hydrastore_text tail;
  hydrastore_text start;  // "1952", "1952-03" or "1952-03-11". Empty if it is unknown.
  hydrastore_text end;
  bool tail_is_literal;
} hydrastore_fact;

typedef struct {
  hydrastore_text source;
  hydrastore_text target;
  int verdict;  // HYDRASTORE_SAME...
  hydrastore_text author;
} hydrastore_judgement;

typedef struct {
  hydrastore_text source;  // The entity that was asked about.
  hydrastore_text graph;
  hydrastore_text id;
  hydrastore_text name;
  double confidence;
  bool accepted;
  bool judged;
} hydrastore_match;

typedef struct {
  uint64_t seq;
  bool linked;
  hydrastore_text source_graph;
  hydrastore_text source;
  hydrastore_text target_graph;
  hydrastore_text target;
  double confidence;
} hydrastore_change;

typedef struct {
  hydrastore_text name;
  uint64_t entities;
  uint64_t facts;
} hydrastore_graph;

typedef struct {
  uint64_t queued;
  uint64_t last_change;
  const hydrastore_graph* graphs;  // The reference first.
  size_t graph_count;
  hydrastore_text background_error;
} hydrastore_status;

typedef struct {
  int access;          // HYDRASTORE_CREATE...
  unsigned threads;    // 0 is one for each core.
  size_t cache_bytes;  // 0 is the default of options.h.
  bool align_in_background;
  // Both are called on any thread, and must not write to the store.
  void (*on_log)(void* context, int level, hydrastore_text line);
  void (*on_change)(void* context, const hydrastore_change* change);
  void* context;
} hydrastore_options;

typedef struct {
  bool no_align;  // Only queue the work.
  bool no_sync;   // Survive a crash, but not a power cut.
  bool replace_facts;
  bool replace_names;
  bool force;
  bool dry_run;
  hydrastore_text log;  // With `offset`, the write's token. Empty for none.
  uint64_t offset;
} hydrastore_write_options;

typedef struct {
  uint64_t write;  // For hydrastore_wait_for.
  uint64_t facts_added;
  uint64_t facts_removed;
  uint64_t names_added;
  uint64_t names_removed;
  uint64_t entities_added;
  uint64_t entities_removed;
  uint64_t not_found;
  bool replayed;  // The store had its token already, so it changed nothing.
} hydrastore_report;

HYDRASTORE_API const char* hydrastore_version(void);
HYDRASTORE_API void hydrastore_free(char* error);

// No other call on a store may be under way when it is closed. Each call that frees takes NULL.
HYDRASTORE_API hydrastore_code hydrastore_open(hydrastore_text folder,
                                               const hydrastore_options* options,
                                               hydrastore_store** store, char** error);
HYDRASTORE_API void hydrastore_close(hydrastore_store* store);
HYDRASTORE_API hydrastore_code hydrastore_refresh(hydrastore_store* store, char** error);

// Writing. A call that refuses its arguments adds nothing.
HYDRASTORE_API hydrastore_write* hydrastore_write_new(void);  // NULL if memory ran out.
HYDRASTORE_API void hydrastore_write_free(hydrastore_write* write);
HYDRASTORE_API hydrastore_code hydrastore_add_fact(hydrastore_write* write,
                                                   const hydrastore_fact* fact, char** error);
HYDRASTORE_API hydrastore_code hydrastore_retract_fact(hydrastore_write* write,
                                                       const hydrastore_fact* fact, char** error);
HYDRASTORE_API hydrastore_code hydrastore_add_name(hydrastore_write* write, hydrastore_text id,
                                                   hydrastore_text name, char** error);
HYDRASTORE_API hydrastore_code hydrastore_retract_name(hydrastore_write* write, hydrastore_text id,
                                                       hydrastore_text name, char** error);
HYDRASTORE_API hydrastore_code hydrastore_set_name_vector(hydrastore_write* write,
                                                          hydrastore_text id, const float* values,
                                                          size_t count, char** error);
HYDRASTORE_API hydrastore_code hydrastore_remove_entity(hydrastore_write* write, hydrastore_text id,
                                                        char** error);

// Leaves `write` empty, also if it fails. It can be filled again, and is still to be freed.
HYDRASTORE_API hydrastore_code hydrastore_apply(hydrastore_store* store, hydrastore_text graph,
                                                hydrastore_write* write,
                                                const hydrastore_write_options* options,
                                                hydrastore_report* report, char** error);
HYDRASTORE_API hydrastore_code hydrastore_remove_graph(hydrastore_store* store,
                                                       hydrastore_text graph,
                                                       const hydrastore_write_options* options,
                                                       hydrastore_report* report, char** error);
// Of the report, only `write` and `replayed` apply.
HYDRASTORE_API hydrastore_code
hydrastore_judge(hydrastore_store* store, hydrastore_text source_graph,
                 hydrastore_text target_graph, const hydrastore_judgement* judgements, size_t count,
                 const hydrastore_write_options* options, hydrastore_report* report, char** error);

// `found` is false, and `offset` 0, if no write came with a token of this log.
HYDRASTORE_API hydrastore_code hydrastore_last_offset(hydrastore_store* store, hydrastore_text log,
                                                      bool* found, uint64_t* offset, char** error);

// Aligning. Once a canceller is cancelled, every call that was given it ends soon, with
// HYDRASTORE_CANCELLED, and leaves its work queued. `canceller` may be NULL.
HYDRASTORE_API hydrastore_canceller* hydrastore_canceller_new(void);  // NULL if memory ran out.
HYDRASTORE_API void hydrastore_cancel(hydrastore_canceller* canceller);
HYDRASTORE_API void hydrastore_canceller_free(hydrastore_canceller* canceller);
HYDRASTORE_API hydrastore_code hydrastore_wait_for(hydrastore_store* store, uint64_t write,
                                                   const hydrastore_canceller* canceller,
                                                   char** error);
HYDRASTORE_API hydrastore_code hydrastore_align(hydrastore_store* store,
                                                const hydrastore_canceller* canceller,
                                                char** error);
HYDRASTORE_API hydrastore_code hydrastore_rebuild(hydrastore_store* store,
                                                  const hydrastore_canceller* canceller,
                                                  char** error);

// Asking.
typedef int (*hydrastore_match_visitor)(void* context, const hydrastore_match* match);
typedef int (*hydrastore_fact_visitor)(void* context, const hydrastore_fact* fact);
typedef int (*hydrastore_change_visitor)(void* context, const hydrastore_change* change);
typedef int (*hydrastore_status_visitor)(void* context, const hydrastore_status* status);
typedef int (*hydrastore_text_visitor)(void* context, hydrastore_text text);

// The accepted links or, if `top` is above 0, the best `top` candidates in each other graph.
HYDRASTORE_API hydrastore_code hydrastore_get(hydrastore_store* store, hydrastore_text graph,
                                              hydrastore_text id, size_t top,
                                              hydrastore_match_visitor visit, void* context,
                                              char** error);

// The same for all of a graph. `seq`, unless NULL, gets the last change that they reflect.
HYDRASTORE_API hydrastore_code hydrastore_export(hydrastore_store* store,
                                                 hydrastore_text source_graph,
                                                 hydrastore_text target_graph, size_t top,
                                                 hydrastore_match_visitor visit, void* context,
                                                 uint64_t* seq, char** error);

// An entity's facts or, if `id` is empty, the graph's. Unless both dates are empty, only those
// that overlap the time between them.
HYDRASTORE_API hydrastore_code hydrastore_facts(hydrastore_store* store, hydrastore_text graph,
                                                hydrastore_text id, hydrastore_text from,
                                                hydrastore_text to, hydrastore_fact_visitor visit,
                                                void* context, char** error);

// Each explanation is a JSON object. An empty `other_id` stands for the best candidate.
HYDRASTORE_API hydrastore_code hydrastore_explain(hydrastore_store* store, hydrastore_text graph,
                                                  hydrastore_text id, hydrastore_text other_id,
                                                  hydrastore_text_visitor visit, void* context,
                                                  char** error);

// The changes after *since, which moves on to each one that `visit` returns 0 for.
HYDRASTORE_API hydrastore_code hydrastore_changes(hydrastore_store* store, uint64_t* since,
                                                  hydrastore_change_visitor visit, void* context,
                                                  char** error);
HYDRASTORE_API hydrastore_code hydrastore_trim_changes(hydrastore_store* store, uint64_t through,
                                                       char** error);

HYDRASTORE_API hydrastore_code hydrastore_get_status(hydrastore_store* store,
                                                     hydrastore_status_visitor visit, void* context,
                                                     char** error);

// Visits what is wrong with the store: nothing, if it is sound.
HYDRASTORE_API hydrastore_code hydrastore_verify(hydrastore_store* store,
                                                 hydrastore_text_visitor visit, void* context,
                                                 char** error);
HYDRASTORE_API hydrastore_code hydrastore_backup(hydrastore_store* store, hydrastore_text folder,
                                                 char** error);

#ifdef __cplusplus
}
#endif
// NOLINTEND(readability-identifier-naming, modernize-use-*)
