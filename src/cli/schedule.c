#include "cli/schedule.h"

#include "cli/task.h"
#include "job/plan.h"

enum {
    /* Each worker has one job in memory. */
    MOST_WORKERS = 16,
    /* A job that waits for its turn keeps a few files open. */
    MOST_JOBS_AHEAD = 64,
    PROGRESS_MICROSECONDS = 100000,
};

typedef struct {
    GThreadPool *pool;
    GAsyncQueue *performed; /* tasks as they come back from the pool */
    GHashTable *pending;    /* tasks that have not */
    GQueue tasks;           /* in the jobs' order, up to the last that was begun */
} Schedule;

static void perform_ahead(void *data, void *performed)
{
    Task *task = data;
    if (!task->is_cancelled)
        task_perform(task);
    g_async_queue_push(performed, task);
}

static void add_task(Schedule *schedule, const Job *job, Staging *staging, Console *console)
{
    bool is_ahead = schedule->pool && !plan_fills_cores(job) && !plan_may_read_standard_input(job);
    Task *task = task_new(job, staging, console, is_ahead);
    g_queue_push_tail(&schedule->tasks, task);
    if (is_ahead) {
        g_hash_table_add(schedule->pending, task);
        g_thread_pool_push(schedule->pool, task, NULL);
    }
}

static void await_task(Schedule *schedule, const Task *task)
{
    console_start_progress(task->console);
    while (g_hash_table_contains(schedule->pending, task)) {
        void *performed = g_async_queue_timeout_pop(schedule->performed, PROGRESS_MICROSECONDS);
        g_hash_table_remove(schedule->pending, performed);
        if (task->done > 0)
            console_progress(task->console, task->done);
    }
}

static void schedule_init(Schedule *schedule, guint job_count)
{
    *schedule =
        (Schedule){.performed = g_async_queue_new(), .pending = g_hash_table_new(NULL, NULL)};
    guint workers = MIN(MIN(g_get_num_processors(), MOST_WORKERS), job_count);
    if (workers > 1)
        schedule->pool =
            g_thread_pool_new(perform_ahead, schedule->performed, (int)workers, TRUE, NULL);
    /* The system may grant no thread, and then each job runs in its turn. */
    if (schedule->pool && g_thread_pool_get_num_threads(schedule->pool) == 0)
        g_thread_pool_free(g_steal_pointer(&schedule->pool), TRUE, TRUE);
}

static void schedule_finish(Schedule *schedule)
{
    for (GList *link = schedule->tasks.head; link; link = link->next)
        ((Task *)link->data)->is_cancelled = true;
    if (schedule->pool)
        g_thread_pool_free(schedule->pool, TRUE, TRUE);
    g_queue_clear_full(&schedule->tasks, (GDestroyNotify)task_free);
    g_hash_table_unref(schedule->pending);
    g_async_queue_unref(schedule->performed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_finish)

bool schedule_jobs(const GPtrArray *jobs, Staging *staging, Console *console, bool *rejected)
{
    g_auto(Schedule) schedule;
    schedule_init(&schedule, jobs->len);
    for (guint turn = 0, begun = 0; turn < jobs->len; turn++) {
        while (begun < MIN(jobs->len, turn + MOST_JOBS_AHEAD))
            add_task(&schedule, jobs->pdata[begun++], staging, console);
        g_autoptr(Task) task = g_queue_pop_head(&schedule.tasks);
        console->quiet = task->job->flags[OPTION_QUIET];
        if (task->is_ahead)
            await_task(&schedule, task);
        else
            task_perform(task);
        g_autoptr(GError) error = NULL;
        if (!task_conclude(task, &error)) {
            /* Among several jobs, an error with no position of its own must say whose it is. */
            setting_blame(&error, jobs->len > 1 ? task->job->latest[OPTION_OUTPUT] : NULL);
            console_error(console, error);
            return false;
        }
        *rejected |= task->is_rejected;
    }
    return true;
}
