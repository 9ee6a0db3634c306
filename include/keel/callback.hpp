/// @file
/// The type of the callbacks that last for one call.
#pragma once

#include <cstddef>
#include <type_traits>

namespace keel {

/// A reference to something callable as `f()`, or as `f(args...)`, for the length of one call. The default is none.
template <class... Args>
class Callback {
public:
    Callback() = default;        ///< None.
    Callback(std::nullptr_t) {}  ///< None.

    /// Refers to `f`, which it does not copy. A null pointer or an empty `std::function` is none.
    template <class F>
    requires(!std::is_same_v<std::decay_t<F>, Callback> &&
             (std::is_invocable_v<F&, Args...> || std::is_invocable_v<F&>)) Callback(F&& f) {
        using Target = std::remove_reference_t<F>;
        if constexpr (std::is_pointer_v<Target> || hasTruth<Target>) {
            if (!f)
                return;
        }
        if constexpr (std::is_function_v<Target>)
            target_ = reinterpret_cast<void*>(&f);
        else
            target_ = const_cast<std::remove_const_t<Target>*>(&f);
        call_ = [](void* target, [[maybe_unused]] Args... args) {
            if constexpr (std::is_invocable_v<F&, Args...>)
                (*reinterpret_cast<Target*>(target))(args...);
            else
                (*reinterpret_cast<Target*>(target))();
        };
    }

    /// Calls it, unless it is none.
    void operator()(Args... args) const {
        if (call_ != nullptr)
            call_(target_, args...);
    }

private:
    /// A plain lambda converts to `bool` too, by way of a pointer, but is never empty.
    template <class F>
    static constexpr bool hasTruth = requires(F& f) {
        f.operator bool();
    };

    void (*call_)(void*, Args...) = nullptr;
    void* target_ = nullptr;
};

}  // namespace keel
