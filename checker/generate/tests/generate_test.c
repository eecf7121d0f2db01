// The first argument is the path of mlir-opt 21.
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

#include "checker/compare/version.h"
#include "checker/generate/mutate.h"
#include "checker/generate/program.h"
#include "checker/generate/writer.h"
#include "checker/inputs/fill.h"

enum { PROGRAMS_PER_FAMILY = 500 };

static const char *const expected_ops[TC_FAMILY_COUNT] = {
    [TC_FAMILY_ARITH] =
        "arith.addi arith.ceildivsi arith.floordivsi arith.remui arith.shli arith.cmpi arith.cmpf arith.select "
        "arith.trunci arith.index_castui arith.mulsi_extended arith.fptoui arith.truncf arith.bitcast "
        "arith.maxnumf math.ctlz math.ceil math.powf math.fma index.divs affine.apply affine.min "
        "affine.delinearize_index scf.for scf.if scf.while scf.index_switch scf.execute_region cf.cond_br func.call",
    [TC_FAMILY_LOOPS] =
        "affine.for affine.if affine.parallel affine.load affine.store affine.vector_store scf.parallel scf.reduce "
        "scf.forall memref.load memref.store memref.alloc memref.alloca memref.dealloc memref.get_global "
        "memref.subview memref.cast memref.expand_shape memref.collapse_shape memref.reinterpret_cast "
        "memref.copy memref.atomic_rmw linalg.generic",
    [TC_FAMILY_VECTOR] =
        "vector.transfer_read vector.transfer_write vector.load vector.store vector.maskedload vector.gather "
        "vector.scatter vector.compressstore vector.create_mask vector.constant_mask vector.mask vector.broadcast "
        "vector.shape_cast vector.transpose vector.extract vector.insert vector.extract_strided_slice "
        "vector.insert_strided_slice vector.shuffle vector.interleave vector.bitcast vector.reduction "
        "vector.multi_reduction vector.scan vector.contract vector.outerproduct",
    [TC_FAMILY_LINALG] =
        "linalg.generic linalg.index linalg.matmul linalg.batch_matmul linalg.conv_2d_nhwc_hwcf "
        "linalg.pooling_nhwc_max linalg.map linalg.reduce linalg.transpose linalg.broadcast linalg.fill "
        "linalg.softmax linalg.pack linalg.unpack tensor.extract_slice tensor.insert_slice tensor.pad "
        "tensor.generate tensor.expand_shape tensor.collapse_shape tensor.reshape tensor.concat tensor.cast "
        "tensor.extract tensor.insert tensor.parallel_insert_slice",
    [TC_FAMILY_TRITON] =
        "tt.load tt.store tt.atomic_rmw tt.atomic_cas tt.addptr tt.make_range tt.get_program_id tt.broadcast "
        "tt.trans tt.reshape tt.join tt.split tt.reduce tt.scan tt.dot tt.gather tt.histogram "
        "tt.make_tensor_ptr tt.descriptor_load tt.extern_elementwise scf.for scf.if scf.while",
    [TC_FAMILY_DISTRIBUTED] =
        "dist.get dist.put dist.barrier dist.notify dist.wait dist.allreduce dist.allgather dist.broadcast "
        "dist.reduce_scatter dist.domain_scope dist.submit dist.rank dist.size dist.domain func.call linalg.generic "
        "linalg.matmul tensor.insert_slice",
    [TC_FAMILY_TOSA] =
        "tosa.add tosa.mul tosa.clamp tosa.select tosa.cast tosa.rescale tosa.table tosa.reduce_sum "
        "tosa.argmax tosa.transpose tosa.reshape tosa.slice tosa.pad tosa.concat tosa.gather tosa.scatter "
        "tosa.matmul tosa.conv2d tosa.transpose_conv2d tosa.avg_pool2d tosa.max_pool2d tosa.resize",
    [TC_FAMILY_STABLEHLO] =
        "stablehlo.add stablehlo.select stablehlo.convert stablehlo.broadcast_in_dim stablehlo.transpose "
        "stablehlo.reshape stablehlo.slice stablehlo.pad stablehlo.concatenate stablehlo.dynamic_slice "
        "stablehlo.reduce stablehlo.reduce_window stablehlo.convolution stablehlo.dot_general stablehlo.gather "
        "stablehlo.scatter stablehlo.sort stablehlo.while stablehlo.if stablehlo.case",
};

