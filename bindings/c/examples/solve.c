/* Asks for a solution, a level and a Klotski's distance, and prints the answers. */

#include <stdio.h>
#include <string.h>

#include "slidewise.h"

int main(void) {
    const char *questions[] = {
        "{\"ask\":\"solve\",\"board\":\"1 0 3/4 2 5/7 8 6\",\"time_limit_ms\":100}",
        "{\"ask\":\"scramble\",\"size\":3,\"distance\":12,\"seed\":1}",
        "{\"ask\":\"distance\",\"board\":\"B A A C/B A A C/D F F E/D G H E/I . . J\"}",
    };
    int failed = 0;
    slidewise *solver = slidewise_new();
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
        char *answer = slidewise_ask(solver, questions[i]);
        puts(answer);
        /* A real program gives the answer to its JSON library. */
        failed |= strstr(answer, "\"error\":") != NULL;
        slidewise_free_answer(answer);
    }
    slidewise_free(solver);
    return failed;
}
