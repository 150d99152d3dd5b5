/* Demšar's critical-difference diagram. Bars join the methods that Nemenyi's test does not tell apart. */
#include "report/plot/types.h"

#include "base/error.h"
#include "report/plot/sheet.h"
#include "report/sections/wording.h"
#include "report/statistics/ranking.h"
#include "report/statistics/significance.h"

#include <math.h>

typedef struct {
    double rank;
    const char *label;
} Ranked;

typedef struct {
    GArray *methods; /* of Ranked, the best first */
    const Ranking *ranking;
    double margin, y; /* beside the axis, and its height */
    double row;       /* the height of a method's label */
} Diagram;

/* In ems. */
static const double BAR_STEP = 0.55, LINE_HEIGHT = 1.4, ELBOW = 0.8;

static int compare_ranked(const void *a, const void *b)
{
    double left = ((const Ranked *)a)->rank, right = ((const Ranked *)b)->rank;
    return (left > right) - (left < right);
}

static double rank_at(const Diagram *diagram, guint position)
{
    return g_array_index(diagram->methods, Ranked, position).rank;
}

static double x_of(const Diagram *diagram, const Canvas *canvas, double rank)
{
    return diagram->margin + (rank - 1) / (diagram->methods->len - 1) * (canvas->width - 2 * diagram->margin);
}

static double label_room(const Diagram *diagram, const Canvas *canvas)
{
    return diagram->margin - (ELBOW + 0.5) * canvas->em;
}

/* Returns how many bars there are, and draws them unless `canvas` is NULL. */
static guint join_equals(const Diagram *diagram, Canvas *canvas)
{
    double reach =
        diagram->ranking->p <= SIGNIFICANCE_LEVEL ? diagram->ranking->critical_difference : INFINITY;
    guint bars = 0;
    for (guint first = 0, last = 0; first < diagram->methods->len; first++) {
        guint joined = last = MAX(last, first);
        while (last + 1 < diagram->methods->len &&
               rank_at(diagram, last + 1) - rank_at(diagram, first) <= reach)
            last++;
        bars += last > joined;
        if (last == joined || !canvas)
            continue;
        double from = x_of(diagram, canvas, rank_at(diagram, first)) - 0.2 * canvas->em;
        canvas_place_line(canvas, from, diagram->y - bars * BAR_STEP * canvas->em,
                          x_of(diagram, canvas, rank_at(diagram, last)) + 0.2 * canvas->em - from, 0, "lw 4");
    }
    return bars;
}

static void draw_axis(const Diagram *diagram, Canvas *canvas, const char *title)
{
    guint count = diagram->methods->len;
    double em = canvas->em, left = diagram->margin, unit = x_of(diagram, canvas, 2) - left;
    guint stride = (guint)ceil((canvas_text_width(canvas, count > 9 ? "00" : "0") + em / 2) / unit);
    canvas_place_line(canvas, left, diagram->y, unit * (count - 1), 0, "lw 1");
    for (guint rank = 1; rank <= count; rank++) {
        g_autofree char *label = (rank - 1) % stride ? g_strdup("") : g_strdup_printf("%u", rank);
        canvas_place_line(canvas, x_of(diagram, canvas, rank), diagram->y, 0, 0.35 * em, "lw 1");
        canvas_place_text(canvas, label, canvas->width, x_of(diagram, canvas, rank), diagram->y + em,
                          "center");
    }
    double y = diagram->y + 1.6 * LINE_HEIGHT * em;
    double length = fmin(unit * diagram->ranking->critical_difference, canvas->width - left - em / 2);
    canvas_place_line(canvas, left, y, length, 0, "lw 1");
    canvas_place_line(canvas, left, y - em / 4, 0, em / 2, "lw 1");
    canvas_place_line(canvas, left + length, y - em / 4, 0, em / 2, "lw 1");
    g_autofree char *label = g_strdup_printf("CD %.2f", diagram->ranking->critical_difference);
    canvas_place_text(canvas, label, left, left - em / 2, y, "right");
    canvas_place_text(canvas, title, canvas->width, canvas->width / 2,
                      y + (0.5 * em + canvas_text_height(canvas, title, canvas->width)) / 2, "center");
}

