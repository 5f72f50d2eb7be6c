/* Starts other programs, never through a shell. */
#include "runtime-viewer/base/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void redirect(posix_spawn_file_actions_t *actions, int file, int stream) {
    if (file >= 0)
        posix_spawn_file_actions_adddup2(actions, file, stream);
    else
        posix_spawn_file_actions_addopen(actions, stream, "/dev/null", O_RDWR, 0);
}

/* Ctrl-C must end the child even where this thread blocks it. */
static void init_with_signals_unblocked(posix_spawnattr_t *attributes) {
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(attributes);
    posix_spawnattr_setsigmask(attributes, &none);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGMASK);
}

bool process_start(Process *process, const char *const *arguments, int input, int output,
                   const char *mend, Error *error) {
    *process = (Process){.log = memory_file("", 0, error)};
    if (process->log < 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    redirect(&actions, input, STDIN_FILENO);
    redirect(&actions, output, STDOUT_FILENO);
    redirect(&actions, process->log, STDERR_FILENO);
    posix_spawnattr_t attributes;
    init_with_signals_unblocked(&attributes);
    int problem = posix_spawnp(&process->id, arguments[0], &actions, &attributes,
                               (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (!problem)
        return true;
    close(process->log);
    process->id = 0;
    return fail(error, G2C_DEVICE_FAILED, "cannot start %s: %s; %s", arguments[0],
                strerror(problem), mend);
}

static int wait_for_end(Process *process) {
    int ending = 0;
    while (waitpid(process->id, &ending, 0) < 0 && errno == EINTR) {
    }
    process->id = 0;
    return ending;
}

static void fail_with_log(int log, int ending, g2c_status status, Error *error) {
    char text[G2C_ERROR_CAPACITY / 2];
    ssize_t length = pread(log, text, sizeof text, 0);
    while (length > 0 && text[length - 1] == '\n')
        length--;
    if (length > 0)
        fail(error, status, "%.*s", (int)length, text);
    else if (WIFSIGNALED(ending))
        fail(error, status, "%s", strsignal(WTERMSIG(ending)));
    else
        fail(error, status, "exit status %d", WEXITSTATUS(ending));
}

bool process_finish(Process *process, g2c_status status, Error *error) {
    int ending = wait_for_end(process);
    if (ending != 0)
        fail_with_log(process->log, ending, status, error);
    close(process->log);
    return ending == 0;
}

bool process_has_complained(const Process *process, Error *error) {
    struct stat log;
    if (fstat(process->log, &log) != 0 || log.st_size == 0)
        return false;
    fail_with_log(process->log, 0, G2C_BAD_INPUT, error);
    return true;
}

bool process_ends_within(const Process *process, double seconds) {
    enum { NAP_MICROSECONDS = 1000 };
    /* Counts naps, not the clock, since both processes may be suspended. */
    for (long naps = 0; (double)naps * NAP_MICROSECONDS < seconds * 1e6; naps++) {
        siginfo_t ending = {0};
        if (waitid(P_PID, (id_t)process->id, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
            ending.si_pid)
            return true;
        usleep(NAP_MICROSECONDS);
    }
    return false;
}

static pid_t parent_of(pid_t process) {
    char path[32], line[512] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", (int)process);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    read_fully(file, line, sizeof line - 1);
    close(file);
    const char *name_end = strrchr(line, ')'); /* "id (name) state parent ..." */
    return name_end ? (pid_t)strtol(name_end + strlen(") S"), NULL, 10) : 0;
}

/* A process group of its own would be simpler, but would keep Ctrl-C from it. */
static void terminate_family(pid_t parent) {
    kill(parent, SIGSTOP); /* so that it starts no more */
    DIR *all = opendir("/proc");
    for (const struct dirent *entry; all && (entry = readdir(all));) {
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process > 0 && parent_of(process) == parent)
            terminate_family(process);
    }
    if (all)
        closedir(all);
    kill(parent, SIGTERM);
    kill(parent, SIGCONT);
}

void process_stop_family(Process *process) {
    terminate_family(process->id);
    process_ends_within(process, 1);
    process_stop(process);
}

void process_stop(Process *process) {
    if (!process->id)
        return;
    kill(process->id, SIGKILL);
    wait_for_end(process);
    close(process->log);
}

int memory_file(const void *bytes, size_t size, Error *error) {
    int file = memfd_create("glsl2cuda", MFD_CLOEXEC);
    if (file >= 0 && write_fully(file, bytes, size) && lseek(file, 0, SEEK_SET) == 0)
        return file;
    fail(error, G2C_DEVICE_FAILED, "cannot make a file in memory: %s", strerror(errno));
    if (file >= 0)
        close(file);
    return -1;
}

char *descriptor_contents(int file, size_t *size, Error *error) {
    struct stat status;
    if (fstat(file, &status) != 0 || lseek(file, 0, SEEK_SET) != 0) {
        fail(error, G2C_DEVICE_FAILED, "cannot read a temporary file: %s", strerror(errno));
        return NULL;
    }
    char *bytes = new_zeroed((size_t)status.st_size + 1, 1, error);
    if (bytes)
        *size = read_fully(file, bytes, (size_t)status.st_size);
    return bytes;
}

void pipe_widen(int file) {
    fcntl(file, F_SETPIPE_SZ, WIDE_PIPE_SIZE);
}

size_t read_fully(int file, void *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        ssize_t count = TEMP_FAILURE_RETRY(read(file, (char *)bytes + done, size - done));
        if (count <= 0)
            break;
        done += (size_t)count;
    }
    return done;
}

bool write_fully(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(write(file, (const char *)bytes + done, size - done));
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}
