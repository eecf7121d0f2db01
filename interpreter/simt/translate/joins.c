// Where the two paths of each branch meet again: its immediate post-dominator, by the iterative algorithm of Cooper,
// Harvey and Kennedy. The nodes are the instructions, and one more for the end.
#include "interpreter/simt/translate/builder.h"

typedef struct Graph {
  const TcKernel *kernel;
  int end;
  int *ranks;      // In the post-order of a walk back from the end, from 1. 0 for a node that never ends.
  int *dominators; // -1 while unknown.
} Graph;

// Gives how many.
static int successors_of(const Graph *graph, int node, int successors[2]) {
  const TcInstruction *instruction = &graph->kernel->code.items[node];
  bool jumps = instruction->kind == TC_BRANCH || instruction->kind == TC_EXIT;
  int count = 0;
  if (jumps) successors[count++] = instruction->kind == TC_EXIT ? graph->end : instruction->target;
  if (!jumps || instruction->guard) successors[count++] = node + 1;
  return count;
}

// Gives the nodes in post-order.
static TcIntList rank_nodes(const Graph *graph, TcArena *arena) {
  TcIntList *predecessors = TC_NEW_ARRAY(arena, TcIntList, graph->end + 1);
  for (int node = 0; node < graph->end; node++) {
    int successors[2];
    for (int i = successors_of(graph, node, successors) - 1; i >= 0; i--)
      TC_PUSH(arena, &predecessors[successors[i]], node);
  }
  TcIntList order = {0};
  TcIntList stack = {0};
  TC_PUSH(arena, &stack, graph->end);
  while (stack.count > 0) {
    int64_t node = stack.items[stack.count - 1];
    graph->ranks[node] = -1;
    if (predecessors[node].count > 0) {
      int64_t next = predecessors[node].items[--predecessors[node].count];
      if (graph->ranks[next] == 0) TC_PUSH(arena, &stack, next);
      continue;
    }
    stack.count--;
    TC_PUSH(arena, &order, node);
    graph->ranks[node] = order.count;
  }
  return order;
}

static int intersect(const Graph *graph, int a, int b) {
  while (a != b) {
    while (graph->ranks[a] < graph->ranks[b]) a = graph->dominators[a];
    while (graph->ranks[b] < graph->ranks[a]) b = graph->dominators[b];
  }
  return a;
}

static bool update(const Graph *graph, int node) {
  int successors[2];
  int found = -1;
  for (int i = successors_of(graph, node, successors) - 1; i >= 0; i--) {
    if (graph->dominators[successors[i]] >= 0)
      found = found < 0 ? successors[i] : intersect(graph, found, successors[i]);
  }
  bool has_changed = graph->dominators[node] != found;
  graph->dominators[node] = found;
  return has_changed;
}

void tc_find_joins(TcKernel *kernel) {
  TcArena arena = {0};
  int end = kernel->code.count;
  Graph graph = {kernel, end, TC_NEW_ARRAY(&arena, int, end + 1), TC_NEW_ARRAY(&arena, int, end + 1)};
  TcIntList order = rank_nodes(&graph, &arena);
  for (int node = 0; node <= end; node++) graph.dominators[node] = node == end ? end : -1;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (int i = order.count - 2; i >= 0; i--) has_changed |= update(&graph, (int)order.items[i]);
  }
  for (int node = 0; node < end; node++)
    kernel->code.items[node].join = graph.dominators[node] == end ? -1 : graph.dominators[node];
  tc_arena_free(&arena);
}
