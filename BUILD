exports_files([
    ".clang-format",
    "README.md",
])
