// Loads a plug-in, and presents it to the pass manager as any other pass.
#include "tools/api/plugin.h"

#include <dlfcn.h>

#include "compiler/pipeline.h"

typedef struct LoadedPass {
  TcPass pass;
  const TcPlugin *plugin;
} LoadedPass;

static bool run_plugin(TcPassRun *run, TcOp *root) {
  const LoadedPass *loaded = (const LoadedPass *)run->stage->pass;
  TcIr ir = {.run = run, .root = root};
  loaded->plugin->run(&ir, (TcIrOp *)root);
  return !ir.has_failed;
}

const char *tc_ir_option(TcIr *ir, const char *name) {
  const TcStage *stage = ir->run->stage;
  for (int i = 0; name && i < stage->options.count; i++) {
    if (strcmp(stage->options.items[i].name, name) == 0) return stage->options.items[i].value;
  }
  return NULL;
}

void tc_ir_give_up(TcIr *ir, const TcIrOp *op, const char *reason) {
  if (!ir->has_failed) tc_op_unsupported(op ? (const TcOp *)op : ir->root, ir->run->error, "%s", reason);
  ir->has_failed = true;
}

// A name with no slash would be looked for among the system's libraries.
static const TcPlugin *open_plugin(TcArena *arena, const char *path, TcError *error) {
  void *handle = dlopen(strchr(path, '/') ? path : tc_arena_format(arena, "./%s", path), RTLD_NOW | RTLD_LOCAL);
  if (!handle) {
    tc_error(error, "cannot load a plug-in: %s", dlerror());
    return NULL;
  }
  const TcPlugin *plugin = dlsym(handle, "tc_plugin");
  if (!plugin) tc_error_in_file(error, path, "this is not a plug-in: it does not define tc_plugin");
  return plugin;
}

static bool is_taken(const char *name, const TcPass *const *others) {
  TcPipeline pipeline;
  TcError unknown;
  bool is_known = tc_pipeline_parse(&pipeline, name, others, &unknown);
  tc_pipeline_free(&pipeline);
  return is_known;
}

static bool check_plugin(const TcPlugin *plugin, const char *path, const TcPass *const *others, TcError *error) {
  if (plugin->abi_version < 1 || plugin->abi_version > TC_ABI_VERSION) {
    return tc_error_in_file(error, path, "the plug-in has ABI version %d, and tilecheck " TC_VERSION " has %d",
                            plugin->abi_version, TC_ABI_VERSION);
  }
  const char *name = plugin->name;
  if (!name || !*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")] || !plugin->run) {
    return tc_error_in_file(error, path, "tc_plugin needs a .run, and a .name of a-z, 0-9 and '-'");
  }
  return !is_taken(name, others) || tc_error_in_file(error, path, "the name '%s' is taken", name);
}

const TcPass *const *tc_plugin_load(TcArena *arena, const char *path, const TcPass *const *others, TcError *error) {
  const TcPlugin *plugin = open_plugin(arena, path, error);
  if (!plugin || !check_plugin(plugin, path, others, error)) return NULL;
  LoadedPass *loaded = TC_NEW(arena, LoadedPass);
  loaded->plugin = plugin;
  loaded->pass = (TcPass){
      .name = plugin->name,
      .summary = plugin->summary ? plugin->summary : "",
      .options = plugin->options,
      .creates = plugin->creates,
      .run = run_plugin,
  };
  TC_LIST(const TcPass *) passes = {0};
  for (; others && *others; others++) TC_PUSH(arena, &passes, *others);
  TC_PUSH(arena, &passes, &loaded->pass);
  TC_PUSH(arena, &passes, NULL);
  return passes.items;
}
