"""tilecheck's public Bazel rules. See docs/bazel.md in tilecheck's manual.

This file loads no other and fetches nothing, so a workspace adopts it by copying it.
"""

# The repository has the packages of tilecheck's own tree, so these labels hold there too.
_PROGRAM = "@tilecheck//tools:tilecheck"
_HEADER = "@tilecheck//tools/api:header"
_SUITE = "@tilecheck//conformance/suites:defined"

_CC_TOOLCHAIN = "@bazel_tools//tools/cpp:toolchain_type"

# Bazel 9 has no rules for C of its own. This file cannot load rules_cc, which a workspace on Bazel 7 need not declare.
# There `native.cc_binary` is left as a stub that fails, so we ask for a rule that went with it.
_HAS_NATIVE_CC = hasattr(native, "sh_binary")

_PUBLIC = 'package(default_visibility = ["//visibility:public"])\n'

def _link_suite(ctx):
    if not ctx.attr.checkout:
        return
    checkout = ctx.workspace_root.get_child(ctx.attr.checkout)
    for suite in ["suites/tensor", "suites/triton", "distributed"]:
        for case in checkout.get_child("conformance/" + suite).readdir():
            if case.get_child("case.json").exists:
                ctx.symlink(case, "conformance/suites/%s/%s" % (suite.rpartition("/")[2], case.basename))

def _repository_impl(ctx):
    program = ctx.workspace_root.get_child(ctx.attr.prefix, "bin/tilecheck") if ctx.attr.prefix else ctx.which("tilecheck")
    if not program or not program.exists:
        fail("tilecheck is not installed: put it on the PATH, or give tilecheck_repository the prefix that has bin/tilecheck.")
    program = program.realpath
    ctx.symlink(program, "tools/tilecheck")
    for folder in ["tools", "tools/api"]:
        ctx.symlink(program.dirname.dirname.get_child("include/tilecheck.h"), folder + "/tilecheck.h")
    _link_suite(ctx)
    ctx.file("tools/BUILD", 'exports_files(["tilecheck", "tilecheck.h"])\n')
    loads = "" if _HAS_NATIVE_CC else 'load("@rules_cc//cc:cc_library.bzl", "cc_library")\n'
    ctx.file("tools/api/BUILD", loads + _PUBLIC + 'cc_library(name = "header", hdrs = ["tilecheck.h"], includes = ["."])\n')
    ctx.file("conformance/suites/BUILD", _PUBLIC + 'filegroup(name = "defined", srcs = glob(["*/*/*"], allow_empty = True))\n')

tilecheck_repository = repository_rule(
    _repository_impl,
    doc = "Makes an installed tilecheck known to Bazel. Its name must be `tilecheck`.",
    attrs = {
        "checkout": attr.string(doc = "A clone of tilecheck, whose conformance suite is then the default for `cases`."),
        "prefix": attr.string(doc = "The folder that has bin/tilecheck. Default: that of the one on the PATH."),
    },
    environ = ["PATH"],
    local = True,
)

