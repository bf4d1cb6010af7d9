#include "motor/cache/cache_data.hpp"

#include <gambol/motor/cache.hpp>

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

} // namespace gambol
