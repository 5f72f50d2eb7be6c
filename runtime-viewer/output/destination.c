/* A file that is written whole or not at all. */
#include "runtime-viewer/output/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Destination *unfinished;
static sigset_t endings;

static bool fail_writing(const Destination *destination, Error *error) {
    return fail(error, G2C_BAD_INPUT, "cannot write %s: %s", destination->path, strerror(errno));
}

bool destination_open(Destination *destination, const char *path, Error *error) {
    bool standard = strcmp(path, "-") == 0;
    *destination = (Destination){.path = standard ? "standard output" : path};
    if (standard
            ? !(destination->output.stream = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "wb"))
            : !output_open(&destination->output, path))
        return fail_writing(destination, error);
    pthread_mutex_lock(&lock);
    destination->next = unfinished;
    unfinished = destination;
    pthread_mutex_unlock(&lock);
    return true;
}

bool destination_write(Destination *destination, const void *bytes, size_t size, Error *error) {
    return fwrite(bytes, 1, size, destination->output.stream) == size ||
           fail_writing(destination, error);
}

bool destination_flush(Destination *destination, Error *error) {
    return fflush(destination->output.stream) == 0 || fail_writing(destination, error);
}

bool destination_close(Destination *destination, bool complete, Error *error) {
    complete = complete && destination_flush(destination, error);
    pthread_mutex_lock(&lock);
    Destination **link = &unfinished;
    while (*link != destination)
        link = &(*link)->next;
    *link = destination->next;
    if (complete)
        complete = output_commit(&destination->output) || fail_writing(destination, error);
    else
        output_abandon(&destination->output);
    pthread_mutex_unlock(&lock);
    return complete;
}

static void *await_ending(void *unused) {
    int number = 0;
    sigwait(&endings, &number);
    pthread_mutex_lock(&lock);
    for (const Destination *destination = unfinished; destination; destination = destination->next)
        if (destination->output.temporary)
            unlink(destination->output.temporary);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &endings, NULL);
    raise(number);
    return unused;
}

void destinations_guard(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* not nohup */
        sigaddset(&endings, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &endings, NULL);
    pthread_t thread;
    if (pthread_create(&thread, NULL, await_ending, NULL) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &endings, NULL);
}
