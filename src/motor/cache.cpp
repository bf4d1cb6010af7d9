#include "motor/cache_data.hpp"

#include <gambol/motor/cache.hpp>

namespace gambol {

Cache::Cache() = default;
Cache::Cache(Cache&& other) noexcept = default;
Cache& Cache::operator=(Cache&& other) noexcept = default;
Cache::~Cache() = default;

detail::CacheData& Cache::data() {
    if (!data_) {
        data_ = std::make_unique<detail::CacheData>();
    }
    return *data_;
}

} // namespace gambol
