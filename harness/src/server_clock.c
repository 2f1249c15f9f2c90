/* Puts a Postgres server's wall clock off by the milliseconds in OFFSET_FILE. server_clock.rs writes that file. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static int (*true_clock_gettime)(clockid_t, struct timespec *);
static const char *offsets;

static void fail(const char *what) {
    perror(what);
    _exit(1);
}

/* Postgres loads this as one of its shared_preload_libraries, too late to replace the C library's
   functions. So the server starts over, as the same process, with this in LD_PRELOAD instead. */
static void start_over(int argc, char **argv) {
    char *again[argc + 2];
    memcpy(again, argv, argc * sizeof *argv);
    again[argc] = "--shared_preload_libraries=";
    again[argc + 1] = NULL;
    setenv("LD_PRELOAD", LIBRARY_FILE, 1);
    execv(argv[0], again);
    fail(argv[0]);
}

/* Another library's constructor may ask for the time before ours has run. */
static void set_up(void) {
    int file = open(OFFSET_FILE, O_RDONLY);
    offsets = mmap(NULL, 1 + 2 * SLOT, PROT_READ, MAP_SHARED, file, 0);
    if (offsets == MAP_FAILED) {
        fail(OFFSET_FILE);
    }
    close(file);
    true_clock_gettime = dlsym(RTLD_NEXT, "clock_gettime");
}

__attribute__((constructor)) static void load(int argc, char **argv) {
    if (!getenv("LD_PRELOAD")) {
        start_over(argc, argv);
    }
    set_up();
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    if (!true_clock_gettime) {
        set_up();
    }
    int result = true_clock_gettime(clock, now);
    if (result == 0 && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) {
        int slot = __atomic_load_n(offsets, __ATOMIC_ACQUIRE) - '0';
        long long nanos = now->tv_sec * 1000000000LL + now->tv_nsec + atoll(offsets + 1 + slot * SLOT) * 1000000;
        *now = (struct timespec){nanos / 1000000000, nanos % 1000000000};
    }
    return result;
}

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

time_t time(time_t *copy) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (copy) {
        *copy = now.tv_sec;
    }
    return now.tv_sec;
}
