// Complex numbers. The lanes hold the real parts and the poison, and a side array holds the imaginary parts, so an op
// that only moves lanes needs to know nothing of them.
#pragma once

#include "interpreter/step.h"

// Real data of the same shape and poison, for tc_data_release. NULL after a finding.
TcData *tc_real_part(TcExec *exec, const TcData *data);
TcData *tc_imaginary_part(TcExec *exec, const TcData *data);
// `part` has as many lanes, or one that serves all. Its poison is added.
void tc_set_imaginary_part(TcData *data, const TcData *part);

// To and from real data with one more axis, along which the two parts lie.
TcData *tc_data_of_parts(TcExec *exec, const TcData *data);
void tc_fill_from_parts(TcData *data, const TcData *parts);

// For the functions of data.h.
void tc_copy_imaginary(TcData *to, int64_t to_lane, const TcData *from, int64_t from_lane);
void tc_data_drop_imaginary(TcData *data);
