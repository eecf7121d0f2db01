// Which elements of each output are wrong, as a picture with their values under the pointer.
#include <inttypes.h>
#include <stdlib.h>

#include "checker/cases/values.h"
#include "checker/report/explain/page/parts.h"

enum {
  MAX_CELLS = 128, // Along each side. A cell shows the worst of the elements that it stands for.
  MAX_CELLS_OF_PAGE = 1 << 16,
  FEWEST_CELLS = 16,
  MAX_CELL_PIXELS = 22,
  PICTURE_WIDTH = 896,
  PICTURE_HEIGHT = 384,
  PIXELS_PER_TICK = 40,
  USUAL_ROW = 64,
  LONGEST_GUESSED_ROW = 1024,
  GUESS_SAMPLE = 1 << 15,
};

typedef enum Shade { SAME, MOVED, UNDECIDED, WRONG } Shade;
static const char *const shade_classes[] = {"identical", "rounding", "unchecked", "differs"};

typedef struct Map {
  TcOutputPair pair;
  int64_t count;
  uint8_t *shades; // Of each element.
  int64_t row_length;
  int64_t across; // How many elements a cell stands for, each way.
  int64_t down;
  int64_t columns; // Of cells.
  int64_t rows;
} Map;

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

static Shade shade_of(TcElementChange change) {
  if (tc_element_is_wrong(change)) return WRONG;
  return change == TC_ELEMENT_SAME ? SAME : change == TC_ELEMENT_UNDECIDED ? UNDECIDED : MOVED;
}

// The first of the worst elements of a cell; -1 if the cell lies past the end.
static int64_t worst_of_cell(const Map *map, int64_t row, int64_t column) {
  int64_t worst = -1;
  for (int64_t y = row * map->down; y < (row + 1) * map->down; y++) {
    for (int64_t x = column * map->across; x < smaller((column + 1) * map->across, map->row_length); x++) {
      int64_t element = y * map->row_length + x;
      if (element < map->count && (worst < 0 || map->shades[element] > map->shades[worst])) worst = element;
    }
  }
  return worst;
}

static void add_cell(TcText *out, const Map *map, int64_t element) {
  tc_text_format(out, "<i class=%s data-tip='", shade_classes[map->shades[element]]);
  tc_index_print(out, &map->pair.earlier->array, element);
  tc_text_add(out, " is ");
  tc_element_print(out, map->pair.later, element);
  if (map->shades[element] != SAME) {
    tc_text_add(out, ", was ");
    tc_element_print(out, map->pair.earlier, element);
  }
  tc_text_add(out, "'></i>");
}

// A power of two, since tiles are.
static int64_t cells_per_tick(int64_t cell_pixels, int64_t least_pixels) {
  int64_t cells = 1;
  while (cells * cell_pixels < least_pixels) cells *= 2;
  return cells;
}

static void add_picture(TcText *out, const Map *map) {
  int64_t pixels = smaller(MAX_CELL_PIXELS, smaller(PICTURE_WIDTH / map->columns, PICTURE_HEIGHT / map->rows));
  tc_text_format(out, "<div class=map style='--columns:%" PRId64 ";--cell:%" PRId64 "px'><var></var>", map->columns,
                 pixels);
  int64_t step = cells_per_tick(pixels, PIXELS_PER_TICK);
  for (int64_t column = 0; column < map->columns; column += step) {
    tc_text_format(out, "<u style='grid-column:span %" PRId64 "'>%" PRId64 "</u>", smaller(step, map->columns - column),
                   column * map->across);
  }
  step = cells_per_tick(pixels, MAX_CELL_PIXELS);
  int64_t row_scale = map->pair.earlier->array.rank > 1 ? map->down : map->down * map->row_length;
  for (int64_t row = 0; row < map->rows; row++) {
    tc_text_add(out, "\n<var>");
    if (row % step == 0) tc_text_format(out, "%" PRId64, row * row_scale);
    tc_text_add(out, "</var>");
    for (int64_t column = 0; column < map->columns; column++) {
      int64_t element = worst_of_cell(map, row, column);
      if (element >= 0) add_cell(out, map, element);
    }
  }
  tc_text_add(out, "</div>\n");
}

