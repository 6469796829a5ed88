/* A web page that plays the story: one file with its script, styles, fonts and pictures. */
#pragma once

#include "output/render.h"

bool write_html(Render *render, const char *path, GError **error);
