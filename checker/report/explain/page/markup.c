#include <math.h>

#include "checker/report/explain/page/parts.h"

void tc_html_add_text(TcText *out, TcSpan text) {
  for (size_t i = 0; i < text.length; i++) {
    char character = text.start[i];
    if (character && strchr("<>&'\"", character)) {
      tc_text_format(out, "&#%d;", character);
    } else {
      tc_print_safely(out, (TcSpan){&character, 1});
    }
  }
}

void tc_html_add_built(TcText *out, TcText *text) {
  tc_html_add_text(out, tc_span(tc_text_string(text)));
  tc_text_free(text);
}

void tc_html_add_chart(TcText *out, const TcBar *bars, int count) {
  enum { DECADES = 9, LOWEST_PERCENT = 2 };
  tc_text_add(out, "<div class=chart><div class=scale><span>1</span><span>1e-3</span><span>1e-6</span>"
                   "<span>1e-9</span></div><div class=bars>\n");
  for (int i = 0; i < count; i++) {
    double percent = bars[i].size > 0 ? fmin(100, 100 * (1 + log10(bars[i].size) / DECADES)) : 0;
    tc_text_format(out, "<i class=%s style='--height:%.0f%%' data-tip='", tc_verdict_name(bars[i].shade),
                   fmax(LOWEST_PERCENT, percent));
    tc_html_add_text(out, tc_span(bars[i].label));
    tc_text_add(out, "'></i>\n");
  }
  tc_text_add(out, "</div></div>\n");
}
