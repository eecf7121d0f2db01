// The named linalg ops of MLIR 16 to 22, in the notation of named_op.h. Include this inside an array, after defining
// NAMED(name, summary, the fields of a TcNamedOp) as one of its entries.

#define POINTWISE(op_name, body_form, description)                                                                     \
  NAMED(op_name, description, TC_MAPS_POINTWISE, .body = {.form = (body_form)})
#define CHOSEN(op_name, usual)                                                                                         \
  NAMED(op_name, "Converts, then applies the function that `fun` names.", TC_MAPS_POINTWISE,                           \
        .body = {.form = TC_BODY_FUN, .function = (usual)})
#define FUNCTION(op_name, which, description)                                                                          \
  NAMED(op_name, description, TC_MAPS_POINTWISE, .body = {.form = TC_BODY_FUNCTION, .function = (which)})
#define PRODUCT(op_name, loops, maps, description)                                                                     \
  NAMED(op_name, description, TC_MAPS_SPELLED, loops, maps, {.form = TC_BODY_PRODUCT})
#define QUANTIZED(op_name, loops, input_maps, output_map)                                                              \
  NAMED(op_name, "Subtracts a zero point from each input, then multiplies and adds.", TC_MAPS_SPELLED, loops,          \
        input_maps " - - " output_map, {.form = TC_BODY_QUANTIZED_PRODUCT})
#define CONVOLUTION(op_name, loops, maps) PRODUCT(op_name, loops, maps, "Convolution, in the layouts that it names.")
#define DEPTHWISE(op_name, loops, maps) PRODUCT(op_name, loops, maps, "Convolution of each channel on its own.")
#define POOLING(op_name, layout, ...)                                                                                  \
  NAMED(op_name, "Folds each window, whose shape is that of the second input.", TC_MAPS_SPELLED, layout,               \
        {.form = TC_BODY_FOLD, .function = __VA_ARGS__})

#define NWC "nwcW", "n(wW)c W nwc"
#define NCW "ncwW", "nc(wW) W ncw"
#define NHWC "nhwcHW", "n(hH)(wW)c HW nhwc"
#define NCHW "nchwHW", "nc(hH)(wW) HW nchw"
#define NDHWC "ndhwcDHW", "n(dD)(hH)(wW)c DHW ndhwc"

// clang-format off
POINTWISE("linalg.fill", TC_BODY_CAST, "One value in every element."),
NAMED("linalg.fill_rng_2d", "Pseudo-random numbers in a range, from a seed.", TC_MAPS_SPELLED, "mn", "- - - mn",
      {.form = TC_BODY_RANDOM}),
POINTWISE("linalg.copy", TC_BODY_CAST, "Copies, converting each element."),
POINTWISE("linalg.elementwise", TC_BODY_KIND, "The function that `kind` names."),
CHOSEN("linalg.elemwise_unary", TC_LINALG_EXP),
CHOSEN("linalg.elemwise_binary", TC_LINALG_ADD),
FUNCTION("linalg.exp", TC_LINALG_EXP, "The exponential."),
FUNCTION("linalg.log", TC_LINALG_LOG, "The natural logarithm."),
FUNCTION("linalg.abs", TC_LINALG_ABS, "The absolute value."),
FUNCTION("linalg.ceil", TC_LINALG_CEIL, "Rounds up."),
FUNCTION("linalg.floor", TC_LINALG_FLOOR, "Rounds down."),
FUNCTION("linalg.negf", TC_LINALG_NEGF, "Flips the sign."),
FUNCTION("linalg.reciprocal", TC_LINALG_RECIPROCAL, "One over each element."),
FUNCTION("linalg.round", TC_LINALG_ROUND, "Rounds to nearest, with ties away from zero."),
FUNCTION("linalg.sqrt", TC_LINALG_SQRT, "The square root."),
FUNCTION("linalg.rsqrt", TC_LINALG_RSQRT, "One over the square root."),
FUNCTION("linalg.square", TC_LINALG_SQUARE, "The square."),
FUNCTION("linalg.tanh", TC_LINALG_TANH, "The hyperbolic tangent."),
FUNCTION("linalg.erf", TC_LINALG_ERF, "The error function."),
FUNCTION("linalg.add", TC_LINALG_ADD, "Addition."),
FUNCTION("linalg.sub", TC_LINALG_SUB, "Subtraction."),
FUNCTION("linalg.mul", TC_LINALG_MUL, "Multiplication."),
FUNCTION("linalg.div", TC_LINALG_DIV, "Signed or float division."),
FUNCTION("linalg.div_unsigned", TC_LINALG_DIV_UNSIGNED, "Unsigned division."),
FUNCTION("linalg.max", TC_LINALG_MAX_SIGNED, "The signed or float maximum; a NaN wins."),
FUNCTION("linalg.min", TC_LINALG_MIN_SIGNED, "The signed or float minimum; a NaN wins."),
FUNCTION("linalg.powf", TC_LINALG_POWF, "A float to a float power."),
FUNCTION("linalg.select", TC_LINALG_SELECT, "Chooses between two elements."),

