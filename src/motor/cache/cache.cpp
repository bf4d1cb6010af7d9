#include "motor/cache/cache_data.hpp"

#include <gambol/motor/cache.hpp>

#include <utility>

namespace gambol {

Cache::Cache() = default;
Cache::Cache(Cache&& other) noexcept = default;
Cache& Cache::operator=(Cache&& other) noexcept = default;
Cache::~Cache() = default;

detail::CacheData& detail::CacheData::of(Cache& cache) {
    if (!cache.data_) {
        cache.data_ = std::make_unique<CacheData>();
    }
    return *cache.data_;
}

detail::StillWorld::StillWorld(Cache& cache) : cache_(CacheData::of(cache)) {
    cache_.earlier_needs = std::exchange(cache_.needs, nowhere);
    cache_.held = nowhere;
}

detail::StillWorld::~StillWorld() {
    cache_.held.reset();
}

} // namespace gambol
