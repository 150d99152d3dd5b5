#include "automata/circuit_table.h"
#include "automata/restarting/language.h"
#include "formats/drawing/draw.h"
#include "formats/drawing/graphviz.h"
#include "formats/format.h"
#include "formats/restarting/drawing.h"

static bool drawing_of(const Document *document, GString *dot_text, GError **error)
{
    if (document->language && document->language->automaton)
        return restarting_draw(document->language->automaton, dot_text, error);
    if (!document->circuit)
        return check_holds_machine(document, "a picture", error) &&
               draw_machine(document->machine, document->show_all, dot_text, error);
    g_autoptr(Machine) outline = circuit_outline(document->circuit, error);
    if (!outline)
        return false;
    outline->inputs->signals = signals_copy(document->machine->inputs->signals);
    outline->outputs->signals = signals_copy(document->machine->outputs->signals);
    return draw_machine(outline, document->show_all, dot_text, error);
}

static bool write_picture(const Document *document, const char *type, GString *out, GError **error)
{
    g_autoptr(GString) dot_text = g_string_new(NULL);
    return drawing_of(document, dot_text, error) && graphviz_render(dot_text, type, out, error);
}

static bool write_svg(const Document *document, GString *out, GError **error)
{
    return write_picture(document, "svg", out, error);
}

static bool write_pdf(const Document *document, GString *out, GError **error)
{
    return write_picture(document, "pdf", out, error);
}

static bool write_png(const Document *document, GString *out, GError **error)
{
    return write_picture(document, "png", out, error);
}

const Format svg_format = {.name = "svg", .extensions = "svg", .write = write_svg};
const Format pdf_format = {.name = "pdf", .extensions = "pdf", .write = write_pdf};
const Format png_format = {.name = "png", .extensions = "png", .write = write_png};
