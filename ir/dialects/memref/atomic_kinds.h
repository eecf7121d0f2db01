// The generic forms of memref.atomic_rmw and affine.parallel give a kind as a number, and MLIR 22 renumbered them.
// These list the kinds in order, for tc_enum_word.
#pragma once

#define TC_RMW_KINDS_TODAY                                                                                             \
  "(addf,addi,andi,assign,maximumf,maxnumf,maxs,maxu,minimumf,minnumf,mins,minu,mulf,muli,ori,xori)"
#define TC_RMW_KINDS_BEFORE                                                                                            \
  "(addf,addi,assign,maximumf,maxs,maxu,minimumf,mins,minu,mulf,muli,ori,andi,maxnumf,minnumf)"
