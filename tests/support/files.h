/* Files that tests read and write. Every result is valid until the test ends. */
#pragma once

#include "support/texts.h"

/* The path of a file of the project, such as "tests/cases/calc.y". */
const char *project_file(const char *relative_path);

/* A path in a folder that belongs to the running test and is removed at exit. */
const char *scratch_file(const char *name);

/* Writes `text` to a scratch file and returns its path. */
const char *scratch_write(const char *name, const char *text);

/* The names in the scratch folder, hidden ones too, sorted and between spaces. */
const char *scratch_names(void);

/* What a file holds. One that cannot be read fails the test. */
GBytes *bytes_of(const char *path);
const char *text_in(const char *path);
const char *project_text(const char *relative_path);
const char *scratch_read(const char *name);

/* Calls g_test_init() so that every test has its own scratch folder. */
void test_init(int *argc, char ***argv);
