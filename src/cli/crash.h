/* A crash says where it happened, and leaves no temporary file if that can still be helped. */
#pragma once

/* Leaves alone the signals that a sanitizer handles. */
void crash_handle(void);
