#pragma once

#include "report/plot/canvas.h"

/* The start of every script: the output in each format, and the heading. `subject` is the usual title. */

/* What the title, subtitle and warnings take of the canvas's height, given its width. */
double sheet_heading_height(const Canvas *canvas, const char *subject);

/* Once the canvas has its size. */
void sheet_start(Canvas *canvas, const char *subject);
