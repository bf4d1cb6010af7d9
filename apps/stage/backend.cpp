#include "stage/backend.hpp"

#include "io/files/text.hpp"
#include "stage/engine.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>

namespace gambol::app {
namespace {

std::atomic<Backend> chosen{Backend::jolt};

using MakeEngine = std::unique_ptr<Engine> (*)(const Level&, const EngineOptions&);

MakeEngine maker_of(Backend backend) {
    if (backend == Backend::jolt) {
        return make_jolt_engine;
    }
#ifdef GAMBOL_WITH_BULLET
    return make_bullet_engine;
#else
    throw std::runtime_error("this program was built without Bullet (GAMBOL_BUILD_BULLET); use jolt");
#endif
}

} // namespace

std::span<const Backend> built_backends() {
#ifdef GAMBOL_WITH_BULLET
    static constexpr std::array built{Backend::jolt, Backend::bullet};
#else
    static constexpr std::array built{Backend::jolt};
#endif
    return built;
}

std::string_view name_of(Backend backend) {
    return backend_names.at(static_cast<std::size_t>(backend));
}

Backend backend_named(std::string_view name) {
    const auto index = std::ranges::find(backend_names, io::fold_case(name)) - backend_names.begin();
    if (index == std::ssize(backend_names)) {
        throw std::runtime_error("unknown backend " + io::in_quotes(name) + "; use jolt or bullet");
    }
    const auto backend = static_cast<Backend>(index);
    maker_of(backend);
    return backend;
}

Backend chosen_backend() {
    return chosen;
}

void choose_backend(Backend backend) {
    chosen = backend;
}

std::string backend_note() {
    return chosen == Backend::jolt ? "" : " on " + std::string(name_of(chosen));
}

std::unique_ptr<Engine> make_engine(Backend backend, const Level& level, const EngineOptions& options) {
    return maker_of(backend)(level, options);
}

} // namespace gambol::app
