// A callable that someone else owns. Unlike std::function, it never allocates.
#pragma once

namespace prinax {

template <class Signature>
class FunctionRef;

template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <class Callable>
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* erased, Arguments... arguments) -> Result {
              return (*static_cast<const Callable*>(erased))(arguments...);
          }) {}

    Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

private:
    const void* callable_;
    Result (*call_)(const void*, Arguments...);
};

} // namespace prinax
