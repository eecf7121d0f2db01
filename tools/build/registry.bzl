"""Generates the table of all definitions of one kind, so that nobody keeps a list by hand."""

def c_registry(name, srcs, header, prefix, table, type):
    """Lists each `const TYPE PREFIXNAME = ...` of the sources, by name, in an array that ends with NULL.

    A file that has no such definition adds nothing, so a helper can live beside the family that uses it.

    Args:
      name: The target, whose output is NAME.c.
      srcs: The C files to search.
      header: Declares the type and the array.
      prefix: Begins the name of each definition.
      table: The array.
      type: Of each definition.
    """
    native.genrule(
        name = name,
        srcs = srcs,
        outs = [name + ".c"],
        cmd = "$(location //tools/build:registry.sh) %s %s %s %s $(SRCS) > $@" % (header, prefix, table, type),
        tools = ["//tools/build:registry.sh"],
    )
