#include "report/measure_table.h"

#include "base/groups.h"
#include "base/text.h"
#include "compare/likeness.h"
#include "compare/noise.h"
#include "report/markdown.h"
#include "report/measure_wording.h"

#define LEGEND                                                                                     \
    "A value is marked where it moved beyond the noise since the run before. Timings of unlike "   \
    "or busy machines are not marked."

typedef struct {
    const Measure *measure; // NULL if the run lacks it
    Direction direction;
    const char *doubt; // follows the direction's name
} Cell;

typedef struct {
    const char *name;
    Cell *cells; // one for each column
    bool moved;
} Line;

static const Column *column_at(const Table *table, guint index) {
    return table->columns->pdata[index];
}

static void judge_cell(const Table *table, const Row *row, Cell *cells, guint to) {
    guint from = to;
    while (from > 0 && !cells[--from].measure)
        continue;
    const Measure *was = cells[from].measure;
    if (from == to || !was || !g_str_equal(was->unit, cells[to].measure->unit))
        return;
    g_autoptr(Pool) pool = pool_new();
    Likeness likeness = likeness_of(pool, column_at(table, from)->judgement, row->cells[from],
                                    column_at(table, to)->judgement, row->cells[to]);
    if (likeness_obstacle(likeness, was))
        return;
    cells[to].direction = measure_direction(was, cells[to].measure, likeness.host);
    if (measure_may_follow_host(was, cells[to].measure, likeness.host))
        cells[to].doubt = " (as was the host)";
}

static Line *line_of(Pool *pool, const Table *table, const Row *row, const char *name) {
    Line *line = POOL_NEW(pool, Line);
    *line = (Line){name, POOL_ARRAY(pool, Cell, table->columns->len), false};
    for (guint i = 0; i < table->columns->len; i++) {
        Cell *cell = &line->cells[i];
        *cell = (Cell){row->cells[i] ? measures_find(&row->cells[i]->measures, name) : NULL,
                       DIRECTION_SAME, ""};
        if (cell->measure)
            judge_cell(table, row, line->cells, i);
        line->moved |= cell->direction != DIRECTION_SAME;
    }
    return line;
}

// A list of Line, with each family's together.
static GPtrArray *lines_of(Pool *pool, const Table *table, const Row *row) {
    GHashTable *known = pool_table(pool, g_str_hash, g_str_equal);
    Groups families = groups_new(pool);
    for (guint i = 0; i < table->columns->len; i++)
        for (guint k = 0; row->cells[i] && k < row->cells[i]->measures.list->len; k++) {
            const char *name = ((const Measure *)row->cells[i]->measures.list->pdata[k])->name;
            if (g_hash_table_add(known, (char *)name))
                groups_add(pool, &families, measure_family(pool, name),
                           line_of(pool, table, row, name));
        }
    GPtrArray *lines = pool_list(pool);
    EACH(const Group, family, families.list)
        g_ptr_array_extend(lines, family->members, NULL, NULL);
    return lines;
}

static const char *note_malformed(Pool *pool, const Result *result) {
    const GPtrArray *malformed = result->measures.malformed;
    return malformed->len ? text_join(pool, malformed, "; ") : NULL;
}

// One run has room for the spread.
static const char *cell_text(Pool *pool, const Table *table, Cell cell) {
    if (!cell.measure)
        return "-";
    return table->columns->len == 1 ? wording_measure(pool, cell.measure)
                                    : amount_text(pool, cell.measure->value, cell.measure->unit);
}

static const char *course_text(Pool *pool, const Table *table, const Line *line) {
    GPtrArray *moves = pool_list(pool);
    const char *last = NULL;
    for (guint i = 0; i < table->columns->len; i++) {
        Cell cell = line->cells[i];
        const char *value = cell_text(pool, table, cell);
        if (cell.direction != DIRECTION_SAME)
            g_ptr_array_add(moves, pool_printf(pool, "%s%s on %s, from %s to %s",
                                               DIRECTION_NAMES[cell.direction], cell.doubt,
                                               column_at(table, i)->label, last, value));
        last = cell.measure ? value : last;
    }
    return text_join(pool, moves, "; ");
}

void measure_table_print(FILE *out, const Table *table) {
    g_autoptr(Pool) pool = pool_new();
    GString *text = pool_string(pool);
    guint total = 0;
    guint moved = 0;
    EACH(const Row, row, table->rows) {
        const GPtrArray *lines = lines_of(pool, table, row);
        total += lines->len;
        EACH(const Line, line, lines) {
            moved += line->moved;
            if (line->moved)
                g_string_append_printf(text, "  %s %s: %s\n", row->name, line->name,
                                       course_text(pool, table, line));
        }
        const GPtrArray *notes = row_notes(pool, table, row, note_malformed);
        EACH(const Note, note, notes)
            g_string_append_printf(text, "  %s on %s: %s\n", row->name, note->columns, note->text);
    }
    if (total || text->len)
        fprintf(
            out,
            "\nOf %u measures, which --html and --markdown show, %u moved beyond the noise.\n%s",
            total, moved, text->str);
}

