// What each C++ block of the manual may take for granted.
#pragma once

#include <keel/io.hpp>
#include <keel/keel.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

using namespace keel;

extern World world;
