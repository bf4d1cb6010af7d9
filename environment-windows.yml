# For ./dev test-windows, in a prefix of their own: MinGW-w64's GCC, and the packages of which only headers are used.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_win-64=15.2
  - glm=1.0.3
  - tomlplusplus=3.3.0
  - nlohmann_json=3.12
