#include "report/printer.h"

Printer printer_start(FILE *stream)
{
    return (Printer){stream, g_string_new(NULL)};
}

void printer_write_out(Printer *printer)
{
    fwrite(printer->text->str, 1, printer->text->len, printer->stream);
    g_string_truncate(printer->text, 0);
}

void printer_line(Printer *printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(printer->text, format, arguments);
    va_end(arguments);
    printer_end_line(printer);
}

void printer_finish(Printer *printer)
{
    printer_write_out(printer);
    g_string_free(printer->text, TRUE);
}
