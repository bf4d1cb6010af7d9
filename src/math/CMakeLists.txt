gambol_part(math SOURCES curve.cpp easing.cpp portable.cpp rotation.cpp)
