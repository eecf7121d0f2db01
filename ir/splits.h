// The `// -----` lines that divide a test file into parts.
#pragma once

// The first such marker in `text` at or after `from`, or NULL. It has its line to itself.
char *tc_find_split(const char *text, char *from);