/* The better half is named on the left, the best at the top, and the others on the right. */
static void draw_methods(const Diagram *diagram, Canvas *canvas, double top)
{
    guint count = diagram->methods->len;
    for (guint i = 0; i < count; i++) {
        const Ranked *method = &g_array_index(diagram->methods, Ranked, i);
        bool is_left = 2 * i < count;
        double x = x_of(diagram, canvas, method->rank),
               y = top - ((is_left ? i : count - 1 - i) + 0.5) * diagram->row;
        double outwards = is_left ? -canvas->em : canvas->em;
        double end = x_of(diagram, canvas, is_left ? 1 : count) + ELBOW * outwards;
        canvas_place_line(canvas, x, diagram->y, 0, y - diagram->y, "lw 1");
        canvas_place_line(canvas, x, y, end - x, 0, "lw 1");
        canvas_place_text(canvas, method->label, label_room(diagram, canvas), end + 0.3 * outwards, y,
                          is_left ? "right" : "left");
        canvas_start_block(canvas, method->label, "mean rank");
        canvas_add_point(canvas, &method->rank, 1);
    }
}

bool plot_ranks(Canvas *canvas, G_GNUC_UNUSED const char *x, G_GNUC_UNUSED const char *y, GError **error)
{
    const Matching *matching = canvas->matching;
    g_autoptr(GPtrArray) groups = groups_by(matching, (const char *[]){NULL});
    g_autoptr(GPtrArray) rankings = rankings_new(groups, canvas->measure);
    g_autoptr(GArray) methods = g_array_new(false, false, sizeof(Ranked));
    Diagram diagram = {methods, rankings->pdata[0]};
    if (matching->methods->len < 2 || canvas->methods < matching->methods->len || diagram.ranking->units < 2)
        return fail(error, "ranks need 2 to %d methods, and two or more targets or samples",
                    MOST_PLOTTED_METHODS);
    double em = canvas->em, widest = 5 * em;
    for (uint32_t column = 0; column < canvas->methods; column++) {
        Ranked method = {diagram.ranking->mean_ranks[column], matching_method(matching, column)->label};
        g_array_append_val(methods, method);
        widest = fmax(widest, canvas_text_width(canvas, method.label));
    }
    g_array_sort(methods, compare_ranked);
    canvas->width = plot_real_setting(canvas->settings, "width", 16);
    diagram.margin = fmin(widest + (ELBOW + 0.6) * em, 0.35 * canvas->width);
    for (uint32_t column = 0; column < canvas->methods; column++)
        diagram.row =
            fmax(diagram.row, 0.35 * em + canvas_text_height(canvas, matching_method(matching, column)->label,
                                                             label_room(&diagram, canvas)));

    g_autofree char *measure = word_ranked(matching, canvas->measure), *p = word_p_value(diagram.ranking->p);
    g_autofree char *subject = g_strconcat("ranks by ", measure, NULL);
    g_string_append_printf(canvas->remarks,
                           "; Friedman's p %s on %u units; bars join methods that do not clearly differ", p,
                           diagram.ranking->units);
    if (canvas->measure == MEASURE_TIME)
        canvas_check_conditions(canvas);
    const char *title = plot_text_setting(canvas->settings, "x_title", "mean rank");
    double above =
        sheet_heading_height(canvas, subject) + canvas_text_height(canvas, title, canvas->width) + 2.6 * em;
    double bars = (join_equals(&diagram, NULL) + 0.7) * BAR_STEP * em;
    guint rows = (canvas->methods + 1) / 2;
    double frame = above + bars + 0.3 * em, needed = frame + rows * diagram.row;
    canvas->height = plot_real_setting(canvas->settings, "height", needed);
    canvas->blames_settings = true;
    if (canvas->height < needed)
        return fail(error, "no room is left for the methods; raise 'height' to %.1f", needed + 0.05);
    diagram.y = canvas->height - above;
    diagram.row = (canvas->height - frame) / rows;
    sheet_start(canvas, subject);
    draw_axis(&diagram, canvas, title);
    draw_methods(&diagram, canvas, diagram.y - bars);
    join_equals(&diagram, canvas);
    canvas_say(canvas, "unset border\nunset tics\nset margins 0, 0, 0, 0\nplot [0:1] [0:1] NaN\n");
    return true;
}
