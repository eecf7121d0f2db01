// Stands in for your compiler. `my-opt --commute=OP` swaps the two operands of each such op on standard input.
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  const char *equals = argc > 1 ? strchr(argv[1], '=') : NULL;
  if (!equals) {
    fputs("usage: my-opt --commute=OP < program.mlir\n", stderr);
    return 2;
  }
  char line[4096];
  while (fgets(line, sizeof line, stdin)) {
    char result[64], op[64], left[64], right[64];
    int rest = 0;
    if (sscanf(line, " %63s = %63s %63[^,], %63s%n", result, op, left, right, &rest) == 4 && !strcmp(op, equals + 1)) {
      printf("  %s = %s %s, %s%s", result, op, right, left, line + rest);
    } else {
      fputs(line, stdout);
    }
  }
  return 0;
}
