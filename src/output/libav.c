#include "output/libav.h"

#include "base/diagnostic.h"
#include "output/libav_folder.h"

#include <dlfcn.h>
#include <stddef.h>

/* It needs the matching libavcodec and libavutil, so its handle finds their functions too. */
#ifdef __APPLE__
#define LIBRARY "libavformat." G_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR) ".dylib"
#else
#define LIBRARY "libavformat.so." G_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR)
#endif

#define SYMBOL(function) {#function, offsetof(Libav, function)},

static const struct {
    const char *name;
    size_t offset;
} SYMBOLS[] = {LIBAV_FUNCTIONS(SYMBOL)};

typedef struct {
    Libav functions;
    char *fault; /* NULL if all were found */
} Loaded;

static bool find_functions(void *library, Libav *functions)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SYMBOLS); i++) {
        void *address = dlsym(library, SYMBOLS[i].name);
        if (!address)
            return false;
        memcpy((char *)functions + SYMBOLS[i].offset, &address, sizeof address);
    }
    return true;
}

static void *load(void *unused G_GNUC_UNUSED)
{
    Loaded *loaded = g_new0(Loaded, 1);
    /* The system's loader may not know the folder in which the build found it. */
    void *library = dlopen(LIBRARY, RTLD_LAZY);
    if (!library && g_file_test(LIBAV_FOLDER "/" LIBRARY, G_FILE_TEST_EXISTS))
        library = dlopen(LIBAV_FOLDER "/" LIBRARY, RTLD_LAZY);
    if (library && find_functions(library, &loaded->functions))
        loaded->functions.av_log_set_level(AV_LOG_QUIET); /* it would repeat our errors */
    else
        loaded->fault =
            g_strdup_printf("cannot load FFmpeg's " LIBRARY " for video: %s", dlerror());
    return loaded;
}

const Libav *libav_load(GError **error)
{
    static GOnce once = G_ONCE_INIT;
    const Loaded *loaded = g_once(&once, load, NULL);
    if (!loaded->fault)
        return &loaded->functions;
    fail(error, "%s", loaded->fault);
    return NULL;
}
