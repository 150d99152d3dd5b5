#include "report/plot/sheet.h"

#include "report/pages/page.h"

#include <math.h>

static const double TITLE_SCALE = 1.15;

/* Returns their height, and places them unless `sheet` is NULL. */
static double lay_out_heading(const Canvas *canvas, const char *subject, Canvas *sheet)
{
    g_autofree char *named = g_strdup_printf("%s: %s", canvas->matching->results->plan->name, subject);
    double room = canvas->width - canvas->em, taken = 0.2 * canvas->em;
    const char *usual = canvas_text_width(canvas, named) * TITLE_SCALE <= room ? named : subject;
    g_autofree char *large = g_strdup_printf("center font sprintf('%%s,%%g', face, size * %g)", TITLE_SCALE);
    const struct {
        const char *text, *options;
        double scale;
    } lines[] = {
        {plot_text_setting(canvas->settings, "title", usual), large, TITLE_SCALE},
        {plot_text_setting(canvas->settings, "subtitle", canvas->remarks->str),
         "center textcolor rgb '#555555'", 1},
        {canvas->warnings->str, "center textcolor rgb '#555555'", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        double height = canvas_text_height(canvas, lines[i].text, room / lines[i].scale) * lines[i].scale;
        if (sheet)
            canvas_place_text(sheet, lines[i].text, room / lines[i].scale, canvas->width / 2,
                              canvas->height - taken - height / 2, lines[i].options);
        taken += height;
    }
    return taken + 0.4 * canvas->em;
}

double sheet_heading_height(const Canvas *canvas, const char *subject)
{
    return lay_out_heading(canvas, subject, NULL);
}

void sheet_start(Canvas *canvas, const char *subject)
{
    const char *font = settings_text(canvas->settings, "font");
    g_autofree char *remarks = page_printable(canvas->remarks->str);
    canvas_say(canvas,
               "# bench rewrites this file, so edit a copy. To draw: gnuplot -e \"format='pdf'\" %s.gp\n"
               "# For a caption: %s.\n"
               "if (!exists('format')) format = 'png'\n"
               "if (!exists('suffix')) suffix = ''\n"
               "name = '%s'\n"
               "data = name.'.dat'\n"
               "width = %.2f; height = %.2f # centimetres\n"
               "face = '%s'; points = %g\n"
               "pixels = %.0f # to a centimetre of a PNG\n",
               canvas->name, remarks, canvas->name, canvas->width, canvas->height, font,
               canvas->em / PLOT_POINT, fmax(64, 1000 / canvas->width));
    canvas_say(
        canvas,
        "size = format eq 'svg' ? points * 1.3 : points; weight = points / 9.0; zoom = pixels / 64.0\n"
        "if (format eq 'svg' && face eq 'sans') face = 'sans-serif'\n"
        "marks = format eq 'svg' ? 0.8 * weight : 1\n"
        "set encoding utf8\n"
        "if (format eq 'png') { set terminal pngcairo noenhanced font sprintf('%%s,%%g', face, size) size "
        "int(width * pixels), "
        "int(height * pixels) fontscale 1.69 * zoom linewidth 1.6 * zoom * weight "
        "pointscale 1.6 * zoom * weight dashlength 1.5 }\n"
        "if (format eq 'pdf') { set terminal pdfcairo noenhanced font sprintf('%%s,%%g', face, size) size "
        "width / 2.54, "
        "height / 2.54 fontscale 0.75 linewidth 1.2 * weight pointscale 0.6 * weight dashlength 1.2 }\n"
        "if (format eq 'svg') { set terminal svg noenhanced font sprintf('%%s,%%g', face, size) size "
        "int(width * 38), "
        "int(height * 38) background 'white' }\n"
        "set output name.'.'.format.suffix\n"
        "unset key\n");
    lay_out_heading(canvas, subject, canvas);
}
