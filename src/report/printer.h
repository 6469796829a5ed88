/* Text on its way to a stream, so that a report of any length needs little memory. */
#pragma once

#include "report/append.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    GString *text; /* append to this */
} Printer;

Printer printer_start(FILE *stream);

void printer_write_out(Printer *printer);

/* Writes out the text once there is enough of it. */
static inline void printer_pause(Printer *printer)
{
    const gsize chunk_bytes = 65536;
    if (printer->text->len >= chunk_bytes)
        printer_write_out(printer);
}

static inline void printer_end_line(Printer *printer)
{
    append_text(printer->text, "\n");
    printer_pause(printer);
}

void printer_line(Printer *printer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Writes out the rest. */
void printer_finish(Printer *printer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Printer, printer_finish)
