// Checks of the numbers that the API is given. `field` names the input in the error, as in "Box.halfExtents".
#pragma once

#include "core/error.hpp"

#include <keel/material.hpp>
#include <keel/types.hpp>

namespace keel::detail {

/// The same outcome, with `owner` and a dot before an error's message, which begins with the name of a field.
/// @{
Error inField(const char* owner, const Error& error);
Status inField(const char* owner, const Status& status);
/// @}
/// The same error, with its field put under `array[index]`: `joint` is "." before a member, or "" for the item itself.
Error inItem(const char* array, size_t index, const char* joint, const Error& error);

/// A length within a shape's limits.
Status checkSize(const char* field, float value);
/// Of an array's items.
Status checkCount(const char* field, size_t count, size_t most);
/// From `low` to `high`, both included. A positive, finite value outside them is `LimitExceeded`.
Status checkRange(const char* field, double value, double low, double high);
/// Each component finite, and no further than `limit` from zero.
Status checkVector(const char* field, const Vec3& value, double limit);
/// Within the world's range.
Status checkPosition(const char* field, const Pos3& value);
/// Finite, and near enough to unit length to be normalised.
Status checkRotation(const char* field, const Quat& value);
Status checkMaterial(const char* field, const Material& value);

}  // namespace keel::detail