static void lay_out(Map *map, int64_t most_cells) {
  const TcArray *array = &map->pair.earlier->array;
  map->row_length = array->rank > 1 ? array->shape[array->rank - 1] : guess_row_length(map->shades, map->count);
  int64_t row_count = divide_up(map->count, map->row_length);
  map->across = divide_up(map->row_length, most_cells);
  map->down = divide_up(row_count, most_cells);
  map->columns = divide_up(map->row_length, map->across);
  map->rows = divide_up(row_count, map->down);
}

static void add_caption(TcText *out, const Map *map, int ranks) {
  int64_t wrong = 0;
  for (int64_t i = 0; i < map->count; i++) wrong += map->shades[i] == WRONG;
  TcText name = {0};
  tc_output_name_print(&name, map->pair.earlier, ranks);
  tc_text_add(out, "<h3>");
  tc_html_add_built(out, &name);
  tc_text_add(out, " <span>");
  tc_array_type_print(out, &map->pair.earlier->array);
  tc_text_add(out, ": ");
  tc_count_print(out, wrong);
  tc_text_add(out, " of ");
  tc_count_print(out, map->count);
  tc_text_add(out, " wrong");
  if (map->pair.earlier->array.rank != 2 && map->rows > 1)
    tc_text_format(out, ", in rows of %" PRId64, map->row_length);
  if (map->across * map->down > 1)
    tc_text_format(out, "; a cell is the worst of %" PRId64 " by %" PRId64, map->down, map->across);
  tc_text_add(out, "</span></h3>\n");
}

static void add_map(TcText *out, const TcFailure *failure, TcOutputPair pair, int64_t most_cells) {
  Map map = {.pair = pair, .count = tc_array_count(&pair.earlier->array)};
  map.shades = tc_allocate((size_t)map.count);
  for (int64_t i = 0; i < map.count; i++)
    map.shades[i] = (uint8_t)shade_of(tc_compare_element(&pair, failure->tolerance, i));
  lay_out(&map, most_cells);
  add_caption(out, &map, failure->inputs->ranks);
  add_picture(out, &map);
  free(map.shades);
}

typedef TC_LIST(TcOutputPair) Pairs;

// The judge stops gathering evidence at the first wrong output, so another may be undecided where it is really wrong.
static void find_suspect_outputs(const TcFailure *failure, TcOutputList outputs, Pairs *suspects) {
  for (int i = 0; i < outputs.count; i++) {
    TcOutputPair pair = tc_evidence_on(failure->evidence, &outputs.items[i]);
    if (!pair.later || !tc_outputs_are_comparable(pair.earlier, pair.later)) continue;
    if (pair.earlier_wide || pair.spread) tc_summarise_moves(&pair);
    TcComparison comparison = tc_compare_outputs(&pair, failure->tolerance);
    if (comparison.wrong + comparison.undecided > 0) TC_PUSH(NULL, suspects, pair);
  }
}

void tc_html_add_maps(TcText *out, const TcFailure *failure) {
  if (failure->evidence->later.trial->result.status != TC_RUN_OK) return;
  const TcRunResult *earlier = &failure->evidence->earlier.trial->result;
  Pairs suspects = {0};
  find_suspect_outputs(failure, earlier->outputs, &suspects);
  find_suspect_outputs(failure, earlier->effects[TC_EFFECT_GLOBAL], &suspects);
  if (suspects.count == 0) return;
  tc_text_add(out, "<h2>Wrong outputs</h2>\n<p>Point at a cell for its value. <i class='key identical'></i>same "
                   "<i class='key rounding'></i>moved by rounding <i class='key unchecked'></i>moved, and not judged "
                   "<i class='key differs'></i>wrong</p>\n");
  int64_t side = MAX_CELLS;
  while (side > FEWEST_CELLS && side * side * suspects.count > MAX_CELLS_OF_PAGE) side /= 2;
  for (int i = 0; i < suspects.count; i++) add_map(out, failure, suspects.items[i], side);
  free(suspects.items);
}
