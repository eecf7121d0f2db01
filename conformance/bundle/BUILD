# The released name of this command.
alias(
    name = "bundle",
    actual = "//tools/bundle",
)
