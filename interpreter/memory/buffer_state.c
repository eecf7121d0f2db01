// The poison and shadows of a buffer's bytes. Each is kept for granules of one element, since most buffers are only
// ever accessed as one type; an access of a smaller size splits them.
#include "interpreter/machine.h"

static int64_t granule_count(const TcBuffer *buffer, int granule) {
  return (buffer->size + granule - 1) / granule;
}

static void free_poison(TcMachine *machine, TcBuffer *buffer) {
  TcBufferChecks *checks = buffer->checks;
  if (checks->poison)
    tc_return_memory(machine, checks->poison, granule_count(buffer, checks->poison_granule), sizeof(TcPoison));
  checks->poison = NULL;
}

static void free_shadows(TcMachine *machine, TcBuffer *buffer) {
  TcBufferChecks *checks = buffer->checks;
  if (checks->shadows)
    tc_return_memory(machine, checks->shadows, granule_count(buffer, checks->shadow_granule), sizeof(TcShadow));
  checks->shadows = NULL;
}

void tc_free_buffer_state(TcMachine *machine, TcBuffer *buffer) {
  free_poison(machine, buffer);
  free_shadows(machine, buffer);
}

// Granules that had no state of their own get `poison`.
bool tc_poison_buffer(TcExec *exec, TcBuffer *buffer, int granule, TcPoison poison) {
  TcBufferChecks *checks = buffer->checks;
  int64_t count = granule_count(buffer, granule);
  TcPoison *granules = tc_claim_memory(exec, count, sizeof(TcPoison));
  if (!granules) return false;
  checks->poisoned_count = 0;
  for (int64_t i = 0; i < count; i++) {
    granules[i] = checks->poison ? checks->poison[i * granule / checks->poison_granule] : poison;
    checks->poisoned_count += granules[i] != 0;
  }
  free_poison(exec->machine, buffer);
  checks->poison = granules;
  checks->poison_granule = granule;
  return true;
}

static void load_poison(const TcBufferChecks *checks, int size, int64_t offset, TcData *to, int64_t lane,
                        int64_t count) {
  int shift = checks->poison ? __builtin_ctz((unsigned)checks->poison_granule) : 0;
  for (int64_t i = 0; i < count; i++, offset += size) {
    TcPoison poison = 0;
    for (int64_t granule = offset >> shift; checks->poison && granule <= (offset + size - 1) >> shift; granule++) {
      poison = tc_worse_poison(poison, checks->poison[granule]);
    }
    if (poison || to->poison) tc_data_set_poison(to, lane + i, poison);
  }
}

static bool has_poison(const TcData *data, int64_t lane, int64_t count) {
  TcPoison any = 0;
  for (int64_t i = 0; data->poison && i < count; i++) any |= data->poison[lane + i];
  return any != 0;
}

static bool store_poison(TcExec *exec, TcBuffer *buffer, int size, int64_t offset, const TcData *from, int64_t lane,
                         int64_t count) {
  TcBufferChecks *checks = buffer->checks;
  if (!checks->poison && !has_poison(from, lane, count)) return true;
  if (buffer->storage == TC_STORAGE_ARGUMENT && !tc_needs_order(exec)) return false;
  if ((!checks->poison || size < checks->poison_granule) && !tc_poison_buffer(exec, buffer, size, 0)) return false;

  int shift = __builtin_ctz((unsigned)checks->poison_granule);
  TcPoison *granule = checks->poison + (offset >> shift);
  for (int64_t i = 0; i < count; i++) {
    TcPoison poison = tc_lane_poison(from, lane + i);
    for (int part = 0; part < size >> shift; part++) {
      checks->poisoned_count += (poison != 0) - (*granule != 0);
      *granule++ = poison;
    }
  }
  // A buffer that keeps some poison of its source's would make its map again and again.
  if (checks->poisoned_count == 0 && !from->poison) free_poison(exec->machine, buffer);
  return true;
}

