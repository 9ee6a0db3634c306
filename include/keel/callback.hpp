/// @file
/// The types of the callbacks that last for one call.
#pragma once

#include <cstddef>
#include <type_traits>

namespace keel {

namespace detail {

template <class Returned, class Wanted>
concept VoidOr = std::is_void_v<Returned> || std::is_same_v<Returned, Wanted>;

/// Anything else that it returned would be lost in silence.
template <class F, class Wanted, class... Args>
concept ReturnsVoidOr = VoidOr<std::invoke_result_t<F&, Args...>, Wanted>;

}  // namespace detail

/// A reference to something callable as `f()`, or as `f(args...)`, for the length of one call. The default is none.
/// Name it as a `Callback` or a `VisitCallback`. It must not throw: Keel does not clean up after an exception.
template <class Return, class... Args>
class BasicCallback {
public:
    BasicCallback() = default;        ///< None.
    BasicCallback(std::nullptr_t) {}  ///< None.

    /// Refers to `f`, which it does not copy, and which returns `Return` or nothing. A null pointer or an empty
    /// `std::function` is none.
    template <class F>
    requires(!std::is_same_v<std::decay_t<F>, BasicCallback> &&
             (detail::ReturnsVoidOr<F, Return, Args...> ||
              (!std::is_invocable_v<F&, Args...> && detail::ReturnsVoidOr<F, Return>))) BasicCallback(F&& f) {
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
                return goesOn(*reinterpret_cast<Target*>(target), args...);
            else
                return goesOn(*reinterpret_cast<Target*>(target));
        };
    }

    /// Calls it, unless it is none. A `VisitCallback` gives false if the callable returned that, and otherwise true.
    Return operator()(Args... args) const { return static_cast<Return>(call_ == nullptr || call_(target_, args...)); }

private:
    /// A plain lambda converts to `bool` too, by way of a pointer, but is never empty.
    template <class F>
    static constexpr bool hasTruth = requires(F& f) {
        f.operator bool();
    };

    template <class F, class... Given>
    static bool goesOn(F& f, Given&... given) {
        if constexpr (std::is_void_v<decltype(f(given...))>)
            return f(given...), true;
        else
            return f(given...);
    }

    bool (*call_)(void*, Args...) = nullptr;
    void* target_ = nullptr;
};

/// Is told of something. A callable that returns a value does not compile, since nothing would heed it.
template <class... Args>
using Callback = BasicCallback<void, Args...>;

/// Is shown one item after another. It returns a `bool`, where false ends the visits, or nothing, to see them all.
template <class... Args>
using VisitCallback = BasicCallback<bool, Args...>;

}  // namespace keel