static TcGeneratedProgram generate(TcFamily family, uint64_t seed, TcFeatures features, int version) {
  TcProgramRequest request = {family, seed, features, version, .set_count = 3};
  TcGeneratedProgram program;
  tc_generate_program(&request, &program);
  return program;
}

static TcGeneratedProgram from_swarm(TcFamily family, uint64_t seed, int version) {
  return generate(family, seed, tc_random_features(family, seed), version);
}

static TcSource source_of(const char *text) {
  return (TcSource){"program.mlir", tc_span(text), 1};
}

static TcVersion *parse(const char *text) {
  TcError error = {0};
  TcVersion *version = tc_version_parse(source_of(text), &error);
  if (version) version->entry = tc_find_entry(version->module, TC_GENERATED_ENTRY, &error);
  if (error.kind != TC_ERROR_NONE) fail_msg("line %d: %s\n%s", error.line, error.message, text);
  return version;
}

static void assert_defined(const TcVersion *version, const TcInputSet *set) {
  TcLaunch launch = tc_launch_on(version->entry, set, 1);
  TcRunResult result;
  tc_interpret(&launch, &(TcRunOptions){0}, &result);
  if (result.status != TC_RUN_OK || tc_find_poison_output(&launch, &result, &result.finding)) {
    fail_msg("%s\n%s", result.finding.message, version->context->text);
  }
  tc_run_result_free(&result);
}

// Adds the name of each op that is not yet in `names`, with a space on either side. Frees the program.
static void check_program(TcGeneratedProgram *program, TcText *names) {
  TcVersion *version = parse(tc_text_string(&program->text));
  assert_int_equal(program->sets.count, 3);
  for (int i = 0; i < program->sets.count; i++) assert_defined(version, &program->sets.items[i]);
  TcArena *arena = &version->context->arena;
  TcOpList ops = tc_op_collect(arena, version->module);
  for (int i = 0; names && i < ops.count; i++) {
    const char *name = tc_arena_format(arena, " %s ", tc_op_name(ops.items[i]));
    if (!strstr(tc_text_string(names), name)) tc_text_add(names, name);
  }
  tc_version_destroy(version);
  tc_generated_program_free(program);
}

static void assert_covers(const TcText *names, const char *expected) {
  for (int length; *expected; expected += length + (expected[length] == ' ')) {
    length = (int)strcspn(expected, " ");
    char name[64];
    snprintf(name, sizeof name, " %.*s ", length, expected);
    if (!strstr(tc_text_string(names), name)) fail_msg("no program has%s", name);
  }
}

static void programs_are_defined_and_varied(void **state) {
  (void)state;
  for (TcFamily family = 0; family < TC_FAMILY_COUNT; family++) {
    TcText names = {0};
    for (uint64_t seed = 0; seed < PROGRAMS_PER_FAMILY; seed++) {
      TcGeneratedProgram program = from_swarm(family, seed, seed % 5 == 0 ? 16 : 0);
      check_program(&program, &names);
    }
    assert_covers(&names, expected_ops[family]);
    tc_text_free(&names);
  }
}

static void any_one_feature_or_none_will_do(void **state) {
  (void)state;
  for (TcFamily family = 0; family < TC_FAMILY_COUNT; family++) {
    for (int feature = 0; feature <= tc_feature_count(family); feature++) {
      TcFeatures features = feature < tc_feature_count(family) ? (TcFeatures)1 << feature : 0;
      TcGeneratedProgram program = generate(family, (uint64_t)feature, features, 0);
      // A habit shows only by chance.
      if (feature >= TC_GEN_HABIT_COUNT) assert_int_equal(program.used, features);
      check_program(&program, NULL);
    }
  }
}

