// Dynamic sizes. Those that must be equal are found by trying, and the others are made distinct.
#pragma once

#include "checker/inputs/search.h"

// Sets the search's classes of sizes too.
void tc_vary_sizes(TcSearch *search, const TcRecipe *base);
void tc_set_size_class(const TcSearch *search, TcRecipe *recipe, int class, int64_t size);
