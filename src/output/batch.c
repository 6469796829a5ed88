#include "output/batch.h"

enum {
    /* Memory for all workers together. Large frames may pass the first figure, to keep two at
     * work, but not the second. */
    USUAL_BYTES = 140 << 20,
    MOST_BYTES = 2000 << 20,
    PIECES_AHEAD_PER_WORKER = 2,
    PROGRESS_MICROSECONDS = 100000,
};

typedef struct {
    Render *render;
    const Batch *batch;
    GMutex lock;
    GCond changed;
    int next_to_make, next_to_take;
    GBytes **ready; /* a ring, by number */
    int ring_size;
    atomic_bool stopped;
    GError *error; /* the first that a worker met */
} Run;

static GBytes **slot_of(const Run *run, int number)
{
    return &run->ready[(number - run->batch->first) % run->ring_size];
}

/* Called and returns with the lock held. */
static void make_next(Run *run, Worker *worker)
{
    const Batch *batch = run->batch;
    int number = run->next_to_make++;
    GBytes *piece = render_recall(run->render, batch->product, number);
    g_autoptr(GError) error = NULL;
    if (!piece) {
        g_mutex_unlock(&run->lock);
        piece = batch->make(number, worker, batch->recipe, &error);
        g_mutex_lock(&run->lock);
    }
    if (!run->stopped && piece) {
        render_keep(run->render, batch->product, number, piece);
    } else if (!run->stopped) {
        run->error = g_steal_pointer(&error);
        run->stopped = true;
    }
    *slot_of(run, number) = piece;
    g_cond_broadcast(&run->changed);
}

static void *work(void *data)
{
    Run *run = data;
    Worker worker = {.stopped = &run->stopped};
    g_mutex_lock(&run->lock);
    while (!run->stopped && run->next_to_make <= run->batch->last) {
        if (run->next_to_make - run->next_to_take < run->ring_size)
            make_next(run, &worker);
        else
            g_cond_wait(&run->changed, &run->lock);
    }
    g_mutex_unlock(&run->lock);
    g_clear_pointer(&worker.tools, run->batch->free_tools);
    return NULL;
}

/* The next piece, or NULL if it is not ready soon. */
static GBytes *take_next(Run *run)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    GBytes **slot = slot_of(run, run->next_to_take);
    gint64 deadline = g_get_monotonic_time() + PROGRESS_MICROSECONDS;
    while (!*slot && !run->stopped && g_cond_wait_until(&run->changed, &run->lock, deadline))
        continue;
    if (!*slot || run->stopped)
        return NULL;
    run->next_to_take++;
    g_cond_broadcast(&run->changed);
    return g_steal_pointer(slot);
}

static bool take_all(Run *run, PieceSink sink, void *data, GError **error)
{
    const Batch *batch = run->batch;
    while (run->next_to_take <= batch->last) {
        g_autoptr(GBytes) piece = take_next(run);
        if (piece && !sink(run->next_to_take - 1, piece, data, error))
            return false;
        if (run->stopped) {
            g_propagate_error(error, g_steal_pointer(&run->error));
            return false;
        }
        double done = (run->next_to_take - batch->first) / (batch->last - batch->first + 1.0);
        if (!render_progress(run->render, done, error))
            return false;
    }
    return true;
}

/* One a core, as far as memory allows. */
static int batch_workers(const Render *render, size_t worker_bytes)
{
    int threads = render->settings->threads;
    int count = threads > 0 ? threads : (int)g_get_num_processors();
    size_t fewest = worker_bytes <= MOST_BYTES / 2 ? 2 : 1;
    return MIN(count, (int)MAX(fewest, USUAL_BYTES / worker_bytes));
}

bool batch_has_room(const Render *render, size_t worker_bytes, size_t extra_bytes)
{
    return (size_t)batch_workers(render, worker_bytes) * (worker_bytes + extra_bytes) <=
           USUAL_BYTES;
}

bool batch_run(Render *render, const Batch *batch, PieceSink sink, void *data, GError **error)
{
    int count = batch_workers(render, batch->worker_bytes);
    count = MIN(count, batch->last - batch->first + 1);
    Run run = {.render = render,
               .batch = batch,
               .next_to_make = batch->first,
               .next_to_take = batch->first,
               .ring_size = count * PIECES_AHEAD_PER_WORKER};
    run.ready = g_new0(GBytes *, (size_t)run.ring_size);
    g_mutex_init(&run.lock);
    g_cond_init(&run.changed);
    g_autofree GThread **threads = g_new(GThread *, (size_t)count);
    /* Where the system grants fewer threads, those do all the work. */
    int started = 0;
    while (started < count &&
           (threads[started] = g_thread_try_new("render", work, &run, started == 0 ? error : NULL)))
        started++;

    bool done = (started > 0 || count == 0) && take_all(&run, sink, data, error);

    g_mutex_lock(&run.lock);
    run.stopped = true;
    g_cond_broadcast(&run.changed);
    g_mutex_unlock(&run.lock);
    for (int i = 0; i < started; i++)
        g_thread_join(threads[i]);
    for (int i = 0; i < run.ring_size; i++)
        g_bytes_unref(run.ready[i]);
    g_free(run.ready);
    g_clear_error(&run.error);
    g_cond_clear(&run.changed);
    g_mutex_clear(&run.lock);
    return done;
}
