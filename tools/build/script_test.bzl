"""What the lit and pytest macros share."""

def script_test(name, script, srcs, data = [], tools = [], size = "medium", **kwargs):
    """Runs a script on test files, with tilecheck on the PATH.

    Args:
      name: The test.
      script: It is given the tools, `--` and the files, and sources path_tools.sh.
      srcs: Files that hold tests.
      data: Files that they read.
      tools: Programs to put on the PATH besides tilecheck.
      size: Passed to sh_test.
      **kwargs: Likewise.
    """
    tools = ["//tools:tilecheck"] + tools
    native.sh_test(
        name = name,
        size = size,
        srcs = [script],
        args = ["$(rootpath %s)" % tool for tool in tools] + ["--"] + ["$(rootpath %s)" % src for src in srcs],
        data = ["//tools/build:path_tools.sh"] + tools + srcs + data,
        **kwargs
    )