static void mlir_opt_accepts_programs(void **state) {
  char command[1024];
  snprintf(command, sizeof command, "%s --split-input-file --mlir-disable-threading -o /dev/null",
           (const char *)*state);
  FILE *input = popen(command, "w"); // NOLINT(bugprone-command-processor,cert-env33-c): Bazel gives the path.
  assert_non_null(input);
  for (TcFamily family = 0; family < TC_FAMILY_COUNT; family++) {
    if (family == TC_FAMILY_TRITON || family == TC_FAMILY_DISTRIBUTED || family == TC_FAMILY_STABLEHLO) continue;
    for (uint64_t seed = 0; seed < PROGRAMS_PER_FAMILY; seed++) {
      TcGeneratedProgram program = from_swarm(family, seed, 21);
      fprintf(input, "%s// -----\n", tc_text_string(&program.text));
      tc_generated_program_free(&program);
    }
  }
  assert_int_equal(pclose(input), 0);
}

static uint64_t fold_in(uint64_t sum, const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) sum = tc_random_at(sum, ((const uint8_t *)bytes)[i]);
  return sum;
}

// The sum is a recording. It moves with any change to the generators, and must not move with the machine or the build.
static void seeds_give_the_recorded_bytes(void **state) {
  (void)state;
  uint64_t sum = 0;
  for (int i = 0; i < 100 * TC_FAMILY_COUNT; i++) {
    TcGeneratedProgram program = from_swarm((TcFamily)(i % TC_FAMILY_COUNT), (uint64_t)i, 0);
    sum = fold_in(sum, program.text.bytes, program.text.length);
    TcArrayList arrays = program.sets.items[1].arguments;
    for (int j = 0; j < arrays.count; j++) sum = fold_in(sum, arrays.items[j].bytes, tc_array_size(&arrays.items[j]));
    tc_generated_program_free(&program);
  }
  assert_int_equal(sum, UINT64_C(0x65de1ef48895abf0));
}

// Most changes to its constants make it divide by zero or leave the buffer.
static const char fragile[] = "func.func @main(%m: memref<2xindex>) {\n"
                              "  %zero = arith.constant 0 : index\n"
                              "  %one = arith.constant 1 : index\n"
                              "  %x = memref.load %m[%one] : memref<2xindex>\n"
                              "  %y = arith.divui %x, %one : index\n"
                              "  memref.store %y, %m[%zero] : memref<2xindex>\n"
                              "  return\n"
                              "}\n";

static void only_defined_mutants_are_kept(void **state) {
  (void)state;
  int64_t numbers[] = {5, 9};
  TcArray array = {{.width = 64}, 1, {2}, (uint8_t *)numbers};
  TcInputSet set = {{&array, 1, 0}, .grid = {1, 1, 1}};
  TcText all = {0};
  int distinct = 0, dropped = 0;
  for (uint64_t seed = 0; seed < 200; seed++) {
    TcText mutant = {0}, again = {0};
    bool is_kept = tc_mutate_program(source_of(fragile), "main", &set, seed, &mutant);
    assert_int_equal(tc_mutate_program(source_of(fragile), "main", &set, seed, &again), is_kept);
    assert_string_equal(tc_text_string(&mutant), tc_text_string(&again));
    assert_int_equal(mutant.length > 0, is_kept);
    dropped += !is_kept;
    if (is_kept && !strstr(tc_text_string(&all), tc_text_string(&mutant))) {
      TcVersion *version = parse(tc_text_string(&mutant));
      assert_defined(version, &set);
      tc_version_destroy(version);
      tc_text_add(&all, tc_text_string(&mutant));
      distinct++;
    }
    tc_text_free(&mutant);
    tc_text_free(&again);
  }
  assert_true(distinct >= 30);
  assert_true(dropped >= 30);
  tc_text_free(&all);
}

int main(int count, char **arguments) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(programs_are_defined_and_varied),
      cmocka_unit_test(any_one_feature_or_none_will_do),
      cmocka_unit_test_prestate(mlir_opt_accepts_programs, arguments[count - 1]),
      cmocka_unit_test(seeds_give_the_recorded_bytes),
      cmocka_unit_test(only_defined_mutants_are_kept),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
