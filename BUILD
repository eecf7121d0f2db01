exports_files([
    ".clang-format",
    "README.md",
    "pyproject.toml",
])
