#pragma once

#include <memory>

namespace gambol {

namespace detail {
struct CacheData;
}

/// Scratch memory and the geometry near one character or camera. It makes a step faster, never different,
/// so it need not be saved or rewound. Use each on one thread at a time.
class Cache {
public:
    Cache();
    Cache(Cache&& other) noexcept;
    Cache& operator=(Cache&& other) noexcept;
    ~Cache();

private:
    friend struct detail::CacheData;

    std::unique_ptr<detail::CacheData> data_;
};

} // namespace gambol
