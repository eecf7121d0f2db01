// The named linalg ops of MLIR 16 to 22, in the notation of named_op.h. Include this inside an array, after defining
// NAMED(name, summary, the fields of a TcNamedOp) as one of its entries.

#define MULTIPLY_ADD "out a cast b cast mul add"
#define QUANTIZED_MULTIPLY_ADD "out a cast c cast sub b cast d cast sub mul add"

#define POINTWISE(op_name, formula, description) NAMED(op_name, description, TC_MAPS_POINTWISE, .body = (formula))
#define PRODUCT(op_name, loops, maps, description)                                                                     \
  NAMED(op_name, description, TC_MAPS_SPELLED, loops, maps, MULTIPLY_ADD)
#define QUANTIZED(op_name, loops, input_maps, output_map)                                                              \
  NAMED(op_name, "Subtracts a zero point from each input, then multiplies and adds.", TC_MAPS_SPELLED, loops,          \
        input_maps " - - " output_map, QUANTIZED_MULTIPLY_ADD)
#define CONVOLUTION(op_name, loops, maps) PRODUCT(op_name, loops, maps, "Convolution, in the layouts that it names.")
#define DEPTHWISE(op_name, loops, maps) PRODUCT(op_name, loops, maps, "Convolution of each channel on its own.")
#define POOLING(op_name, layout, formula)                                                                              \
  NAMED(op_name, "Folds each window, whose shape is that of the second input.", TC_MAPS_SPELLED, layout,               \
        "out a " formula)

#define NWC "nwcW", "n(wW)c W nwc"
#define NCW "ncwW", "nc(wW) W ncw"
#define NHWC "nhwcHW", "n(hH)(wW)c HW nhwc"
#define NCHW "nchwHW", "nc(hH)(wW) HW nchw"
#define NDHWC "ndhwcDHW", "n(dD)(hH)(wW)c DHW ndhwc"

// Two steps of a linear congruential generator on the seed c and the indices, scaled to lie between a and b.
#define RANDOM_STEP " add 1103515245 mul 12345 add"
#define RANDOM                                                                                                         \
  "2147483647.0 column i32 row i32 c" RANDOM_STEP RANDOM_STEP " f64 add b a sub 2.3283064e-10 mul mul a add cast"

// clang-format off
POINTWISE("linalg.fill", "a cast", "One value in every element."),
NAMED("linalg.fill_rng_2d", "Pseudo-random numbers in a range, from a seed.", TC_MAPS_SPELLED, "mn", "- - - mn", RANDOM),
POINTWISE("linalg.copy", "a cast", "Copies, converting each element."),
POINTWISE("linalg.elementwise", "inputs kind", "The function that `kind` names."),
POINTWISE("linalg.elemwise_unary", "a cast fun", "Converts, then applies the function that `fun` names."),
POINTWISE("linalg.elemwise_binary", "a cast b cast fun", "Converts, then applies the function that `fun` names."),
POINTWISE("linalg.exp", "a exp", "The exponential."),
POINTWISE("linalg.log", "a log", "The natural logarithm."),
POINTWISE("linalg.abs", "a abs", "The absolute value."),
POINTWISE("linalg.ceil", "a ceil", "Rounds up."),
POINTWISE("linalg.floor", "a floor", "Rounds down."),
POINTWISE("linalg.negf", "a negf", "Flips the sign."),
POINTWISE("linalg.reciprocal", "a reciprocal", "One over each element."),
POINTWISE("linalg.round", "a round", "Rounds to nearest, with ties away from zero."),
POINTWISE("linalg.sqrt", "a sqrt", "The square root."),
POINTWISE("linalg.rsqrt", "a rsqrt", "One over the square root."),
POINTWISE("linalg.square", "a square", "The square."),
POINTWISE("linalg.tanh", "a tanh", "The hyperbolic tangent."),
POINTWISE("linalg.erf", "a erf", "The error function."),
POINTWISE("linalg.add", "a b add", "Addition."),
POINTWISE("linalg.sub", "a b sub", "Subtraction."),
POINTWISE("linalg.mul", "a b mul", "Multiplication."),
POINTWISE("linalg.div", "a b div", "Signed or float division."),
POINTWISE("linalg.div_unsigned", "a b div_unsigned", "Unsigned division."),
POINTWISE("linalg.max", "a b max_signed", "The signed or float maximum; a NaN wins."),
POINTWISE("linalg.min", "a b min_signed", "The signed or float minimum; a NaN wins."),
POINTWISE("linalg.powf", "a b powf", "A float to a float power."),
POINTWISE("linalg.select", "a b c select", "Chooses between two elements."),

NAMED("linalg.contract", "Adds products over the loops that its output lacks.", TC_MAPS_CONTRACT, .body = MULTIPLY_ADD),
PRODUCT("linalg.dot", "K", "K K -", "Adds the inner product of two vectors."),
PRODUCT("linalg.matvec", "mK", "mK K m", "Adds a matrix times a vector."),
PRODUCT("linalg.vecmat", "nK", "K Kn n", "Adds a vector times a matrix."),
PRODUCT("linalg.matmul", "mnK", "mK Kn mn", "Adds a matrix product."),
PRODUCT("linalg.matmul_transpose_a", "mnK", "Km Kn mn", "Adds a matrix product, with the first input transposed."),
PRODUCT("linalg.matmul_transpose_b", "mnK", "mK nK mn", "Adds a matrix product, with the second input transposed."),
NAMED("linalg.matmul_unsigned", "Adds a matrix product of unsigned inputs.", TC_MAPS_SPELLED, "mnK", "mK Kn mn",
      "out a cast_unsigned b cast_unsigned mul add"),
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

POOLING("linalg.pooling_nwc_sum", NWC, "cast add"),
POOLING("linalg.pooling_nwc_max", NWC, "cast max_signed"),
POOLING("linalg.pooling_nwc_min", NWC, "cast min_signed"),
POOLING("linalg.pooling_nwc_max_unsigned", NWC, "cast_unsigned max_unsigned"),
POOLING("linalg.pooling_nwc_min_unsigned", NWC, "cast_unsigned min_unsigned"),
POOLING("linalg.pooling_ncw_sum", NCW, "cast add"),
POOLING("linalg.pooling_ncw_max", NCW, "cast max_signed"),
POOLING("linalg.pooling_nhwc_sum", NHWC, "cast add"),
POOLING("linalg.pooling_nhwc_max", NHWC, "cast max_signed"),
POOLING("linalg.pooling_nhwc_min", NHWC, "cast min_signed"),
POOLING("linalg.pooling_nhwc_max_unsigned", NHWC, "cast_unsigned max_unsigned"),
POOLING("linalg.pooling_nhwc_min_unsigned", NHWC, "cast_unsigned min_unsigned"),
POOLING("linalg.pooling_nchw_sum", NCHW, "cast add"),
POOLING("linalg.pooling_nchw_max", NCHW, "cast max_signed"),
POOLING("linalg.pooling_ndhwc_sum", NDHWC, "cast add"),
POOLING("linalg.pooling_ndhwc_max", NDHWC, "cast max_signed"),
POOLING("linalg.pooling_ndhwc_min", NDHWC, "cast min_signed"),
    // clang-format on
