/* Packs the pictures of consecutive steps: the first whole, and each later one as the tracks of its
 * motion. Shapes are matched here, so the page needs no ids. player/film.js reads them. */
#pragma once

#include "output/html/glossary.h"
#include "output/svg_fonts.h"

/* What the parts of one page add to. */
typedef struct {
    Blocks *blocks;
    Glossary *glossary;
    SvgFonts *fonts;
} Stock;

/* Adds a block whose head is the object `head` and the film's texts. Returns its number. */
int film_pack(const Stock *stock, Story *story, StepRange steps, json_t *head);