NAMED("linalg.contract", "Adds products over the loops that its output lacks.", TC_MAPS_CONTRACT,
      .body = {.form = TC_BODY_PRODUCT}),
PRODUCT("linalg.dot", "K", "K K -", "Adds the inner product of two vectors."),
PRODUCT("linalg.matvec", "mK", "mK K m", "Adds a matrix times a vector."),
PRODUCT("linalg.vecmat", "nK", "K Kn n", "Adds a vector times a matrix."),
PRODUCT("linalg.matmul", "mnK", "mK Kn mn", "Adds a matrix product."),
PRODUCT("linalg.matmul_transpose_a", "mnK", "Km Kn mn", "Adds a matrix product, with the first input transposed."),
PRODUCT("linalg.matmul_transpose_b", "mnK", "mK nK mn", "Adds a matrix product, with the second input transposed."),
NAMED("linalg.matmul_unsigned", "Adds a matrix product of unsigned inputs.", TC_MAPS_SPELLED, "mnK", "mK Kn mn",
      {.form = TC_BODY_PRODUCT, .is_unsigned = true}),
PRODUCT("linalg.mmt4d", "mnKijL", "mKiL nKjL mnij", "Adds a product of tiled matrices, the second transposed."),
PRODUCT("linalg.batch_matvec", "bmK", "bmK bK bm", "A batch of linalg.matvec."),
PRODUCT("linalg.batch_vecmat", "bnK", "bK bKn bn", "A batch of linalg.vecmat."),
PRODUCT("linalg.batch_matmul", "bmnK", "bmK bKn bmn", "A batch of linalg.matmul."),
PRODUCT("linalg.batch_matmul_transpose_a", "bmnK", "bKm bKn bmn", "A batch of linalg.matmul_transpose_a."),
PRODUCT("linalg.batch_matmul_transpose_b", "bmnK", "bmK bnK bmn", "A batch of linalg.matmul_transpose_b."),
PRODUCT("linalg.batch_mmt4d", "bmnKijL", "bmKiL bnKjL bmnij", "A batch of linalg.mmt4d."),
PRODUCT("linalg.batch_reduce_matmul", "BmnK", "BmK BKn mn", "Adds all the matrix products of a batch."),
QUANTIZED("linalg.quantized_matmul", "mnK", "mK Kn", "mn"),
QUANTIZED("linalg.quantized_batch_matmul", "bmnK", "bmK bKn", "bmn"),

CONVOLUTION("linalg.conv_1d", "wW", "(wW) W w"),
CONVOLUTION("linalg.conv_2d", "hwHW", "(hH)(wW) HW hw"),
CONVOLUTION("linalg.conv_3d", "dhwDHW", "(dD)(hH)(wW) DHW dhw"),
CONVOLUTION("linalg.conv_1d_nwc_wcf", "nwfWC", "n(wW)C WCf nwf"),
CONVOLUTION("linalg.conv_1d_ncw_fcw", "nfwCW", "nC(wW) fCW nfw"),
CONVOLUTION("linalg.conv_2d_nhwc_hwcf", "nhwfHWC", "n(hH)(wW)C HWCf nhwf"),
CONVOLUTION("linalg.conv_2d_nhwc_fhwc", "nhwfHWC", "n(hH)(wW)C fHWC nhwf"),
CONVOLUTION("linalg.conv_2d_nchw_fchw", "nfhwCHW", "nC(hH)(wW) fCHW nfhw"),
CONVOLUTION("linalg.conv_2d_ngchw_fgchw", "ngfhwCHW", "ngC(hH)(wW) fgCHW ngfhw"),
CONVOLUTION("linalg.conv_2d_ngchw_gfchw", "ngfhwCHW", "ngC(hH)(wW) gfCHW ngfhw"),
CONVOLUTION("linalg.conv_2d_nhwgc_gfhwc", "nhwgfHWC", "n(hH)(wW)gC gfHWC nhwgf"),
CONVOLUTION("linalg.conv_3d_ndhwc_dhwcf", "ndhwfDHWC", "n(dD)(hH)(wW)C DHWCf ndhwf"),
CONVOLUTION("linalg.conv_3d_ncdhw_fcdhw", "nfdhwCDHW", "nC(dD)(hH)(wW) fCDHW nfdhw"),
QUANTIZED("linalg.conv_2d_nhwc_hwcf_q", "nhwfHWC", "n(hH)(wW)C HWCf", "nhwf"),
QUANTIZED("linalg.conv_2d_nhwc_fhwc_q", "nhwfHWC", "n(hH)(wW)C fHWC", "nhwf"),
QUANTIZED("linalg.conv_2d_nchw_fchw_q", "nfhwCHW", "nC(hH)(wW) fCHW", "nfhw"),
QUANTIZED("linalg.conv_2d_ngchw_gfchw_q", "ngfhwCHW", "ngC(hH)(wW) gfCHW", "ngfhw"),
QUANTIZED("linalg.conv_2d_nhwgc_gfhwc_q", "nhwgfHWC", "n(hH)(wW)gC gfHWC", "nhwgf"),
QUANTIZED("linalg.conv_3d_ndhwc_dhwcf_q", "ndhwfDHWC", "n(dD)(hH)(wW)C DHWCf", "ndhwf"),