# Each case is one job, and so is the fuzz run. A shard takes every TEST_TOTAL_SHARDS-th job.
_SCRIPT = """#!/usr/bin/env bash
set -uo pipefail
[[ -z ${TEST_SHARD_STATUS_FILE:-} ]] || touch "$TEST_SHARD_STATUS_FILE"
findings=${TEST_UNDECLARED_OUTPUTS_DIR:-$TEST_TMPDIR}
export TMPDIR=$TEST_TMPDIR
position=0 passed=0 failed=0 unchecked=0

check_case() {
  local path=$1 program=$1 save=$findings/${1//[\\/.]/_}
  if [[ -z $compiler ]]; then
    "$tilecheck" diff "$path" "${subject[@]}" --save "$save"
    return
  fi
  [[ ! -d $path ]] || program=$path/program.mlir
  sh -c "$compiler" <"$program" >"$TEST_TMPDIR/output.mlir" || return 1
  "$tilecheck" diff "$path" "$TEST_TMPDIR/output.mlir" --save "$save"
}

# Left to itself, fuzz would take this shard's share of the programs alone.
check_generated() {
  env -u TEST_TOTAL_SHARDS "$tilecheck" fuzz "${subject[@]}" --seed "$seed" --count "$fuzz_count" --out "$findings/fuzz"
}

job() {
  local name=$1 status=0
  shift
  ((position++ % ${TEST_TOTAL_SHARDS:-1} == ${TEST_SHARD_INDEX:-0})) || return 0
  [[ $name =~ ${TESTBRIDGE_TEST_ONLY:-.} ]] || return 0
  "$@" >"$TEST_TMPDIR/log" 2>&1 || status=$?
  if ((status == 0)); then
    passed=$((passed + 1))
    [[ $name == fuzz ]] || return 0
  elif ((status == 3)); then
    unchecked=$((unchecked + 1))
  else
    failed=$((failed + 1))
  fi
  echo "== $name"
  cat "$TEST_TMPDIR/log"
}

# Another shard's jobs count too, so that sharding does not change the outcome.
passes_elsewhere() {
  local path
  ((${TEST_TOTAL_SHARDS:-1} > 1)) || return 1
  findings=$TEST_TMPDIR/other_shards
  mkdir "$findings"
  for path in "${cases[@]}"; do
    [[ $path =~ ${TESTBRIDGE_TEST_ONLY:-.} ]] && check_case "$path" &>/dev/null && return 0
  done
  ((fuzz_count > 0)) && [[ fuzz =~ ${TESTBRIDGE_TEST_ONLY:-.} ]] && check_generated &>/dev/null
}

{settings}
for path in "${cases[@]}"; do job "$path" check_case "$path"; done
((fuzz_count == 0)) || job fuzz check_generated
echo "$passed passed, $failed failed, $unchecked unchecked"
((failed == 0)) || exit 1
((unchecked > 0)) || exit 0
((allow_unchecked)) || exit 1
((passed > 0)) || passes_elsewhere || { echo "nothing at all was checked"; exit 1; }
"""

def _quote(words):
    return " ".join(["'%s'" % word.replace("'", "'\\''") for word in words])

def _path(file):
    return "./" + file.short_path

def _list_cases(files):
    """Gives the folders that have a case.json, and the .mlir files that lie in no such folder."""
    folders = {_path(file).rpartition("/")[0]: None for file in files if file.basename == "case.json"}
    programs = [_path(file) for file in files if file.extension == "mlir"]
    return sorted(folders.keys() + [path for path in programs if path.rpartition("/")[0] not in folders])

def _test_impl(ctx):
    cases = _list_cases(ctx.files.cases)
    if not cases and ctx.attr.fuzz_count == 0:
        fail("there is nothing to check: give cases, or a fuzz_count")
    compiler = _quote([_path(ctx.executable.compiler)] + ctx.attr.flags) if ctx.attr.compiler else ""
    subject = ["--with", compiler] if compiler else ["--passes", ctx.attr.passes]
    settings = [
        "tilecheck=" + _quote([_path(ctx.executable._program)]),
        "compiler=" + _quote([compiler]),
        "subject=(%s)" % _quote(subject + ["--plugin=" + _path(file) for file in ctx.files.plugins]),
        "cases=(%s)" % _quote(cases),
        "seed=%d fuzz_count=%d" % (ctx.attr.seed, ctx.attr.fuzz_count),
        "allow_unchecked=%d" % int(ctx.attr.allow_unchecked),
    ]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, _SCRIPT.replace("{settings}", "\n".join(settings)), is_executable = True)
    tools = [ctx.attr._program] + ([ctx.attr.compiler] if compiler else [])
    runfiles = ctx.runfiles(ctx.files.cases + ctx.files.plugins + ctx.files.compiler + ctx.files._program)
    return [DefaultInfo(executable = script, runfiles = runfiles.merge_all([tool[DefaultInfo].default_runfiles for tool in tools]))]

