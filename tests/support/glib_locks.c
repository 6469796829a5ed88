/* For scripts/test-threads. GLib locks with futexes and counts references in its own code, where
 * ThreadSanitizer cannot see the order that they give. These stand in front of it and tell. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

void g_mutex_lock(GMutex *mutex)
{
    REAL(g_mutex_lock)(mutex);
    __tsan_acquire(mutex);
}

gboolean g_mutex_trylock(GMutex *mutex)
{
    gboolean locked = REAL(g_mutex_trylock)(mutex);
    if (locked)
        __tsan_acquire(mutex);
    return locked;
}

void g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *condition, GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_cond_wait)(condition, mutex);
    __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *condition, GMutex *mutex, gint64 deadline)
{
    __tsan_release(mutex);
    gboolean signalled = REAL(g_cond_wait_until)(condition, mutex, deadline);
    __tsan_acquire(mutex);
    return signalled;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
    __tsan_release((void *)location);
    REAL(g_once_init_leave)(location, result);
}

gboolean(g_once_init_enter)(volatile void *location)
{
    gboolean is_first = REAL(g_once_init_enter)(location);
    __tsan_acquire((void *)location);
    return is_first;
}

const gchar *g_get_tmp_dir(void)
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    return REAL(g_get_tmp_dir)();
}

void g_async_queue_push(GAsyncQueue *queue, gpointer item)
{
    __tsan_release(item);
    REAL(g_async_queue_push)(queue, item);
}

gpointer g_async_queue_timeout_pop(GAsyncQueue *queue, guint64 timeout)
{
    gpointer item = REAL(g_async_queue_timeout_pop)(queue, timeout);
    if (item)
        __tsan_acquire(item);
    return item;
}

static GFunc pool_function; /* the program has one pool */

static void run_in_pool(gpointer item, gpointer data)
{
    __tsan_acquire(item);
    pool_function(item, data);
    __tsan_release(&pool_function);
}

GThreadPool *g_thread_pool_new(GFunc function, gpointer data, gint threads, gboolean exclusive,
                               GError **error)
{
    pool_function = function;
    return REAL(g_thread_pool_new)(run_in_pool, data, threads, exclusive, error);
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer item, GError **error)
{
    __tsan_release(item);
    return REAL(g_thread_pool_push)(pool, item, error);
}

void g_thread_pool_free(GThreadPool *pool, gboolean immediately, gboolean waits)
{
    REAL(g_thread_pool_free)(pool, immediately, waits);
    __tsan_acquire(&pool_function);
}

static _Thread_local GDestroyNotify box_clearer;

static void clear_box(gpointer box)
{
    __tsan_acquire(box);
    box_clearer(box);
}

void g_atomic_rc_box_release_full(gpointer box, GDestroyNotify clear)
{
    box_clearer = clear;
    __tsan_release(box);
    REAL(g_atomic_rc_box_release_full)(box, clear_box);
}

void g_bytes_unref(GBytes *bytes)
{
    if (bytes) {
        __tsan_release(bytes);
        __tsan_acquire(bytes);
    }
    REAL(g_bytes_unref)(bytes);
}
