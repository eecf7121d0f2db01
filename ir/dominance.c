// The iterative algorithm of Cooper, Harvey and Kennedy.
#include "ir/dominance.h"

typedef struct Node {
  const TcBlock *block;
  TC_LIST(struct Node *) predecessors;
  struct Node *parent; // The immediate dominator.
  int postorder;
  int next_successor;
  int next_place; // For its next child, in the preorder.
} Node;

typedef TC_LIST(Node *) NodeList;

// The blocks that are reached, in postorder. Meanwhile a block's `start` is its position among the nodes, from 1.
static NodeList search(TcArena *arena, const TcRegion *region, TcDominance *blocks) {
  int count = 0;
  TC_EACH_BLOCK (block, region) blocks[block->id].start = ++count;
  Node *nodes = TC_NEW_ARRAY(arena, Node, count);
  NodeList path = {0};
  NodeList finished = {0};
  nodes[0].block = region->first;
  TC_PUSH(arena, &path, nodes);
  while (path.count > 0) {
    Node *node = path.items[path.count - 1];
    const TcOp *last = node->block->last;
    if (!last || node->next_successor == last->successors.count) {
      node->postorder = finished.count;
      TC_PUSH(arena, &finished, node);
      path.count--;
      continue;
    }
    const TcBlock *target = last->successors.items[node->next_successor++];
    if (target->region != region) continue;
    Node *successor = &nodes[blocks[target->id].start - 1];

    if (!successor->block) TC_PUSH(arena, &path, successor);
    successor->block = target;
  }
  // The deepest come first, so that the walk up from many branches to one exit passes each block once.
  for (int i = 0; i < finished.count; i++) {
    const TcOp *last = finished.items[i]->block->last;
    for (int j = 0; last && j < last->successors.count; j++) {
      const TcBlock *target = last->successors.items[j];
      if (target->region == region)
        TC_PUSH(arena, &nodes[blocks[target->id].start - 1].predecessors, finished.items[i]);
    }
  }
  return finished;
}

static Node *common_ancestor(Node *a, Node *b) {
  while (a != b) {
    while (a->postorder < b->postorder) a = a->parent;
    while (b->postorder < a->postorder) b = b->parent;
  }
  return a;
}

static bool improve_parents(NodeList nodes) {
  bool has_changed = false;
  for (int i = nodes.count - 2; i >= 0; i--) {
    Node *node = nodes.items[i];
    Node *parent = NULL;
    for (int j = 0; j < node->predecessors.count; j++) {
      Node *predecessor = node->predecessors.items[j];
      if (predecessor->parent) parent = parent ? common_ancestor(parent, predecessor) : predecessor;
    }
    has_changed |= parent != node->parent;
    node->parent = parent;
  }
  return has_changed;
}

void tc_find_dominance(const TcRegion *region, TcDominance *blocks) {
  TcArena arena = {0};
  NodeList nodes = search(&arena, region, blocks);
  Node *entry = nodes.items[nodes.count - 1];
  entry->parent = entry;
  while (improve_parents(nodes)) continue;

  for (int i = 0; i < nodes.count; i++) {
    const Node *node = nodes.items[i];
    blocks[node->block->id].size++;
    if (node != entry) blocks[node->parent->block->id].size += blocks[node->block->id].size;
  }
  for (int i = nodes.count - 1; i >= 0; i--) {
    Node *node = nodes.items[i];
    TcDominance *own = &blocks[node->block->id];
    own->start = node->parent->next_place;
    node->parent->next_place += own->size;
    node->next_place = own->start + 1;
  }
  tc_arena_free(&arena);
}