_tilecheck_test = rule(
    _test_impl,
    test = True,
    attrs = {
        "allow_unchecked": attr.bool(),
        "cases": attr.label_list(allow_files = True),
        "compiler": attr.label(allow_files = True, executable = True, cfg = "target"),
        "flags": attr.string_list(),
        "fuzz_count": attr.int(default = 500),
        "passes": attr.string(),
        "plugins": attr.label_list(allow_files = [".so"]),
        "seed": attr.int(default = 1),
        "_program": attr.label(default = _PROGRAM, allow_files = True, executable = True, cfg = "target"),
    },
)

def _plugin_impl(ctx):
    toolchain = ctx.toolchains[_CC_TOOLCHAIN].cc
    library = ctx.actions.declare_file(ctx.label.name)
    arguments = ctx.actions.args()
    arguments.add_all(["-shared", "-fPIC", "-O2", "-iquote", ".", "-I", ctx.file._header.dirname, "-o", library])
    arguments.add_all(["--sysroot=" + toolchain.sysroot] if toolchain.sysroot else [])
    arguments.add_all(ctx.attr.defines + ctx.attr.local_defines, format_each = "-D%s")
    arguments.add_all(ctx.attr.copts + [file for file in ctx.files.srcs if file.extension == "c"] + ctx.attr.linkopts)
    ctx.actions.run(
        executable = toolchain.compiler_executable,
        arguments = [arguments],
        inputs = depset(ctx.files.srcs + [ctx.file._header], transitive = [toolchain.all_files]),
        outputs = [library],
        mnemonic = "TilecheckPlugin",
        toolchain = _CC_TOOLCHAIN,
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([library]))]

_plugin = rule(
    _plugin_impl,
    attrs = {
        "copts": attr.string_list(),
        "defines": attr.string_list(),
        "linkopts": attr.string_list(),
        "local_defines": attr.string_list(),
        "srcs": attr.label_list(allow_files = [".c", ".h"]),
        "_header": attr.label(default = "@tilecheck//tools:tilecheck.h", allow_single_file = True),
    },
    toolchains = [_CC_TOOLCHAIN],
)

def tilecheck_plugin(name, deps = [], **kwargs):
    """Builds a plug-in pass, NAME.so, with the workspace's own C toolchain.

    Args:
      name: The plug-in.
      deps: Passed to cc_binary, along with tilecheck.h. Not on Bazel 9.
      **kwargs: As for cc_binary. On Bazel 9: srcs, copts, defines, local_defines and linkopts.
    """
    if _HAS_NATIVE_CC:
        native.cc_binary(name = name + ".so", linkshared = True, deps = deps + [_HEADER], **kwargs)
    elif deps:
        fail("on Bazel 9, a plug-in with deps is a cc_binary with linkshared = True that also depends on " + _HEADER)
    else:
        _plugin(name = name + ".so", **kwargs)
    common = {key: kwargs[key] for key in ["tags", "testonly", "visibility"] if key in kwargs}
    native.alias(name = name, actual = name + ".so", **common)

def tilecheck_pass_test(name, passes, plugins = [], cases = [_SUITE], **kwargs):
    """Checks passes of tilecheck's compiler, or plug-ins, on each case and on generated programs.

    Args:
      name: The test.
      passes: As --passes takes them.
      plugins: Targets of tilecheck_plugin.
      cases: The files of case folders, and .mlir files. Default: the conformance suite.
      **kwargs: fuzz_count, seed, allow_unchecked, and what every test takes, such as shard_count.
    """
    _tilecheck_test(name = name, passes = passes, plugins = plugins, cases = cases, **kwargs)

def tilecheck_compiler_test(name, compiler, flags = [], cases = [], **kwargs):
    """Checks a compiler of the workspace's own, on each case and on generated programs.

    Args:
      name: The test.
      compiler: A program that reads MLIR text on standard input, and prints it on standard output.
      flags: Its arguments.
      cases: The files of case folders, and .mlir files.
      **kwargs: As for tilecheck_pass_test.
    """
    _tilecheck_test(name = name, compiler = compiler, flags = flags, cases = cases, **kwargs)