DEPTHWISE("linalg.depthwise_conv_1d_nwc_wc", "nwcW", "n(wW)c Wc nwc"),
DEPTHWISE("linalg.depthwise_conv_1d_ncw_cw", "nwcW", "nc(wW) cW ncw"),
DEPTHWISE("linalg.depthwise_conv_1d_nwc_wcm", "nwcmW", "n(wW)c Wcm nwcm"),
DEPTHWISE("linalg.depthwise_conv_2d_nhwc_hwc", "nhwcHW", "n(hH)(wW)c HWc nhwc"),
DEPTHWISE("linalg.depthwise_conv_2d_nchw_chw", "nhwcHW", "nc(hH)(wW) cHW nchw"),
DEPTHWISE("linalg.depthwise_conv_2d_nhwc_hwcm", "nhwcmHW", "n(hH)(wW)c HWcm nhwcm"),
DEPTHWISE("linalg.depthwise_conv_3d_ndhwc_dhwc", "ndhwDHWc", "n(dD)(hH)(wW)c DHWc ndhwc"),
DEPTHWISE("linalg.depthwise_conv_3d_ncdhw_cdhw", "ndhwDHWc", "nc(dD)(hH)(wW) cDHW ncdhw"),
DEPTHWISE("linalg.depthwise_conv_3d_ndhwc_dhwcm", "ndhwmDHWc", "n(dD)(hH)(wW)c DHWcm ndhwcm"),
QUANTIZED("linalg.depthwise_conv_2d_nhwc_hwc_q", "nhwcHW", "n(hH)(wW)c HWc", "nhwc"),
QUANTIZED("linalg.depthwise_conv_2d_nhwc_hwcm_q", "nhwcmHW", "n(hH)(wW)c HWcm", "nhwcm"),

POOLING("linalg.pooling_nwc_sum", NWC, TC_LINALG_ADD),
POOLING("linalg.pooling_nwc_max", NWC, TC_LINALG_MAX_SIGNED),
POOLING("linalg.pooling_nwc_min", NWC, TC_LINALG_MIN_SIGNED),
POOLING("linalg.pooling_nwc_max_unsigned", NWC, TC_LINALG_MAX_UNSIGNED, .is_unsigned = true),
POOLING("linalg.pooling_nwc_min_unsigned", NWC, TC_LINALG_MIN_UNSIGNED, .is_unsigned = true),
POOLING("linalg.pooling_ncw_sum", NCW, TC_LINALG_ADD),
POOLING("linalg.pooling_ncw_max", NCW, TC_LINALG_MAX_SIGNED),
POOLING("linalg.pooling_nhwc_sum", NHWC, TC_LINALG_ADD),
POOLING("linalg.pooling_nhwc_max", NHWC, TC_LINALG_MAX_SIGNED),
POOLING("linalg.pooling_nhwc_min", NHWC, TC_LINALG_MIN_SIGNED),
POOLING("linalg.pooling_nhwc_max_unsigned", NHWC, TC_LINALG_MAX_UNSIGNED, .is_unsigned = true),
POOLING("linalg.pooling_nhwc_min_unsigned", NHWC, TC_LINALG_MIN_UNSIGNED, .is_unsigned = true),
POOLING("linalg.pooling_nchw_sum", NCHW, TC_LINALG_ADD),
POOLING("linalg.pooling_nchw_max", NCHW, TC_LINALG_MAX_SIGNED),
POOLING("linalg.pooling_ndhwc_sum", NDHWC, TC_LINALG_ADD),
POOLING("linalg.pooling_ndhwc_max", NDHWC, TC_LINALG_MAX_SIGNED),
POOLING("linalg.pooling_ndhwc_min", NDHWC, TC_LINALG_MIN_SIGNED),
    // clang-format on
