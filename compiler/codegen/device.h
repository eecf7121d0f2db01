// What PTX, the library that makes it, and the runtime that launches it agree on.
//
// Each kernel takes its arguments as 64-bit words, as native code does. An entry that launches kernels or allocates is
// itself a kernel, of one thread: a host. To ask for either, it fills in the mailbox and returns. The runtime serves
// the request and launches it again, and it goes on where it stopped.
#pragma once

#include <ctype.h>

#include "compiler/codegen/native.h"

// PTX begins with this line, then one for each kernel. A launch request counts those from 0.
#define TC_PTX_HEADER "// tilecheck-ptx 1\n"
#define TC_PTX_KERNEL_LINE(name) "// kernel " name " words=%d threads=%d shared=%d stack=%d host=%d ordered=%d\n"

#define TC_MAILBOX_NAME "tilecheck_mailbox"

// The driver takes no more parameters than this.
enum { TC_MOST_KERNEL_WORDS = 512 };

typedef enum TcHostRequest {
  TC_HOST_FINISHED, // The words are the results.
  TC_HOST_ALLOCATE, // The first word is a size. The runtime replaces it with an address.
  TC_HOST_RELEASE,  // The first word is an address.
  TC_HOST_LAUNCH,   // The words are the kernel's arguments.
} TcHostRequest;

// The bytes that a function's stack buffers may take together, if their sizes are not fixed.
enum { TC_DYNAMIC_STACK_SIZE = 16 << 10 };

typedef enum TcDeviceMemory { TC_DEVICE_HEAP = 1, TC_DEVICE_STACK } TcDeviceMemory;

typedef struct TcMailbox {
  int64_t request;
  int64_t resume_point; // 0 to start.
  int64_t exhausted;    // The TcDeviceMemory that a thread ran out of, or 0.
  int64_t kernel;
  int64_t grid[3];
  int64_t words[TC_MOST_KERNEL_WORDS];
} TcMailbox;

// The name in PTX of a function: "entry_main". Other bytes than letters, digits and _ are written as $ and hex.
static inline const char *tc_ptx_name(TcArena *arena, const char *role, const TcOp *function) {
  TcText name = {0};
  tc_text_format(&name, "%s_", role);
  for (const unsigned char *byte = (const unsigned char *)tc_op_string(function, "sym_name"); *byte; byte++)
    tc_text_format(&name, *byte == '_' || (*byte < 128 && isalnum(*byte)) ? "%c" : "$%02X", *byte);
  return tc_text_finish(&name, arena);
}
