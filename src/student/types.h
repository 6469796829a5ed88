/* STUDENT's types, and how its values are written. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TYPE_VOID,
    TYPE_INT,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_INT_ARRAY,
    TYPE_BOOL_ARRAY,
    TYPE_CHAR_ARRAY,
    TYPE_STRING, /* only of a literal in `print` */
} DataType;

/* As in a program: "int", "bool[]". */
const char *type_name(DataType type);

static inline bool type_is_scalar(DataType type)
{
    return type >= TYPE_INT && type <= TYPE_CHAR;
}

static inline bool type_is_array(DataType type)
{
    return type >= TYPE_INT_ARRAY && type <= TYPE_CHAR_ARRAY;
}

static inline DataType type_array_of(DataType element)
{
    return element - TYPE_INT + TYPE_INT_ARRAY;
}

static inline DataType type_element_of(DataType array)
{
    return array - TYPE_INT_ARRAY + TYPE_INT;
}

/* A value in the machine: a number, 0 or 1, a code point, or the number of an array. */
typedef struct {
    int32_t bits;
    DataType type;
} Word;

/* As a constant in a program, such as -3, true or '\n'; an array is #2. The caller frees it. */
char *word_text(Word word);

/* The character that a backslash and `letter` stand for, or -1. */
int escape_meaning(gunichar letter);
