"""The external repositories of the build."""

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

def _environment_impl(ctx):
    installed = ctx.execute([ctx.path(ctx.attr._installer), ctx.path(ctx.attr.file)], timeout = 3600, quiet = False)
    if installed.return_code != 0:
        fail("cannot install %s" % ctx.attr.file)
    ctx.file("prefix", installed.stdout, executable = False)
    ctx.file("BUILD", 'exports_files(["prefix"])\n')

conda_environment = repository_rule(
    _environment_impl,
    doc = "Installs a conda environment when a target first needs it. The file @NAME//:prefix holds its path.",
    attrs = {
        "file": attr.label(mandatory = True),
        "_installer": attr.label(default = "//tools:install_environment"),
    },
    environ = ["TILECHECK_TOOLCHAIN"],
    local = True,
)

def _wheel_impl(ctx):
    python = ctx.read(ctx.attr.environment).strip() + "/bin/python"
    requirement = ctx.os.environ.get("TILECHECK_" + ctx.name.upper(), ctx.attr.requirement)
    installed = ctx.execute([python, "-m", "pip", "install", "--quiet", "--no-deps", "--target", "packages", requirement], timeout = 3600)
    if installed.return_code != 0:
        fail("cannot install %s: %s" % (requirement, installed.stderr))
    ctx.file("prefix", str(ctx.path("packages")), executable = False)
    ctx.file("BUILD", 'exports_files(["prefix"])\n')

python_wheel = repository_rule(
    _wheel_impl,
    doc = "Installs one package for an environment's Python. The file @NAME//:prefix holds its path.",
    attrs = {"environment": attr.label(mandatory = True), "requirement": attr.string(mandatory = True)},
    # The first names another release for @newest_triton. A change in the second fetches it again.
    environ = ["TILECHECK_NEWEST_TRITON", "TILECHECK_REINSTALL"],
)

def _cuda_device_impl(ctx):
    forced = ctx.os.environ.get("TILECHECK_CUDA_DEVICE")
    if forced not in (None, "present", "absent"):
        fail("TILECHECK_CUDA_DEVICE must be 'present' or 'absent'")
    state = forced or ("present" if ctx.path("/dev/nvidiactl").exists else "absent")
    ctx.file("BUILD", "\n".join([
        'package(default_visibility = ["//visibility:public"])',
        'constraint_setting(name = "device", default_constraint_value = ":%s")' % state,
        'constraint_value(name = "present", constraint_setting = ":device")',
        'constraint_value(name = "absent", constraint_setting = ":device")',
    ]) + "\n")

cuda_device = repository_rule(
    _cuda_device_impl,
    doc = "Bazel skips a target that is compatible only with @NAME//:present, unless this machine has an NVIDIA driver.",
    environ = ["TILECHECK_CUDA_DEVICE"],
    local = True,
)
