#include "checker/logs/router.h"

#include <xxhash.h>

#include "checker/logs/scan.h"

static const char past_flow[] = "Stream and HAL steps are not checked";
static const char lowered_dispatch[] = "a dispatch in the LLVM dialect is not checked";
static const char several_dispatches[] = "its module holds several functions, which are checked only by passes on one";
static const char subspan[] = "hal.interface.binding.subspan";

static void show_dispatch(TcRouter *router, TcLogEvent event) {
  const char *name = tc_text_string(&router->dispatch);
  TcError error = {0};
  TcText text = {0};
  if (router->launcher.attributes.length > 0 || tc_launcher_plan(&router->launcher, event.program, name, &error)) {
    tc_text_add_bytes(&text, event.program.text.start, event.program.text.length);
    tc_launcher_print(&text, &router->launcher, event.program.text.start, name,
                      router->routes[TC_LOG_DISPATCH].sequence.program.has_module);
    // Only the dump of a whole program has its resources.
    if (strstr(text.bytes, "dense_resource<") && !strstr(text.bytes, "{-#"))
      tc_text_add(&text, tc_text_string(&router->routes[TC_LOG_MAIN].sequence.program.resources));
    event.program.text = (TcSpan){text.bytes, text.length};
  } else {
    tc_text_format(&text, "the dispatch cannot be run: %s\n  at %s:%d:%d", error.message, event.program.file,
                   error.line, error.column);
    event.kind = TC_LOG_UNREADABLE;
    event.reason = text.bytes;
  }
  router->handler(router->state, &event);
  tc_text_free(&text);
}

static void forward(void *state, const TcLogEvent *given) {
  const TcRoute *route = state;
  TcLogEvent event = *given;
  event.scope = route->scope;
  event.has_output |=
      event.reason == past_flow || event.reason == lowered_dispatch || event.reason == several_dispatches;
  if (route->scope == TC_LOG_DISPATCH && event.kind == TC_LOG_PROGRAM) {
    show_dispatch(route->router, event);
  } else {
    route->router->handler(route->router->state, &event);
  }
}

static bool is_relevant(void *state, TcSpan function) {
  const TcRoute *route = state;
  return route->scope != TC_LOG_MAIN || route->router->is_relevant(route->router->state, function);
}

static void open_route(TcRouter *router, TcLogScope scope, TcSource source) {
  TcRoute *route = &router->routes[scope];
  *route = (TcRoute){router, scope,
                     .sequence = {.handler = forward, .is_relevant = is_relevant, .state = route, .source = source}};
  if (scope == TC_LOG_MAIN) route->sequence.entry = router->entry;
}

static void reopen_route(TcRouter *router, TcLogScope scope, TcSource source) {
  tc_sequence_finish(&router->routes[scope].sequence);
  open_route(router, scope, source);
}

void tc_router_start(TcRouter *router) {
  router->last_route = &router->routes[TC_LOG_MAIN];
  for (TcLogScope scope = 0; scope < TC_LOG_SCOPE_COUNT; scope++)
    open_route(router, scope, scope == TC_LOG_MAIN ? router->source : (TcSource){0});
}

static void add(TcRoute *route, const TcDump *dump) {
  route->router->last_route = route;
  tc_sequence_add(&route->sequence, dump);
}

static void add_blank_lines(TcText *out, const char *start, const char *end) {
  for (const char *at = start; (at = memchr(at, '\n', (size_t)(end - at))); at++) tc_text_add_char(out, '\n');
}

// The dump with only a module within its op, on the same lines. Its text is to be freed.
static TcDump inner_module(const TcDump *dump, TcSpan module) {
  const char *text = dump->text.bytes;
  TcDump inner = *dump;
  inner.text = (TcText){0};
  inner.is_module = true;
  tc_text_add_bytes(&inner.text, text, dump->op_start);
  add_blank_lines(&inner.text, text + dump->op_start, module.start);
  inner.op_start = inner.text.length;
  tc_text_add_bytes(&inner.text, module.start, module.length);
  add_blank_lines(&inner.text, module.start + module.length, text + dump->op_end);
  inner.op_end = inner.text.length;
  tc_text_add(&inner.text, text + dump->op_end);
  return inner;
}

// The functions that have a body, in a stretch of text.
typedef struct Functions {
  int count;
  const char *chosen; // Where the one with the name starts, or else the last.
  bool has_name;
} Functions;

static Functions find_functions(TcSpan text, const char *name) {
  static const char opening[] = "func.func ";
  Functions functions = {0};
  for (const char *at = strstr(text.start, opening); at && at < text.start + text.length;
       at = strstr(at + 1, opening)) {
    if (at[strcspn(at, "\n") - 1] != '{') continue;
    functions.count++;
    if (functions.has_name) continue;
    functions.chosen = at;
    functions.has_name = tc_span_is(tc_first_symbol(at), name);
  }
  return functions;
}

static TcSpan op_of(const TcDump *dump) {
  return (TcSpan){dump->text.bytes + dump->op_start, dump->op_end - dump->op_start};
}

// The user's program serves as the first version if it is this dispatch, as when `iree-opt` ran on it.
static void start_dispatch(TcRouter *router, TcSpan name) {
  const char *text = router->source.file ? router->source.text.start : "";
  bool is_source = strstr(text, subspan) && !strstr(text, "hal.executable.variant") && tc_defines_symbol(text, name);
  reopen_route(router, TC_LOG_DISPATCH, is_source ? router->source : (TcSource){0});
  tc_launcher_free(&router->launcher);
  tc_text_truncate(&router->dispatch, 0);
  tc_text_add_bytes(&router->dispatch, name.start, name.length);
}

