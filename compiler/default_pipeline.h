// The whole compiler, as the text of a pipeline.
#pragma once

extern const char tc_default_pipeline[];