// In memory, each granule of an element has the element's shadow, with the element's size among its flags. That of a
// float is marked as that of its bits, so that a load of either type can tell.
enum { SIZE_SHIFT = 8, FLAG_MASK = (1 << SIZE_SHIFT) - 1 };

static TcShadow load_shadow(const TcBufferChecks *checks, TcScalarType element, int64_t offset, TcLane lane) {
  if (!checks->shadows) return (TcShadow){0};
  int size = tc_scalar_size(element);
  int granule = checks->shadow_granule;
  TcShadow shadow = checks->shadows[offset / granule];
  bool is_inexact = false;
  bool is_whole = true;
  for (int64_t i = offset / granule; i <= (offset + size - 1) / granule; i++) {
    is_inexact |= checks->shadows[i].error != 0;
    is_whole &= checks->shadows[i].flags >> SIZE_SHIFT == (uint32_t)size;
  }
  shadow.flags &= FLAG_MASK;

  bool is_float_bits = shadow.flags & TC_SHADOW_FLOAT_BITS;
  if (!is_whole || (element.format && !is_float_bits)) {
    return is_inexact ? tc_shadow_unbounded(element.format ? lane.real : (double)lane.integer) : (TcShadow){0};
  }
  if (element.format) shadow.flags &= ~(uint32_t)TC_SHADOW_FLOAT_BITS;
  return shadow;
}

static bool split_shadows(TcExec *exec, TcBuffer *buffer, int granule) {
  TcBufferChecks *checks = buffer->checks;
  int64_t count = granule_count(buffer, granule);
  TcShadow *shadows = tc_claim_memory(exec, count, sizeof(TcShadow));
  if (!shadows) return false;
  for (int64_t i = 0; checks->shadows && i < count; i++)
    shadows[i] = checks->shadows[i * granule / checks->shadow_granule];
  free_shadows(exec->machine, buffer);
  checks->shadows = shadows;
  checks->shadow_granule = granule;
  return true;
}

static bool store_shadows(TcExec *exec, TcBuffer *buffer, TcScalarType element, int64_t offset, const TcData *from,
                          int64_t lane, int64_t count) {
  TcBufferChecks *checks = buffer->checks;
  int size = tc_scalar_size(element);
  if ((!checks->shadows || size < checks->shadow_granule) && !split_shadows(exec, buffer, size)) return false;
  int parts = size / checks->shadow_granule;
  TcShadow *granule = checks->shadows + offset / checks->shadow_granule;
  for (int64_t i = 0; i < count; i++) {
    TcShadow shadow = from->shadows ? from->shadows[lane + i] : (TcShadow){0};
    if (element.format && shadow.flags) shadow.flags |= TC_SHADOW_FLOAT_BITS;
    shadow.flags |= (uint32_t)size << SIZE_SHIFT;
    for (int part = 0; part < parts; part++) *granule++ = shadow;
  }
  return true;
}

void tc_load_state(const TcBuffer *buffer, TcScalarType element, int64_t offset, TcData *to, int64_t lane,
                   int64_t count) {
  const TcBufferChecks *checks = buffer->checks;
  int size = tc_scalar_size(element);
  if (!checks->poison && to->poison) memset(to->poison + lane, 0, (size_t)count * sizeof(TcPoison));
  if (checks->poison) load_poison(checks, size, offset, to, lane, count);
  for (int64_t i = 0; (checks->shadows || to->shadows) && i < count; i++) {
    tc_data_set_shadow(to, lane + i, load_shadow(checks, element, offset + i * size, to->lanes[lane + i]));
  }
}

bool tc_store_state(TcExec *exec, TcBuffer *buffer, TcScalarType element, int64_t offset, const TcData *from,
                    int64_t lane, int64_t count) {
  if (!store_poison(exec, buffer, tc_scalar_size(element), offset, from, lane, count)) return false;
  return (!buffer->checks->shadows && !from->shadows) ||
         store_shadows(exec, buffer, element, offset, from, lane, count);
}
