/* All that a page knows of its story, as blocks. The last is Contents in player/types.d.ts. */
#pragma once

#include "output/html/film.h"
#include "output/render.h"

/* Also embeds the stock's fonts. */
bool contents_pack(Render *render, const Stock *stock, GError **error);
