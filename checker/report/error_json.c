#include "checker/report/error_json.h"

#include "checker/report/verdict.h"

json_t *tc_error_json(const TcError *error) {
  json_t *report = json_pack("{s:s, s:o}", "verdict", tc_verdict_name(tc_verdict_of_error(error)), "message",
                             tc_json_text(error->message));
  if (error->file[0]) json_object_set_new(report, "file", tc_json_text(error->file));
  if (error->line > 0) {
    json_object_set_new(report, "line", json_integer(error->line));
    json_object_set_new(report, "column", json_integer(error->column));
  }
  return report;
}
