/* What the header promises of bad arguments, of cancelling, and of calls from several threads. */

#define _POSIX_C_SOURCE 200809L
#undef NDEBUG

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "slidewise.h"

enum { THREADS = 4 };

static slidewise *solver;
static atomic_int has_answered;

static void expect(const slidewise *asked, const char *question, const char *part) {
    char *answer = slidewise_ask(asked, question);
    if (!strstr(answer, part)) fprintf(stderr, "expected %s in %s\n", part, answer);
    assert(strstr(answer, part));
    slidewise_free_answer(answer);
}

static void *ask_distance(void *unused) {
    expect(solver, "{\"ask\":\"distance\",\"board\":[[4,1,2],[5,0,3]]}", "\"length\":5");
    return unused;
}

/* Nothing proves this board, whose tiles are in reverse order, in the time of a test. */
static void *ask_for_ever(void *unused) {
    char question[400] = "{\"ask\":\"solve\",\"time_limit_ms\":1e12,\"memory\":\"32M\",\"board\":[";
    for (int tile = 48; tile > 0; tile--) sprintf(strchr(question, 0), "%d,", tile);
    expect(solver, strcat(question, "0]}"), "\"optimal\":false");
    has_answered = 1;
    return unused;
}

int main(void) {
    solver = slidewise_new();
    expect(NULL, "{}", "the solver is null");
    expect(solver, NULL, "the question is null");
    expect(solver, "{\"ask\":", "the question is no JSON");
    expect(solver, "\xff", "not UTF-8");
    expect(solver, "{\"ask\":\"solve\",\"\\u0000\":1}", "has no key");
    slidewise_cancel(NULL);
    slidewise_free_answer(NULL);
    slidewise_free(NULL);

    pthread_t threads[THREADS];
    assert(pthread_create(threads, NULL, ask_for_ever, NULL) == 0);
    while (!has_answered) {
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
        slidewise_cancel(solver);
    }
    pthread_join(*threads, NULL);

    /* These start after the cancellation, which must not touch them. */
    for (int i = 0; i < THREADS; i++) assert(pthread_create(threads + i, NULL, ask_distance, NULL) == 0);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    slidewise_free(solver);
    return 0;
}
