// What a pass invalidates if it may make tile ops of any kind.
#pragma once

#define TC_LOWERED_TILE_PROPERTIES                                                                                     \
  "no-tile.sin no-tile.cos no-tile.dot no-tile.reduce no-tile.scan no-tile.transpose no-tile.slice no-tile.insert "    \
  "no-tile.take uniform-dots local-tiles fused-tiles"