static void append_markdown_table(GString *out, const Table *table, const GPtrArray *lines) {
    g_autoptr(Pool) pool = pool_new();
    g_string_append(out, "\n| Measure |");
    EACH(const Column, column, table->columns)
        g_string_append_printf(out, " %s |", column->label);
    g_string_append(out, "\n|---|");
    for (guint i = 0; i < table->columns->len; i++)
        g_string_append(out, "--:|");
    EACH(const Line, line, lines) {
        g_string_append_printf(out, "\n| %s |", markdown_text(pool, line->name));
        for (guint i = 0; i < table->columns->len; i++) {
            Cell cell = line->cells[i];
            g_string_append_printf(
                out, " %s", cell.measure ? markdown_text(pool, cell_text(pool, table, cell)) : "-");
            if (cell.direction != DIRECTION_SAME)
                g_string_append_printf(out, " **%s**%s", DIRECTION_NAMES[cell.direction],
                                       cell.doubt);
            g_string_append(out, " |");
        }
    }
    g_string_append_c(out, '\n');
}

void measure_table_markdown(GString *out, const Table *table) {
    g_autoptr(Pool) pool = pool_new();
    const char *heading =
        table->columns->len > 1 ? "\n## Measures\n\n" LEGEND "\n" : "\n## Measures\n";
    EACH(const Row, row, table->rows) {
        const GPtrArray *lines = lines_of(pool, table, row);
        const GPtrArray *notes = row_notes(pool, table, row, note_malformed);
        if (!lines->len && !notes->len)
            continue;
        g_string_append_printf(out, "%s\n### `%s`\n", heading, row->name);
        heading = "";
        if (lines->len)
            append_markdown_table(out, table, lines);
        EACH(const Note, note, notes)
            g_string_append_printf(out, "\nOn %s, %s.\n", note->columns,
                                   markdown_text(pool, note->text));
    }
}

static void append_html_cell(Pool *pool, GString *out, const Table *table, Cell cell) {
    if (!cell.measure) {
        g_string_append(out, "<td class=\"absent\">-</td>");
        return;
    }
    g_string_append_printf(out, "<td title=\"%s\">",
                           text_markup(pool, wording_measure(pool, cell.measure)));
    if (cell.direction != DIRECTION_SAME)
        g_string_append_printf(out, "<b class=\"mark %s\">%s</b>%s ",
                               DIRECTION_NAMES[cell.direction], DIRECTION_NAMES[cell.direction],
                               cell.doubt);
    g_string_append_printf(out, "%s</td>", text_markup(pool, cell_text(pool, table, cell)));
}

static void append_html_table(GString *out, const Table *table, const GPtrArray *lines) {
    g_autoptr(Pool) pool = pool_new();
    g_string_append(out, "<table>\n<thead><tr><th scope=\"col\">Measure</th>");
    EACH(const Column, column, table->columns)
        g_string_append_printf(out, "<th scope=\"col\">%s</th>", column->label);
    g_string_append(out, "</tr></thead>\n<tbody>\n");
    const char *last_family = NULL;
    EACH(const Line, line, lines) {
        const char *family = measure_family(pool, line->name);
        g_string_append_printf(out, "<tr class=\"%s\"><th scope=\"row\">%s<span>%s</span></th>",
                               g_strcmp0(last_family, family) ? "first" : "later",
                               text_markup(pool, family),
                               text_markup(pool, line->name + strlen(family)));
        last_family = family;
        for (guint i = 0; i < table->columns->len; i++)
            append_html_cell(pool, out, table, line->cells[i]);
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</tbody>\n</table>\n");
}

void measure_table_html(GString *out, const Table *table) {
    g_autoptr(Pool) pool = pool_new();
    const char *heading =
        pool_printf(pool, "<h2 id=\"measures\">Measures</h2>\n%s",
                    table->columns->len > 1 ? "<p class=\"legend\">" LEGEND
                                              " Point at one for its spread.</p>\n"
                                            : "");
    EACH(const Row, row, table->rows) {
        const GPtrArray *lines = lines_of(pool, table, row);
        const GPtrArray *notes = row_notes(pool, table, row, note_malformed);
        if (!lines->len && !notes->len)
            continue;
        g_string_append_printf(out, "%s<details class=\"measures\" open><summary>%s</summary>\n",
                               heading, row->name);
        heading = "";
        if (lines->len)
            append_html_table(out, table, lines);
        EACH(const Note, note, notes)
            g_string_append_printf(out, "<p>On %s, %s.</p>\n", note->columns,
                                   text_markup(pool, note->text));
        g_string_append(out, "</details>\n");
    }
}