// Of a function, or of the module around it.
static void add_to_dispatch(TcRouter *router, const TcDump *dump) {
  TcRoute *route = &router->routes[TC_LOG_DISPATCH];
  Functions functions = find_functions(op_of(dump), dump->header.function);
  if (functions.count != 1 && !functions.has_name) {
    tc_sequence_skip(&route->sequence, dump, several_dispatches);
    return;
  }
  TcSpan name = tc_first_symbol(functions.chosen);
  if (!tc_span_is(name, tc_text_string(&router->dispatch))) start_dispatch(router, name);
  add(route, dump);
}

// The dump shows whole executables. False if its pass did not work on one dispatch among them.
static bool add_from_executable(TcRouter *router, const TcDump *dump) {
  bool is_named = dump->header.function[0] != '\0';
  Functions functions =
      find_functions(op_of(dump), is_named ? dump->header.function : tc_text_string(&router->dispatch));
  if (!functions.has_name && (is_named || functions.count != 1 || dump->is_module)) return false;
  const char *start = NULL;
  for (const char *at = dump->text.bytes; (at = strstr(at + 1, "builtin.module ")) && at < functions.chosen;)
    start = at;
  TcSpan module = start ? tc_printed_op_at(start) : tc_span("");
  const char *binding = module.length > 0 ? strstr(functions.chosen, subspan) : NULL;
  if (!binding || binding > module.start + module.length) return false;
  uint64_t hash = XXH3_64bits(module.start, module.length);
  if (!is_named && hash == router->dispatch_hash) return false;
  router->dispatch_hash = hash;
  TcDump inner = inner_module(dump, module);
  add_to_dispatch(router, &inner);
  tc_text_free(&inner.text);
  return true;
}

static bool is_past_flow(const char *text) {
  return strstr(text, "!stream.") || strstr(text, "stream.executable ") || strstr(text, "hal.executable.variant ");
}

static void add_to_program(TcRouter *router, TcRoute *route, const TcDump *dump) {
  const char *text = dump->text.bytes;
  bool has_bindings = strstr(text, subspan) != NULL;
  bool has_executables = strstr(text, "hal.executable.variant ") != NULL;
  if (has_bindings && !has_executables) {
    add_to_dispatch(router, dump);
    return;
  }
  if (has_bindings && add_from_executable(router, dump)) return;
  // A log may go on to another compilation.
  bool starts_anew = dump->is_module && strcmp(dump->header.pass, route->sequence.first.pass) == 0;
  route->is_past_flow = (route->is_past_flow && !starts_anew) || is_past_flow(text);
  bool is_lowered = !has_executables && strstr(text, "llvm.func ");
  if (route->is_past_flow || is_lowered) {
    tc_sequence_skip(&route->sequence, dump, is_lowered ? lowered_dispatch : past_flow);
  } else {
    add(route, dump);
  }
}

static bool shows_main_program(TcRouter *router, const TcDump *dump) {
  const char *program = tc_splice_text(&router->routes[TC_LOG_MAIN].sequence.program);
  return strstr(dump->text.bytes, "util.func public @") && !tc_is_another_program(program, dump->text.bytes);
}

// IREE evaluates constants by compiling a module of functions named jit_eval, which it puts within the program's.
static void add_to_iree(TcRouter *router, const TcDump *dump) {
  const char *text = dump->text.bytes;
  if (!router->is_in_constants && dump->is_module && strstr(text, ".func public @jit_eval")) {
    router->is_in_constants = true;
    reopen_route(router, TC_LOG_CONSTANTS, (TcSource){0});
  }
  const char *nested = router->is_in_constants && dump->is_module ? strstr(text, "\n  module ") : NULL;
  TcSpan module = nested ? tc_printed_op_at(nested + strlen("\n  ")) : tc_span("");
  if (module.length > 0) {
    TcDump inner = inner_module(dump, module);
    add_to_program(router, &router->routes[TC_LOG_CONSTANTS], &inner);
    tc_text_free(&inner.text);
    return;
  }
  if (router->is_in_constants && shows_main_program(router, dump)) router->is_in_constants = false;
  add_to_program(router, &router->routes[router->is_in_constants ? TC_LOG_CONSTANTS : TC_LOG_MAIN], dump);
}

void tc_router_add(void *state, const TcDump *dump) {
  TcRouter *router = state;
  router->is_of_iree |=
      tc_starts_with(dump->header.pass, "iree-") || (dump->header.number == 1 && strstr(dump->text.bytes, subspan));
  if (router->is_of_iree && dump->state == TC_DUMP_WHOLE && !dump->header.has_failed) {
    add_to_iree(router, dump);
  } else {
    add(router->last_route, dump);
  }
}

void tc_router_add_ptx(void *state, TcSource ptx) {
  TcRouter *router = state;
  tc_sequence_add_ptx(&router->routes[TC_LOG_MAIN].sequence, ptx);
}

void tc_router_finish(TcRouter *router) {
  for (int scope = TC_LOG_SCOPE_COUNT - 1; scope >= 0; scope--) tc_sequence_finish(&router->routes[scope].sequence);
  tc_launcher_free(&router->launcher);
  tc_text_free(&router->dispatch);
}
