"""Generates the table of a folder's definitions, so that nobody keeps a list by hand."""

def _c_registry_impl(ctx):
    names = sorted([ctx.attr.prefix + file.basename.removesuffix(".c") for file in ctx.files.srcs])
    lines = ['#include "%s"' % ctx.attr.header, "#include <stddef.h>"]
    lines += ["extern const %s %s;" % (ctx.attr.type, name) for name in names]
    entries = ", ".join(["&" + name for name in names] + ["NULL"])
    lines.append("const %s *const %s[] = {%s};" % (ctx.attr.type, ctx.attr.table, entries))
    output = ctx.actions.declare_file(ctx.label.name + ".c")
    ctx.actions.write(output, "\n".join(lines) + "\n")
    return [DefaultInfo(files = depset([output]))]

c_registry = rule(
    _c_registry_impl,
    doc = "Each NAME.c in srcs defines `const TYPE PREFIXNAME`. The output lists them all in TABLE, ended by NULL.",
    attrs = {
        "header": attr.string(mandatory = True),
        "prefix": attr.string(mandatory = True),
        "srcs": attr.label_list(allow_files = [".c"]),
        "table": attr.string(mandatory = True),
        "type": attr.string(mandatory = True),
    },
)
