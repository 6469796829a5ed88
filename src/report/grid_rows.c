/* Writes a grid's rows in blocks. Where the grid allows it, two threads take every other block, so
 * that one spells while the other writes. */
#include "report/grid_parts.h"

#include <errno.h>

/* With much smaller blocks, the scheduler leaves both threads on one core. */
enum { BLOCK_CELLS = 100000, LEAST_SHARED_BLOCKS = 2 };

typedef struct {
    const GridWriter *original;
    AppendRow append_row;
    int block_rows, block_count;
    int hands;

    GMutex lock;
    GCond turned;
    int written; /* blocks */
    int cause;   /* the errno of a write that failed, which ends the work; else 0 */
} Relay;

static bool write_in_turn(Relay *relay, Printer *printer, int block)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&relay->lock);
    while (relay->written < block && relay->cause == 0)
        g_cond_wait(&relay->turned, &relay->lock);
    if (relay->cause == 0) {
        printer_write_out(printer);
        relay->cause = ferror(printer->stream) ? errno : 0;
    }
    relay->written++;
    g_cond_signal(&relay->turned);
    return relay->cause == 0;
}

static void write_blocks(Relay *relay, GridWriter *writer, int first)
{
    for (int block = first; block < relay->block_count; block += relay->hands) {
        int end = MIN((block + 1) * relay->block_rows, writer->grid->row_count);
        for (int row = block * relay->block_rows; row < end; row++)
            relay->append_row(writer, row);
        if (!write_in_turn(relay, &writer->printer, block))
            return;
    }
}

static gpointer help(gpointer data)
{
    Relay *relay = data;
    Grid grid = *relay->original->grid;
    grid.data = grid.words->copy_data(grid.data);
    GridWriter writer = {&grid, relay->original->report,
                         printer_start(relay->original->report.stream),
                         .widths = relay->original->widths};
    write_blocks(relay, &writer, 1);
    printer_finish(&writer.printer);
    grid.words->free_data(grid.data);
    return NULL;
}

void grid_write_rows(GridWriter *writer, AppendRow append_row)
{
    const Grid *grid = writer->grid;
    int block_rows = BLOCK_CELLS / grid->column_count + 1;
    Relay relay = {writer, append_row, block_rows, (grid->row_count + block_rows - 1) / block_rows,
                   .hands = 2};
    g_mutex_init(&relay.lock);
    g_cond_init(&relay.turned);
    bool is_shared = grid->words && grid->words->copy_data &&
                     relay.block_count >= LEAST_SHARED_BLOCKS && g_get_num_processors() > 1;
    GThread *helper = is_shared ? g_thread_try_new("rows", help, &relay, NULL) : NULL;
    if (!helper)
        relay.hands = 1;
    write_blocks(&relay, writer, 0);
    if (helper)
        g_thread_join(helper);
    g_cond_clear(&relay.turned);
    g_mutex_clear(&relay.lock);
    if (relay.cause != 0)
        errno = relay.cause; /* for whoever checks the stream */
}
