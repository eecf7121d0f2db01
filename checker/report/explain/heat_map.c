// Which elements of an output are wrong, as a picture.
#include <inttypes.h>
#include <stdlib.h>

#include "checker/cases/values.h"
#include "checker/report/explain/html.h"

enum {
  MAX_CELLS = 256, // Along each side. A cell shows the worst of the elements that it stands for.
  MAX_CELL_PIXELS = 20,
  PICTURE_PIXELS = 560,
  USUAL_ROW = 64,
  LONGEST_GUESSED_ROW = 1024,
  GUESS_SAMPLE = 1 << 15,
};

typedef enum Shade { SAME, MOVED, WRONG } Shade;
static const char *const shade_classes[] = {"identical", "rounding", "differs"};

static int64_t smaller(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static int64_t divide_up(int64_t a, int64_t b) {
  return (a + b - 1) / b;
}

static bool starts_wrong_run(const uint8_t *shades, int64_t element) {
  return shades[element] == WRONG && shades[element - 1] != WRONG;
}

// How many runs of wrong elements start a given distance after another.
static int64_t count_echoes(const uint8_t *shades, int64_t count, int64_t distance) {
  int64_t echoes = 0;
  for (int64_t i = distance + 1; i < smaller(count, GUESS_SAMPLE); i++) {
    echoes += starts_wrong_run(shades, i) && starts_wrong_run(shades, i - distance);
  }
  return echoes;
}

// A pointer's buffer has no rows. If most of its wrong runs line up under some stride, that is the kernel's.
static int64_t guess_row_length(const uint8_t *shades, int64_t count) {
  int64_t best = smaller(count, USUAL_ROW);
  int64_t most_echoes = count_echoes(shades, count, 0) / 2;
  for (int64_t length = 8; length <= LONGEST_GUESSED_ROW && count > USUAL_ROW; length++) {
    int64_t echoes = count_echoes(shades, count, length);
    if (echoes > most_echoes) {
      best = length;
      most_echoes = echoes;
    }
  }
  return best;
}

static void add_cells(TcText *out, const uint8_t *cells, int64_t columns, int64_t rows) {
  for (int64_t start = 0, end = 0; start < columns * rows; start = end) {
    while (end < columns * rows && cells[end] == cells[start] && end / columns == start / columns) end++;
    if (cells[start] == 0) continue;
    tc_text_format(out, "<rect class=%s x=%" PRId64 " y=%" PRId64 " width=%" PRId64 " height=1 />",
                   shade_classes[cells[start] - 1], start % columns, start / columns, end - start);
  }
}

static void add_picture(TcText *out, const uint8_t *shades, int64_t count, int64_t row_length) {
  int64_t across = divide_up(row_length, MAX_CELLS);
  int64_t down = divide_up(divide_up(count, row_length), MAX_CELLS);
  int64_t columns = divide_up(row_length, across);
  int64_t rows = divide_up(divide_up(count, row_length), down);
  uint8_t *cells = tc_allocate((size_t)(columns * rows)); // A shade plus 1, or 0 past the last element.
  for (int64_t i = 0; i < count; i++) {
    uint8_t *cell = &cells[i / row_length / down * columns + i % row_length / across];
    if (shades[i] >= *cell) *cell = (uint8_t)(shades[i] + 1);
  }
  int64_t pixels = smaller(MAX_CELL_PIXELS, PICTURE_PIXELS / (columns > rows ? columns : rows));
  tc_text_format(out,
                 "<svg class=heat role=img aria-label='Wrong elements' width=%" PRId64 " viewBox='0 0 %" PRId64
                 " %" PRId64 "'>",
                 columns * pixels, columns, rows);
  add_cells(out, cells, columns, rows);
  tc_text_add(out, "</svg>\n");
  free(cells);
}

void tc_html_add_heat_map(TcText *out, const TcFailure *failure) {
  const TcOutput *output = failure->outputs.earlier;
  int64_t count = tc_array_count(&output->array);
  if (count < 2) return;
  uint8_t *shades = tc_allocate((size_t)count);
  for (int64_t i = 0; i < count; i++) {
    TcElementChange change = tc_compare_element(&failure->outputs, failure->tolerance, i);
    shades[i] = (uint8_t)(tc_element_is_wrong(change) ? WRONG : change == TC_ELEMENT_SAME ? SAME : MOVED);
  }
  int rank = output->array.rank;
  int64_t row_length = rank > 1 ? output->array.shape[rank - 1] : guess_row_length(shades, count);
  tc_text_add(out, "<h2>Wrong elements</h2>\n<p>");
  tc_output_name_print(out, output, failure->inputs->ranks);
  tc_text_add(out, ", ");
  tc_array_type_print(out, &output->array);
  tc_text_format(out, ", in rows of %" PRId64 ".", row_length);
  tc_text_add(out, " <i class='key identical'></i>same <i class='key rounding'></i>moved"
                   " <i class='key differs'></i>wrong</p>\n");
  add_picture(out, shades, count, row_length);
  free(shades);
}
