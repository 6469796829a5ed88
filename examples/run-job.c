/* Runs one job through the library: run-job grammar calc input "1 + 2" output out.pdf */
#include <stdio.h>
#include <stdlib.h>
#include <yacv/yacv.h>

int main(int argc, char **argv)
{
    char *message = NULL;
    YacvStatus status = yacv_run((const char *const *)argv + (argc > 0), &message);
    if (message)
        (void)fprintf(stderr, "%s\n", message);
    free(message);
    return (int)status;
}
