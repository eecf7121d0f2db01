"""The external repositories of the build. None of them downloads anything."""

def _files_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text)

_files = repository_rule(_files_impl, attrs = {"files": attr.string_dict()})

def offline_defaults(name = None):  # buildifier: disable=unused-variable
    """Stands in for three rule sets that Bazel would otherwise download, and that no target here uses."""
    _files(name = "rules_cc", files = {
        "cc/BUILD": "",
        "cc/defs.bzl": "cc_library = native.cc_library\n" +
                       "cc_toolchain = native.cc_toolchain\ncc_toolchain_suite = native.cc_toolchain_suite\n",
    })
    _files(name = "bazel_skylib", files = {"BUILD": "", "bzl_library.bzl": "def bzl_library(**kwargs): pass\n"})
    _files(name = "rules_python", files = {
        "python/BUILD": "",
        "python/defs.bzl": "py_binary = native.py_binary\npy_test = native.py_test\n",
    })

# The toolchain's clang already searches the environment's headers and libraries.
_LIBRARIES = {
    "cmocka": ["-lcmocka"],
    "jansson": ["-ljansson"],
    "llvm": ["-lLLVM-21"],
    "sleef": ["-lsleef"],
    "xxhash": ["-lxxhash"],
    "zlib": ["-lz"],
}

def _toolchain_impl(ctx):
    prefix = ctx.os.environ.get("TILECHECK_TOOLCHAIN")
    if not prefix:
        fail("Run Bazel through tools/bazel, which installs the toolchain.")
    ctx.symlink(prefix + "/bin", "bin")
    lines = ['package(default_visibility = ["//visibility:public"])', 'exports_files(glob(["bin/*"]))']
    for name, flags in _LIBRARIES.items():
        lines.append("cc_library(name = %r, linkopts = %r)" % (name, flags))
    ctx.file("BUILD", "\n".join(lines) + "\n")

_toolchain = repository_rule(_toolchain_impl, environ = ["TILECHECK_TOOLCHAIN"])

def tilecheck_toolchain(name = "toolchain"):
    """Exposes the libraries and programs of environment.yml as @toolchain//:NAME and @toolchain//:bin/NAME."""
    _toolchain(name = name)
