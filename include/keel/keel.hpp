/// @file
/// All of Keel's core API.
#pragma once

#include <keel/array.hpp>
#include <keel/body.hpp>
#include <keel/character.hpp>
#include <keel/drawing.hpp>
#include <keel/events.hpp>
#include <keel/fluid.hpp>
#include <keel/fracture.hpp>
#include <keel/geometry.hpp>
#include <keel/hooks.hpp>
#include <keel/joints.hpp>
#include <keel/limits.hpp>
#include <keel/material.hpp>
#include <keel/math.hpp>
#include <keel/queries.hpp>
#include <keel/result.hpp>
#include <keel/shape_queries.hpp>
#include <keel/shapes.hpp>
#include <keel/snapshot.hpp>
#include <keel/soft_body.hpp>
#include <keel/statistics.hpp>
#include <keel/streaming.hpp>
#include <keel/types.hpp>
#include <keel/world.hpp>
