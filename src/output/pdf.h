/* PDF files with one vector page a step. */
#pragma once

#include "output/render.h"

bool write_pdf(Render *render, const char *path, GError **error);
bool write_numbered_pdfs(Render *render, const char *path, GError **error);
