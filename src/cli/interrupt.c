#include "cli/interrupt.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGXCPU};

/* Wakes the guard's thread after a crash, or to let it go. Without a guard it does nothing. */
enum { WAKING_SIGNAL = SIGURG };

/* The thread that crashed may hold a lock that the guard needs. */
enum { CLEANING_SECONDS = 2 };

/* A signal handler has no way to pass this on but a global. */
static atomic_int crash_signal;

struct InterruptGuard {
    Staging *staging;
    Console *console;
    sigset_t awaited, blocked_before;
    pthread_t thread;
    bool has_thread;
    atomic_bool is_released;
};

/* Ends the program by the signal itself, so that a calling shell stops too. */
static void *await_signal(void *data)
{
    InterruptGuard *guard = data;
    int number = WAKING_SIGNAL;
    while (number == WAKING_SIGNAL && !guard->is_released && !crash_signal)
        sigwait(&guard->awaited, &number);
    number = crash_signal ? crash_signal : number;
    if (number == WAKING_SIGNAL)
        return NULL;
    staging_abandon(guard->staging);
    console_end_progress(guard->console);
    pthread_sigmask(SIG_UNBLOCK, &guard->awaited, NULL);
    (void)raise(number);
    return NULL;
}

InterruptGuard *interrupt_guard_new(Staging *staging, Console *console)
{
    InterruptGuard *guard = g_new0(InterruptGuard, 1);
    guard->staging = staging;
    guard->console = console;
    sigemptyset(&guard->awaited);
    sigaddset(&guard->awaited, WAKING_SIGNAL);
    /* A signal that the caller chose to ignore, as nohup does, stays ignored. */
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&guard->awaited, SIGNALS[i]);
    }
    pthread_sigmask(SIG_BLOCK, &guard->awaited, &guard->blocked_before);
    guard->has_thread = pthread_create(&guard->thread, NULL, await_signal, guard) == 0;
    if (!guard->has_thread)
        pthread_sigmask(SIG_SETMASK, &guard->blocked_before, NULL);
    return guard;
}

void interrupt_guard_free(InterruptGuard *guard)
{
    guard->is_released = true;
    if (guard->has_thread) {
        pthread_kill(guard->thread, WAKING_SIGNAL);
        pthread_join(guard->thread, NULL);
    }
    pthread_sigmask(SIG_SETMASK, &guard->blocked_before, NULL);
    g_free(guard);
}

void interrupt_after_crash(int number)
{
    crash_signal = number;
    kill(getpid(), WAKING_SIGNAL);
    sleep(CLEANING_SECONDS);
}
