#include "report/plot/legend.h"

#include <math.h>

/* In ems. */
static const double SAMPLE = 2.6, BEFORE_LABEL = 0.5, BETWEEN_COLUMNS = 1;

static void series_clear(void *series)
{
    g_free(((Series *)series)->label);
}

GArray *legend_new(void)
{
    GArray *legend = g_array_new(false, false, sizeof(Series));
    g_array_set_clear_func(legend, series_clear);
    return legend;
}

void legend_add(GArray *legend, char *label, guint colour, guint shape)
{
    g_array_append_vals(legend, &(Series){label, colour, shape}, 1);
}

GArray *legend_of_methods(const Canvas *canvas)
{
    GArray *legend = legend_new();
    for (uint32_t column = 0; column < canvas->methods; column++) {
        const Contender *method = matching_method(canvas->matching, column);
        legend_add(legend, g_strdup(method->label), method->position, method->position);
    }
    return legend;
}

const char *legend_colour(const GArray *legend, guint series)
{
    /* Okabe and Ito's colours for all kinds of colour vision, without the yellow that white paper hides. */
    static const char *const colours[] = {"#000000", "#0072b2", "#d55e00", "#009e73",
                                          "#cc79a7", "#e69f00", "#56b4e9"};
    return colours[g_array_index(legend, Series, series).colour % G_N_ELEMENTS(colours)];
}

void legend_say_styles(const GArray *legend, Canvas *canvas)
{
    /* The lists' lengths share no factor with that of the colours, so no two styles are soon alike. */
    static const int points[] = {7, 4, 9, 12, 11, 6, 5, 8, 13, 10, 2, 1, 3};
    static const char *const dashes[] = {"solid", "(10,6)", "(4,4)", "(16,5,4,5)", "(22,8)"};
    for (guint i = 0; i < legend->len; i++) {
        guint shape = g_array_index(legend, Series, i).shape;
        canvas_say(canvas, "set style line %u lc rgb '%s' lw 1.5 dt %s pt %d ps 0.9 * marks\n", i + 1,
                   legend_colour(legend, i), dashes[shape % G_N_ELEMENTS(dashes)],
                   points[shape % G_N_ELEMENTS(points)]);
    }
}

static double label_room(const Canvas *canvas, LegendBox box)
{
    return box.entry_width - (SAMPLE + BEFORE_LABEL + BETWEEN_COLUMNS) * canvas->em + 1e-6;
}

LegendBox legend_measure(const GArray *legend, const Canvas *canvas, double room, bool in_one_column)
{
    double widest = 0, gap = BETWEEN_COLUMNS * canvas->em;
    for (guint i = 0; i < legend->len; i++)
        widest = fmax(widest, canvas_text_width(canvas, g_array_index(legend, Series, i).label));
    LegendBox box = {.entry_width = fmin(room, (SAMPLE + BEFORE_LABEL) * canvas->em + widest) + gap};
    for (guint i = 0; i < legend->len; i++)
        box.row_height =
            fmax(box.row_height,
                 canvas_text_height(canvas, g_array_index(legend, Series, i).label, label_room(canvas, box)));
    guint fitting = in_one_column ? 1 : MAX((guint)((room + gap) / box.entry_width), 1);
    box.rows = MAX((legend->len + fitting - 1) / fitting, 1);
    guint columns = (legend->len + box.rows - 1) / box.rows;
    box.width = columns * box.entry_width - gap;
    box.height = box.rows * box.row_height;
    return box;
}

void legend_place(const GArray *legend, Canvas *canvas, LegendBox box, double left, double top)
{
    for (guint i = 0; i < legend->len; i++) {
        guint column = i / box.rows;
        double x = left + column * box.entry_width, y = top - (i % box.rows + 0.5) * box.row_height;
        g_autofree char *style = g_strdup_printf("ls %u", i + 1);
        canvas_place_line(canvas, x, y, SAMPLE * canvas->em, 0, style);
        canvas_say(canvas, "set label '' at screen %.4f, %.4f front point %s\n",
                   (x + SAMPLE * canvas->em / 2) / canvas->width, y / canvas->height, style);
        canvas_place_text(canvas, g_array_index(legend, Series, i).label, label_room(canvas, box),
                          x + (SAMPLE + BEFORE_LABEL) * canvas->em, y, "left");
    }
}
