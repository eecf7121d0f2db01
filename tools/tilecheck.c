#include "tools/cli/main.h"

int main(int argc, char **argv) {
  return tc_main(argc, argv, NULL);
}
